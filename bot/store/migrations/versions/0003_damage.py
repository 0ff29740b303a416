"""Room to work round a damaged battle without touching its row, and the latest time that was seen."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "damage",
        Column("battle", Integer, primary_key=True, autoincrement=False),
        Column("what", Text, primary_key=True),
    )
    op.create_table("clock", Column("seen", Integer, nullable=False))
    op.drop_index("one_open_battle_a_channel")
    op.drop_index("battles_by_channel")
    op.create_index("battles_by_channel", "battles", ["channel", "open"])

    op.rename_table("outbox", "old_outbox")
    op.create_table(
        "outbox",
        Column("id", Integer, primary_key=True),
        Column("battle", Integer, nullable=False),
        Column("destination", Integer, nullable=False),
        Column("dm", Boolean, nullable=False),
        Column("letter", Text, nullable=False),
        Column("nonce", Text, nullable=False),
        Column("lines_sent", Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.execute("INSERT INTO outbox SELECT * FROM old_outbox")
    op.drop_table("old_outbox")
    op.create_index("outbox_by_destination", "outbox", ["destination", "dm"])
    op.create_index("outbox_by_battle", "outbox", ["battle"])
