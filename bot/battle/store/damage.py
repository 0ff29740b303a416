"""What has been done about battles that cannot be parsed."""

from typing import Literal

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import battles, damage

NOT_SET_ASIDE = battles.c.id.not_in(select(damage.c.battle).where(damage.c.what == "set_aside"))


async def note(db: AsyncConnection, battle: int, what: Literal["set_aside", "settings_lost"]) -> bool:
    """Record something about a battle. False if it was recorded already."""
    row = {"battle": battle, "what": what}
    return (await db.execute(damage.insert().prefix_with("OR IGNORE"), row)).rowcount > 0


async def stop(db: AsyncConnection, battle: int) -> None:
    """Stop waking a battle. If somebody mends its row, its next action sets a deadline again."""
    await db.execute(battles.update().filter_by(id=battle).values(wake=None))


async def set_aside(db: AsyncConnection, battle: int) -> None:
    """Free a battle's channel, and its place among its server's battles."""
    await note(db, battle, "set_aside")
    await db.execute(battles.update().filter_by(id=battle).values(wake=None, open=False, active=False))
