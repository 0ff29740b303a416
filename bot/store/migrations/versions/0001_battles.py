"""Battles, their seats, log and outbox, and servers' settings."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, Text, text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "battles",
        Column("id", Integer, primary_key=True),
        Column("guild", Integer, nullable=False),
        Column("channel", Integer, nullable=False),
        Column("open", Boolean, nullable=False),
        Column("active", Boolean, nullable=False),
        Column("wake", Integer),
        Column("secret", LargeBinary),
        Column("posted", Text, nullable=False),
        Column("snapshot", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "one_open_battle_a_channel", "battles", ["channel"], unique=True, sqlite_where=text("open = 1")
    )
    op.create_index("battles_by_channel", "battles", ["channel"])
    op.create_index("battles_by_guild", "battles", ["guild", "active"])
    op.create_index("battles_by_wake", "battles", ["wake"], sqlite_where=text("wake IS NOT NULL"))
    op.create_table(
        "seats",
        Column("battle", Integer, ForeignKey("battles.id"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("user", Integer, nullable=False),
        Column("gm", Boolean, nullable=False),
        Column("language", Text, nullable=False),
        Column("dm_channel", Integer),
    )
    op.create_index("seats_by_user", "seats", ["user", "battle"], unique=True)
    op.create_table(
        "log",
        Column("battle", Integer, ForeignKey("battles.id"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("at", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("undone", Boolean, nullable=False),
        Column("step", Text, nullable=False),
        Column("before", Text, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("id", Integer, primary_key=True),
        Column("battle", Integer, ForeignKey("battles.id"), nullable=False),
        Column("destination", Integer, nullable=False),
        Column("dm", Boolean, nullable=False),
        Column("letter", Text, nullable=False),
        Column("nonce", Text, nullable=False),
        Column("lines_sent", Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_by_destination", "outbox", ["destination", "dm"])
    op.create_index("outbox_by_battle", "outbox", ["battle"])
    op.create_table(
        "servers",
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("settings", Text, nullable=False),
    )
    op.create_table(
        "synced_commands",
        Column("application", Integer, primary_key=True, autoincrement=False),
        Column("digest", Text, nullable=False),
    )
