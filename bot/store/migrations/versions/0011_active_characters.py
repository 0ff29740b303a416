"""The character that somebody has chosen in each server, and the wounds that a battle hands on unkept."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "active_characters",
        Column("id", Integer, primary_key=True),
        Column("user", Integer, nullable=False),
        Column("guild", Integer, nullable=False),
        Column("character", Integer, nullable=False),
    )
    op.create_index("active_characters_by_user", "active_characters", ["user", "guild"], unique=True)
    op.add_column("appearances", Column("follows", Integer))
    op.add_column("appearances", Column("unkept", Integer, nullable=False, server_default="0"))
