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
"""Keeps trying a write, because giving up after a send would mean sending again."""


@dataclass(frozen=True)
class Outgoing:
    """A queued message, worded. A handler may extend it with what it needs afterwards."""

    queued: Queued
    post: Post | None = None  # None when there is no longer anything to say.
    dm_channel: int | None = None  # Opened if it is not known.
    in_place: bool = False  # It replaces an earlier post in a channel.
    held: bool = False  # It would rather wait a moment for a message that is going somewhere else.
    guild: int = 0  # The server that a DM is about.
    plain: bool = False  # The post stands in for one that could not be worded or shown.

    @property
    def destination(self) -> Destination:
        return self.queued.destination


M = TypeVar("M", bound=Outgoing)


class Handler(Protocol[M]):
    """Whichever method settles a message also takes it off the queue, in the same transaction."""

    def describe(self, topic: int) -> str:
        """What the host's log calls a topic."""

    async def word(self, db: AsyncConnection, queued: Queued, later: Sequence[Queued], *, patient: bool) -> M:
        """The message as things now stand. `later` are those behind it, which may make it needless.

        Only with `patient` may it be held, and then it need not be worded yet.
        """

    async def word_plainly(self, db: AsyncConnection, queued: Queued) -> M:
        """As little as will do, for a message that could not be worded, or was not taken as it was."""

    async def note_failed(self, queued: Queued) -> None:
        """Not even its plain wording could be sent, and it is given up."""

    async def show_in_place(self, outgoing: M, pages: list[Page], sender: Sender, persist: Persist) -> None:
        """Edit or replace the earlier post. May raise `NotSent`."""

    async def note_dm_channel(self, user: int, channel: int) -> None:
        """A DM channel was opened, which need not be done again."""

    async def note_sent(self, outgoing: M, first: int | None, lines_sent: int | None) -> None:
        """A page is out. `first` is its id if it begins the post. With `lines_sent`, more is to come."""

    async def note_dm_failed(self, outgoing: M, *, left: bool) -> None:
        """A DM is given up. With `left`, its reader has left the server that it is about."""

    async def note_fault(self, outgoing: M, fault: Fault) -> bool:
        """A channel takes no posts. True if the message was given up, and False if it stays queued."""
