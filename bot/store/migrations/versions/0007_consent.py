"""Which GMs each character was put under, and which servers the bot has been in."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0007"
down_revision = "0006"

# Nothing says who brought a character into an old battle, so its GMs keep their rights over the wounds.
_KEEP_GMS = """
UPDATE appearances SET gms = (
    SELECT coalesce(group_concat(seat, ' '), '') FROM seats WHERE seats.battle = appearances.battle AND gm
)"""

# Only a member of a server can have held a battle there.
_KNOWN_SERVERS = """
INSERT INTO memberships SELECT DISTINCT guild, application, NULL FROM battles, synced_commands
WHERE guild != 0 AND (SELECT count(*) FROM synced_commands) = 1"""


def upgrade() -> None:
    op.add_column("appearances", Column("gms", Text, nullable=False, server_default=""))
    op.create_table(
        "memberships",
        Column("guild", Integer, primary_key=True, autoincrement=False),
        Column("application", Integer, nullable=False),
        Column("removed", Integer),
    )
    for statement in (_KEEP_GMS, _KNOWN_SERVERS):
        op.execute(statement)
