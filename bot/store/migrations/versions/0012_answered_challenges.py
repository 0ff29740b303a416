"""The challenges that have been answered. Idle battles are woken once, so that they learn when to lapse."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "answered_challenges",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("lapses", Integer, nullable=False),
    )
    op.execute("UPDATE battles SET wake = 1 WHERE open AND wake IS NULL")
