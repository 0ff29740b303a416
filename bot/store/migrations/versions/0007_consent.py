"""Which GMs each character was put under, and which servers the bot has been in.

Earlier releases let anybody bring another's character into a battle, and did not record who had. The first
battle that a sheet was in must have been joined by its owner, so only whoever opened that one stays its GM.
"""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0007"
down_revision = "0006"

_KEEP_FIRST_GMS = """
WITH firsts AS (
    SELECT guild, json_extract(plan.value, '$.character') AS character, min(battles.id) AS battle
    FROM battles, json_each(CASE WHEN json_valid(snapshot) THEN snapshot ELSE '{}' END, '$.plans') AS plan
    WHERE plan.type = 'object' GROUP BY 1, 2
)
UPDATE appearances SET gms = '1' WHERE (guild, character, battle) IN (
    SELECT guild, character, later.battle FROM firsts
    JOIN seats AS opener ON opener.battle = firsts.battle AND opener.seat = 1
    JOIN seats AS later ON later.user = opener.user AND later.seat = 1
)"""

# An unhurt character whom somebody else may have listed is listed again when its owner plays.
_UNLIST = """
DELETE FROM party WHERE wounds = 0 AND (guild, character) IN (
    SELECT guild, character FROM appearances
    UNION SELECT guild, characters.id FROM call_parts
    JOIN calls ON calls.id = call_parts.call JOIN characters ON characters.user = call_parts.user
    WHERE CASE WHEN json_valid(part) THEN json_extract(part, '$.by_gm') END
    EXCEPT SELECT guild, character FROM appearances WHERE gms != ''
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
    for statement in (_KEEP_FIRST_GMS, _UNLIST, _KNOWN_SERVERS):
        op.execute(statement)
