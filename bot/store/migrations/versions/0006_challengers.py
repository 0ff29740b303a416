"""Who has challenged somebody to a duel."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "challengers",
        Column("user", Integer, primary_key=True, autoincrement=False),
        Column("lapses", Integer, nullable=False),
    )
