"""A battle's messages as the outbox stores them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, TypeAdapter
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Message
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.store import tables

_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def to_body(message: Message) -> str:
    return _MESSAGE.dump_json(message).decode()


def from_body(body: str) -> Message | None:
    """None if it cannot be read."""
    try:
        return _MESSAGE.validate_json(body)
    except ValueError:
        return None


async def queue(
    db: AsyncConnection,
    battle: int,
    messages: Iterable[tuple[Destination, Message]],
    until: int | None = None,
) -> None:
    """Put one message or more in the outbox, with the battle as their topic."""
    await outbox.add(
        db, battle, [(destination, to_body(message)) for destination, message in messages], until=until
    )


async def channels_waiting(db: AsyncConnection, guild: int) -> list[Destination]:
    """The channels of one server that have unsent messages."""
    query = select(tables.outbox.c.destination).distinct()
    here = select(tables.battles.c.id).where(tables.battles.c.guild == guild)
    found = await db.scalars(query.where(tables.outbox.c.battle.in_(here), ~tables.outbox.c.dm))
    return [Destination(channel) for channel in found]
