"""Who has issued a duel challenge. Without this, its button could seat somebody who deleted their data."""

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
    """When somebody's latest challenge lapses, or None if they have none."""
    lapses: int | None = await db.scalar(select(challengers.c.lapses).filter_by(user=user))
    return lapses


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(challengers.delete().filter_by(user=user))


async def drop_lapsed(db: AsyncConnection, now: int) -> None:
    await db.execute(challengers.delete().where(challengers.c.lapses < now))
