"""The rulings on moves that stand in each server."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "standing_rulings",
        Column("character", Integer, ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("move", Text, primary_key=True),
        Column("dice", Text, nullable=False),
        Column("effect", Text, nullable=False),
        Column("made_in", Integer, nullable=False),
        Column("position", Integer, nullable=False),
    )
