"""Messages that are yet to be sent. They are queued in the transaction that causes them."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter
from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Message
from bot.outbox.destination import Destination
from bot.store.tables import battles, outbox

_LETTER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])
_INSERT = outbox.insert()
_LOOK_AHEAD = 50


@dataclass(frozen=True)
class Queued:
    """`letter` is None if it cannot be read."""

    id: int
    battle: int
    letter: Message | None
    nonce: str
    lines_sent: int


def rows(battle: int, letters: Sequence[tuple[Destination, Message]]) -> list[dict[str, object]]:
    return [
        {
            "battle": battle,
            "destination": destination.id,
            "dm": destination.dm,
            "letter": _LETTER.dump_json(letter).decode(),
            "nonce": secrets.token_hex(8),
            "lines_sent": 0,
        }
        for destination, letter in letters
    ]


async def queue(db: AsyncConnection, battle: int, letters: Sequence[tuple[Destination, Message]]) -> None:
    await db.execute(_INSERT, rows(battle, letters))


def _to(destination: Destination) -> ColumnElement[bool]:
    return (outbox.c.destination == destination.id) & (outbox.c.dm == destination.dm)


def _letter(stored: str) -> Message | None:
    try:
        return _LETTER.validate_json(stored)
    except ValueError:
        return None


async def waiting(db: AsyncConnection, destination: Destination, skip: Collection[int]) -> list[Queued]:
    """The oldest first, leaving out some battles."""
    query = select(outbox).where(_to(destination), outbox.c.battle.not_in(skip))
    found = await db.execute(query.order_by(outbox.c.id).limit(_LOOK_AHEAD))
    return [Queued(row.id, row.battle, _letter(row.letter), row.nonce, row.lines_sent) for row in found]


async def destinations(db: AsyncConnection, guild: int | None = None) -> list[Destination]:
    """Everywhere that something waits to go, channels first; or only the channels of one server."""
    query = select(outbox.c.destination, outbox.c.dm).distinct()
    if guild is not None:
        query = query.join(battles).where(battles.c.guild == guild, ~outbox.c.dm)
    return [Destination(*row) for row in await db.execute(query.order_by(outbox.c.dm))]


def _still(queued: Queued) -> ColumnElement[bool]:
    """A letter that was redirected while it was being sent has a new nonce, and is still to be sent."""
    return (outbox.c.id == queued.id) & (outbox.c.nonce == queued.nonce)


async def note_progress(db: AsyncConnection, queued: Queued, lines_sent: int) -> None:
    await db.execute(outbox.update().where(_still(queued)).values(lines_sent=lines_sent))


async def remove(db: AsyncConnection, queued: Queued) -> None:
    await db.execute(outbox.delete().where(_still(queued)))


async def remove_all(db: AsyncConnection, destination: Destination) -> None:
    await db.execute(outbox.delete().where(_to(destination)))


async def redirect(db: AsyncConnection, battle: int, old: int, new: int) -> None:
    """What the old channel never got goes to the new one, from its beginning."""
    unsent = outbox.update().where(outbox.c.battle == battle, _to(Destination(old)))
    await db.execute(unsent.values(destination=new, lines_sent=0, nonce=outbox.c.nonce + "m"))
