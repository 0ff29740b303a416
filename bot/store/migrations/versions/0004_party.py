"""Who saved each foe and piece of gear, and the wounds that characters keep in a server."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("armoury", Column("owner", Integer))
    op.create_table(
        "party",
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("character", Integer, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
        Column("wounds", Integer, nullable=False),
    )
    op.create_index("party_by_character", "party", ["character"])
    op.create_table(
        "appearances",
        Column("id", Integer, primary_key=True),
        Column("guild", Integer, nullable=False),
        Column("battle", Integer, ForeignKey("battles.id", ondelete="CASCADE"), nullable=False),
        Column("fighter", Integer, nullable=False),
        Column("character", Integer, ForeignKey("characters.id", ondelete="CASCADE"), nullable=False),
        Column("brought", Integer, nullable=False),
        Column("added", Integer, nullable=False),
        Column("over_after", Integer),
        Column("settled", Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("appearances_by_battle", "appearances", ["battle"])
    op.create_index("appearances_by_character", "appearances", ["character"])
