"""Letters: messages that belong to no battle, and are worded when they are queued."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.i18n.words import mention
from bot.outbox import queue
from bot.outbox.destination import Destination
from bot.outbox.handler import Handler, Outgoing, Persist
from bot.outbox.queue import Queued
from bot.outbox.sender import Fault, Sender
from bot.store.runtime import Runtime
from bot.store.tables import outbox
from bot.ui.pages import Page
from bot.ui.post import Post

TOPIC = 0  # No battle has this id.


@dataclass(frozen=True)
class Letter:
    """A post without files. For a refused DM, the channel `or_in` gets it or `instead`, with a mention."""

    post: Post
    or_in: int = 0
    instead: Post | None = None


_LETTER = TypeAdapter(Letter)


def to_body(letter: Letter) -> str:
    return _LETTER.dump_json(letter).decode()


def from_body(body: str) -> Letter | None:
    """Parse a stored letter, or give None if it cannot be read."""
    try:
        return _LETTER.validate_json(body)
    except ValueError:
        return None


async def held_about(db: AsyncConnection, user: int) -> list[str]:
    """List the text of the letters that are yet to be sent to somebody."""
    bodies = await db.scalars(select(outbox.c.letter).filter_by(battle=TOPIC, destination=user, dm=True))
    return [letter.post.lead for letter in map(from_body, bodies) if letter]


async def forget(db: AsyncConnection, user: int) -> None:
    """Delete the unsent letters that mention somebody."""
    await db.execute(outbox.delete().filter_by(battle=TOPIC).where(outbox.c.letter.contains(mention(user))))


class LetterHandler(Handler[Outgoing]):
    """A letter that cannot be delivered is given up, since nothing waits for it."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def describe(self, topic: int) -> str:
        return "A letter"

    async def word(self, db: AsyncConnection, queued: Queued, later: Sequence[Queued]) -> Outgoing:
        letter = from_body(queued.body)
        return Outgoing(queued, letter.post if letter else None)

    async def word_plainly(self, db: AsyncConnection, queued: Queued) -> Outgoing:
        return Outgoing(queued)

    async def note_failed(self, queued: Queued) -> None:
        await self._runtime.store.write(lambda db: queue.remove(db, queued))

    async def show_in_place(
        self, outgoing: Outgoing, pages: list[Page], sender: Sender, persist: Persist
    ) -> None:
        raise AssertionError("No letter replaces a post.")

    async def note_dm_channel(self, user: int, channel: int) -> None:
        """Keep nothing, as letters are rare."""

    async def note_sent(self, outgoing: Outgoing, first: int | None, lines_sent: int | None) -> None:
        if lines_sent is None:
            await self._runtime.store.write(lambda db: queue.remove(db, outgoing.queued))
        else:
            await self._runtime.store.write(lambda db: queue.note_progress(db, outgoing.queued, lines_sent))

    async def note_dm_failed(self, outgoing: Outgoing, *, left: bool) -> None:
        letter, user = from_body(outgoing.queued.body), outgoing.destination.id
        if not letter or not letter.or_in:
            return await self.note_failed(outgoing.queued)
        post, to = letter.instead or letter.post, Destination(letter.or_in)
        post = replace(post, lead=f"{mention(user)} {post.lead}", pings=[user], silent=letter.post.silent)
        body = to_body(Letter(post))
        await self._runtime.store.write(lambda db: queue.divert(db, outgoing.queued, to, body))
        return self._runtime.on_queued([to])

    async def note_fault(self, outgoing: Outgoing, fault: Fault) -> bool:
        if fault != "outage":
            await self.note_failed(outgoing.queued)
        return fault != "outage"
