"""Messages that are yet to be sent. They are queued in the transaction that causes them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.outbox.destination import Destination
from bot.store.tables import outbox

_INSERT = outbox.insert()
_LOOK_AHEAD = 50
_WAITING = (
    select(outbox.c.id, outbox.c.battle, outbox.c.letter, outbox.c.nonce, outbox.c.lines_sent)
    .where(outbox.c.destination == bindparam("to"), outbox.c.dm == bindparam("dm"), outbox.c.wake.is_(None))
    .order_by(outbox.c.id)
    .limit(_LOOK_AHEAD)
)
# A message that was redirected while it was being sent has a new nonce, and is still to be sent.
_STILL = (outbox.c.id == bindparam("key")) & (outbox.c.nonce == bindparam("was"))
_UPDATE, _REMOVE = outbox.update().where(_STILL), outbox.delete().where(_STILL)


@dataclass(frozen=True)
class Queued:
    """A row of the outbox. `topic` is the id of what it is about, and only the handler parses `body`."""

    id: int
    topic: int
    destination: Destination
    body: str
    nonce: str
    lines_sent: int


def rows(topic: int, bodies: Iterable[tuple[Destination, str]]) -> list[dict[str, object]]:
    """The rows that queue these messages, each with a new nonce."""
    return [
        {
            "battle": topic,
            "destination": destination.id,
            "dm": destination.dm,
            "letter": body,
            "nonce": secrets.token_hex(8),
            "lines_sent": 0,
        }
        for destination, body in bodies
    ]


async def add(
    db: AsyncConnection,
    topic: int,
    bodies: Iterable[tuple[Destination, str]],
    guild: int | None = None,
    until: int | None = None,
) -> None:
    """Queue one message or more, held `until` a time if one is given. Stir a worker after the commit."""
    await db.execute(_INSERT, [row | {"guild": guild, "wake": until} for row in rows(topic, bodies)])


async def next_release(db: AsyncConnection) -> int | None:
    """Find when the first held message is due."""
    due: int | None = await db.scalar(select(func.min(outbox.c.wake)).where(outbox.c.wake.is_not(None)))
    return due


async def release(db: AsyncConnection, now: int) -> list[Destination]:
    """Stop holding the messages that are due, and say where they go."""
    due = outbox.c.wake <= now
    found = (await db.execute(select(outbox.c.destination, outbox.c.dm).distinct().where(due))).all()
    await db.execute(outbox.update().where(due).values(wake=None))
    return [Destination(*row) for row in found]


def _to(destination: Destination) -> ColumnElement[bool]:
    return (outbox.c.destination == destination.id) & (outbox.c.dm == destination.dm)


async def waiting(db: AsyncConnection, destination: Destination) -> list[Queued]:
    """A destination's next messages, oldest first."""
    found = await db.execute(_WAITING, {"to": destination.id, "dm": destination.dm})
    return [Queued(number, topic, destination, *rest) for number, topic, *rest in found]


async def destinations(db: AsyncConnection) -> list[Destination]:
    """Every destination that has a message to send now, channels first."""
    query = select(outbox.c.destination, outbox.c.dm).distinct().where(outbox.c.wake.is_(None))
    return [Destination(*row) for row in await db.execute(query.order_by(outbox.c.dm))]


async def note_progress(db: AsyncConnection, queued: Queued, lines_sent: int) -> None:
    """Remember how much of a long post is out, so that a restart goes on from there."""
    await db.execute(_UPDATE, {"key": queued.id, "was": queued.nonce, "lines_sent": lines_sent})


async def divert(db: AsyncConnection, queued: Queued, to: Destination, body: str) -> None:
    """Send something else in a message's place."""
    new = {"destination": to.id, "dm": to.dm, "letter": body, "lines_sent": 0, "nonce": f"{queued.nonce}m"}
    await db.execute(_UPDATE, {"key": queued.id, "was": queued.nonce, **new})


async def remove(db: AsyncConnection, queued: Queued) -> None:
    await db.execute(_REMOVE, {"key": queued.id, "was": queued.nonce})


async def remove_all(db: AsyncConnection, destination: Destination) -> None:
    await db.execute(outbox.delete().where(_to(destination)))


async def redirect(db: AsyncConnection, topic: int, old: int, new: int) -> None:
    """Send a topic's unsent messages to another channel instead, each from its beginning."""
    unsent = outbox.update().where(outbox.c.battle == topic, _to(Destination(old)))
    await db.execute(unsent.values(destination=new, lines_sent=0, nonce=outbox.c.nonce + "m"))
