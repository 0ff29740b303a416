"""Challenges to a duel: who has made one, and which have been answered.

Without the first, a challenge's button could seat somebody who has deleted their data.
"""

from sqlalchemy import Column, Integer, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import metadata

challengers = Table(
    "challengers",
    metadata,
    Column("user", Integer, primary_key=True, autoincrement=False),
    Column("lapses", Integer, nullable=False),
)
answered = Table(
    "answered_challenges",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # The message's.
    Column("lapses", Integer, nullable=False),
)


async def answer(db: AsyncConnection, message: int, lapses: int) -> bool:
    """Note that the challenge in a message is answered, and return False if it already was."""
    noted = await db.execute(answered.insert().prefix_with("OR IGNORE"), {"id": message, "lapses": lapses})
    return bool(noted.rowcount)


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
    await db.execute(answered.delete().where(answered.c.lapses < now))
