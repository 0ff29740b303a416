"""Messages that are held or belong to no battle, and when each call is next seen to."""

from alembic import op
from sqlalchemy import Column, Integer, text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("outbox", Column("guild", Integer))
    op.add_column("outbox", Column("wake", Integer))
    op.create_index("outbox_by_wake", "outbox", ["wake"], sqlite_where=text("wake IS NOT NULL"))
    op.add_column("calls", Column("wake", Integer))
    op.create_index("calls_by_wake", "calls", ["wake"], sqlite_where=text("wake IS NOT NULL"))
