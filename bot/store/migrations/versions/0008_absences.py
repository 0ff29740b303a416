"""Until when people have said that they are away."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "absences",
        Column("user", Integer, primary_key=True, autoincrement=False),
        Column("until", Integer, nullable=False),
    )
