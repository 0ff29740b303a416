"""What the outbox leaves to the feature that queues messages: their words, and what their fate means."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.outbox.destination import Destination
from bot.outbox.queue import Queued
from bot.outbox.sender import Fault, Sender
from bot.ui.pages import Page
from bot.ui.post import Post

Persist = Callable[[Callable[[], Awaitable[None]]], Awaitable[None]]
"""Runs a write until it succeeds, because a message that is not noted as sent would be sent again."""


@dataclass(frozen=True)
class Outgoing:
    """A queued message and its words. A handler may add fields that it needs after sending."""

    queued: Queued
    post: Post | None = None  # None when there is no longer anything to say.
    dm_channel: int | None = None  # Opened if it is not known.
    in_place: bool = False  # It replaces an earlier post in a channel.
    guild: int = 0  # The server that a DM is about.
    plain: bool = False  # The post stands in for one that could not be worded or shown.

    @property
    def destination(self) -> Destination:
        return self.queued.destination


M = TypeVar("M", bound=Outgoing)


class Handler(Protocol[M]):
    """Words messages and records their fate. A method that settles one also takes it off the queue."""

    def describe(self, topic: int) -> str:
        """What the host's log calls a topic."""

    async def word(self, db: AsyncConnection, queued: Queued, later: Sequence[Queued]) -> M:
        """Word a message as things now stand. `later` are queued behind it, and may make it needless."""

    async def word_plainly(self, db: AsyncConnection, queued: Queued) -> M:
        """Word a message as simply as possible, after its usual wording failed or Discord rejected it."""

    async def note_failed(self, queued: Queued) -> None:
        """Give up a message that could not be sent even in plain words."""

    async def show_in_place(self, outgoing: M, pages: list[Page], sender: Sender, persist: Persist) -> None:
        """Edit or replace the earlier post. May raise `NotSent`."""

    async def note_dm_channel(self, user: int, channel: int) -> None:
        """Remember a user's DM channel, so that it need not be opened again."""

    async def note_sent(self, outgoing: M, first: int | None, lines_sent: int | None) -> None:
        """Record a sent page. `first` is its id if it begins the post, and `lines_sent` means more follow."""

    async def note_dm_failed(self, outgoing: M, *, left: bool) -> None:
        """Give up a DM. With `left`, its reader has left the server that it is about."""

    async def note_fault(self, outgoing: M, fault: Fault) -> bool:
        """Record that a channel refuses posts. True if the message was given up rather than left queued."""
