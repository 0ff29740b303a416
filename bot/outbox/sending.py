"""Getting one worded message onto Discord, so that a crash at any point neither loses nor repeats it."""

from typing import Generic

from bot.outbox.handler import Handler, M, Persist
from bot.outbox.sender import NotSent, Sender
from bot.ui.pages import EVERYTHING, TEXT_ONLY, Allowance, paginate
from bot.ui.post import Post


class Sending(Generic[M]):
    """One try at one message. Each page is noted as soon as it is out."""

    def __init__(self, handler: Handler[M], sender: Sender, persist: Persist, outgoing: M) -> None:
        self._handler, self._sender, self._persist, self._outgoing = handler, sender, persist, outgoing
        self._lines_sent = 0 if outgoing.plain else outgoing.queued.lines_sent

    async def send(self, post: Post) -> None:
        """Send what is left of the post, or raise `NotSent`."""
        if self._outgoing.destination.dm:
            return await self._send_pages(post, await self._dm_channel(), EVERYTHING)
        allowance = self._sender.allowance(self._outgoing.destination.id)
        try:
            await self._to_channel(post, allowance)
        except NotSent as failure:
            # It may be only the embeds or the picture that Discord will not have.
            may_help = failure.trouble in ("forbidden", "rejected")
            if not may_help or paginate(post, allowance) == paginate(post, TEXT_ONLY):
                raise
            await self._to_channel(post, TEXT_ONLY)

    async def _dm_channel(self) -> int:
        if self._outgoing.dm_channel:
            return self._outgoing.dm_channel
        user = self._outgoing.destination.id
        channel = await self._sender.open_dm(user)
        await self._persist(lambda: self._handler.note_dm_channel(user, channel))
        return channel

    async def _to_channel(self, post: Post, allowance: Allowance) -> None:
        if self._outgoing.in_place:
            pages = paginate(post, allowance)
            await self._handler.show_in_place(self._outgoing, pages, self._sender, self._persist)
        else:
            await self._send_pages(post, self._outgoing.destination.id, allowance)

    async def _send_pages(self, post: Post, channel: int, allowance: Allowance) -> None:
        pages = paginate(post, allowance, self._lines_sent)
        for page in pages:
            nonce = (
                f"{self._outgoing.queued.nonce[-18:]}{'!' if self._outgoing.plain else '.'}{self._lines_sent}"
            )
            message = await self._sender.send(channel, page, nonce)
            await self._note_page(message, None if page is pages[-1] else page.end)
            self._lines_sent = page.end

    async def _note_page(self, message: int, lines_sent: int | None) -> None:
        first = message if self._lines_sent == 0 else None
        await self._persist(lambda: self._handler.note_sent(self._outgoing, first, lines_sent))
