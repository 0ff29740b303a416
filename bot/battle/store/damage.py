"""What has been done about damaged battles. It is kept beside their rows, which may be beyond changing."""

from typing import Literal

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.failures import broken
from bot.store.tables import battles, damage

What = Literal["stopped", "set_aside", "settings_lost"]


def _not(what: What) -> ColumnElement[bool]:
    return battles.c.id.not_in(select(damage.c.battle).where(damage.c.what == what))


NOT_STOPPED, NOT_SET_ASIDE = _not("stopped"), _not("set_aside")


async def note(db: AsyncConnection, battle: int, what: What) -> bool:
    """False if it was noted already."""
    row = {"battle": battle, "what": what}
    return (await db.execute(damage.insert().prefix_with("OR IGNORE"), row)).rowcount > 0


async def stop(db: AsyncConnection, battle: int) -> None:
    """Wake it no more. If somebody mends a row that could be changed, its next action winds it again."""
    if ("battle", battle) in broken(db):
        await note(db, battle, "stopped")
    else:
        await db.execute(battles.update().where(battles.c.id == battle).values(wake=None))


async def set_aside(db: AsyncConnection, battle: int) -> None:
    """Free its channel, and its place among its server's battles."""
    await stop(db, battle)
    await note(db, battle, "set_aside")
    if ("battle", battle) not in broken(db):
        await db.execute(battles.update().where(battles.c.id == battle).values(open=False, active=False))
