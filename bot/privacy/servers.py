"""Deleting what is held about a server, some weeks after the bot was removed from it."""

import logging

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.parsing.lengths import DAY
from bot.store.tables import battles, memberships, metadata

logger = logging.getLogger(__name__)

DAYS_KEPT = 30


async def follow_membership(db: AsyncConnection, application: int, present: set[int], now: int) -> bool:
    """Note that an application is in just these servers. True if one that it left long ago was deleted.

    Only a server that this same application has been seen in can be lost, so a wrong token deletes nothing.
    """
    rows = await db.execute(select(memberships).filter_by(application=application))
    removed: dict[int, int | None] = {row.guild: row.removed for row in rows}
    arrived = [(guild, None) for guild in present if guild not in removed or removed[guild] is not None]
    left = [(guild, now) for guild, at in removed.items() if at is None and guild not in present]
    if changed := [{"guild": g, "application": application, "removed": at} for g, at in (*arrived, *left)]:
        await db.execute(memberships.insert().prefix_with("OR REPLACE"), changed)
    expired = [g for g, at in removed.items() if at and at <= now - DAYS_KEPT * DAY and g not in present]
    for guild in expired:
        await _forget(db, guild)
    return bool(expired)


async def _forget(db: AsyncConnection, guild: int) -> None:
    """Delete every row that names the server or one of its battles."""
    logger.info("Deleting the data of server %d, which the bot was removed from", guild)
    for table in metadata.tables.values():
        if "battle" in table.c:
            await db.execute(
                table.delete().where(table.c.battle.in_(select(battles.c.id).filter_by(guild=guild)))
            )
    for table in metadata.tables.values():
        if "guild" in table.c:
            await db.execute(table.delete().filter_by(guild=guild))
