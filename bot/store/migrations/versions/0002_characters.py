"""Characters, servers' foes and gear, and the checks behind buttons."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "characters",
        Column("id", Integer, primary_key=True),
        Column("user", Integer, nullable=False),
        Column("active", Boolean, nullable=False),
        Column("sheet", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("characters_by_user", "characters", ["user"])
    op.create_table(
        "sheet_drafts",
        Column("id", Integer, primary_key=True),
        Column("user", Integer, nullable=False),
        Column("at", Integer, nullable=False),
        Column("typed", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("sheet_drafts_by_user", "sheet_drafts", ["user"], unique=True)
    op.create_table(
        "armoury",
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("kind", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("thing", Text, nullable=False),
    )
    op.create_table(
        "checks",
        Column("id", Integer, primary_key=True),
        Column("user", Integer, nullable=False),
        Column("opponent", Integer),
        Column("at", Integer, nullable=False),
        Column("roll", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("checks_by_age", "checks", ["at"])
