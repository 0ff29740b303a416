"""Called checks, and servers' own effects."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "calls",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("guild", Integer, nullable=False),
        Column("user", Integer, nullable=False),
        Column("at", Integer, nullable=False),
        Column("call", Text, nullable=False),
    )
    op.create_index("calls_by_age", "calls", ["at"])
    op.create_table(
        "call_parts",
        Column("call", Integer, ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
        Column("user", Integer, primary_key=True),
        Column("part", Text, nullable=False),
    )
    op.create_table(
        "effects",
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("key", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("cost", Integer, nullable=False),
        Column("owner", Integer),
    )
