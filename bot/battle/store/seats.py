"""Who sits at each battle. Discord's user ids are here, and never in a snapshot or the log."""

import json
from collections.abc import Iterable

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.saved import Seat
from bot.store.tables import battles, seats

_SEAT = func.json_array(seats.c.seat, seats.c.user, seats.c.gm, seats.c.language, seats.c.dm_channel)
SEATS_COLUMN = (
    select(func.json_group_array(_SEAT))
    .where(seats.c.battle == battles.c.id)
    .correlate(battles)
    .scalar_subquery()
    .label("seats")
)
"""Lets the statement that loads a battle bring its seats too."""


def seats_from(column: str) -> dict[int, Seat]:
    """The seats in a `SEATS_COLUMN`, by number."""
    return {n: Seat(n, user, bool(gm), *rest) for n, user, gm, *rest in sorted(json.loads(column))}


async def save(db: AsyncConnection, battle: int, new: Iterable[Seat]) -> None:
    """Replace all of a battle's seats."""
    await db.execute(seats.delete().where(seats.c.battle == battle))
    names = ("battle", "seat", "user", "gm", "language", "dm_channel")
    rows = [
        dict(zip(names, (battle, s.number, s.user, s.gm, s.language, s.dm_channel), strict=True)) for s in new
    ]
    if rows:
        await db.execute(seats.insert(), rows)


async def save_dm_channel(db: AsyncConnection, user: int, channel: int | None) -> None:
    """Remember, or with None forget, where somebody's DMs go."""
    await db.execute(seats.update().where(seats.c.user == user).values(dm_channel=channel))


async def unseat(db: AsyncConnection, user: int) -> None:
    """Take somebody out of every battle, open or closed."""
    await db.execute(seats.delete().where(seats.c.user == user))
