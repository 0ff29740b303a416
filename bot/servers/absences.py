"""Until when people have said that they are away. It holds in every server, for battles and calls alike."""

from collections.abc import Collection

from sqlalchemy import Column, Integer, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import metadata

absences = Table(
    "absences",
    metadata,
    Column("user", Integer, primary_key=True, autoincrement=False),
    Column("until", Integer, nullable=False),
)


async def away(db: AsyncConnection, users: Collection[int], now: int) -> dict[int, int]:
    """Find those of these users who are away now, each with the time when they are back."""
    found = await db.execute(select(absences).where(absences.c.user.in_(users), absences.c.until > now))
    return {row.user: row.until for row in found}


async def held_about(db: AsyncConnection, user: int) -> int | None:
    return (await away(db, [user], 0)).get(user)


async def note(db: AsyncConnection, user: int, until: int) -> None:
    await db.execute(absences.insert().prefix_with("OR REPLACE"), {"user": user, "until": until})


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(absences.delete().filter_by(user=user))


async def drop_past(db: AsyncConnection, now: int) -> None:
    await db.execute(absences.delete().where(absences.c.until <= now))
