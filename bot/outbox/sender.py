"""What the outbox needs of Discord, and the ways in which that can fail."""

from typing import Literal, Protocol

from bot.ui.pages import Allowance, Page

Fault = Literal["gone", "forbidden", "locked", "automod", "outage"]
"""Why nothing can be posted in a channel."""

Trouble = Fault | Literal["stale", "rejected"]
"""Why a request failed: also `stale` if a message cannot be edited, or `rejected` for what it holds."""


class NotSent(Exception):
    """Discord refused a request, or could not be reached."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Sender(Protocol):
    """Discord, as far as the outbox needs it. Opening, sending, editing and deleting may raise `NotSent`."""

    def allowance(self, channel: int) -> Allowance:
        """Whether the bot may post embeds and files there."""

    async def has_left(self, guild: int, user: int) -> bool:
        """Whether Discord says that a user has left a server, which a refused DM alone does not show."""

    async def open_dm(self, user: int) -> int:
        """The id of the channel for a user's DMs."""

    async def send(self, channel: int, page: Page, nonce: str) -> int:
        """The new message's id. A nonce that was just used gives the earlier message, and posts nothing."""

    async def edit(self, channel: int, message: int, page: Page) -> None: ...
    async def delete(self, channel: int, message: int) -> None: ...
