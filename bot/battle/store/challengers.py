"""Who has a challenge out. Without this, a button could seat somebody who has deleted their data."""

from sqlalchemy import Column, Integer, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import metadata

challengers = Table(
    "challengers",
    metadata,
    Column("user", Integer, primary_key=True, autoincrement=False),
    Column("lapses", Integer, nullable=False),
)


async def note(db: AsyncConnection, user: int, lapses: int) -> None:
    await db.execute(challengers.insert().prefix_with("OR REPLACE"), {"user": user, "lapses": lapses})


async def until(db: AsyncConnection, user: int) -> int | None:
    """When their latest challenge lapses."""
    lapses: int | None = await db.scalar(select(challengers.c.lapses).filter_by(user=user))
    return lapses


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(challengers.delete().filter_by(user=user))


async def drop_lapsed(db: AsyncConnection, now: int) -> None:
    await db.execute(challengers.delete().where(challengers.c.lapses < now))
