"""Getting one queued letter onto Discord, so that a crash at any point neither loses nor repeats it."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, Protocol

from bot.battle.actions.service import Service
from bot.battle.outbox import results
from bot.battle.outbox.wording import Mail
from bot.battle.state.messages import Board, Posted
from bot.battle.state.snapshot import Fault
from bot.ui.pages import EVERYTHING, TEXT_ONLY, Allowance, Page, paginate
from bot.ui.post import Post

Trouble = Fault | Literal["stale", "left", "rejected"]
"""`stale`: a message cannot be edited. `left`: no server is shared. `rejected`: it will never be taken."""

Persist = Callable[[Callable[[], Awaitable[None]]], Awaitable[None]]


class Undelivered(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Sender(Protocol):
    """Discord, as far as the courier needs it. Everything but `allowance` may raise `Undelivered`."""

    def allowance(self, channel: int) -> Allowance: ...
    async def open_dm(self, user: int) -> int: ...
    async def send(self, channel: int, page: Page, nonce: str) -> int: ...
    async def edit(self, channel: int, message: int, page: Page) -> None: ...
    async def delete(self, channel: int, message: int) -> None: ...


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _shown(page: Page) -> str:
    return _digest(page.content, page.embeds, page.rows, [file.name for file in page.files])


class Delivery:
    """`persist` keeps trying a write, because giving up after a send would mean sending again."""

    def __init__(self, service: Service, sender: Sender, persist: Persist, letter: Mail) -> None:
        self._service, self._sender, self._persist, self._mail = service, sender, persist, letter
        self._lines_sent = letter.queued.lines_sent

    async def run(self) -> None:
        letter, post = self._mail, self._mail.post
        if post is None:
            await self._persist(lambda: results.drop(self._service, letter))
        elif letter.destination.dm:
            await self._send(post, await self._dm_channel(), EVERYTHING)
        else:
            allowance = self._sender.allowance(letter.destination.id)
            try:
                await self._to_channel(post, allowance)
            except Undelivered as failure:
                # It may be only the embeds or the picture that Discord will not have.
                may_help = failure.trouble in ("forbidden", "rejected")
                if not may_help or paginate(post, allowance) == paginate(post, TEXT_ONLY):
                    raise
                await self._to_channel(post, TEXT_ONLY)

    async def _dm_channel(self) -> int:
        if self._mail.dm_channel:
            return self._mail.dm_channel
        channel = await self._sender.open_dm(self._mail.destination.id)
        await self._persist(
            lambda: results.note_dm_channel(self._service, self._mail.destination.id, channel)
        )
        return channel

    async def _to_channel(self, post: Post, allowance: Allowance) -> None:
        if isinstance(self._mail.queued.letter, Board):
            await self._show_board(post, allowance)
        else:
            await self._send(post, self._mail.destination.id, allowance)

    async def _send(self, post: Post, channel: int, allowance: Allowance) -> None:
        pages = paginate(post, allowance, self._lines_sent)
        for page in pages:
            message = await self._sender.send(
                channel, page, f"{self._mail.queued.nonce[-18:]}.{self._lines_sent}"
            )
            await self._note_page(message, None if page is pages[-1] else page.end)
            self._lines_sent = page.end

    async def _note_page(self, message: int, lines_sent: int | None) -> None:
        first = message if self._lines_sent == 0 else None
        await self._persist(lambda: results.note_sent(self._service, self._mail, first, lines_sent))

    async def _show_board(self, post: Post, allowance: Allowance) -> None:
        old, channel = self._mail.posted, self._mail.destination.id
        pages = paginate(post, allowance)
        key = _digest(channel, self._mail.question, [file.name for file in pages[-1].files], len(pages))
        messages = await self._edit_board(pages) if key == old.key else None
        if messages is None:
            nonces = (_digest(self._mail.queued.nonce, _shown(page)) for page in pages)
            messages = [await self._sender.send(channel, page, next(nonces)) for page in pages]
        board = tuple(zip(messages, map(_shown, pages), strict=True))
        await self._persist(
            lambda: results.note_board(self._service, self._mail, replace(old, board=board, key=key))
        )
        await self._take_down(old, keep=messages)

    async def _edit_board(self, pages: list[Page]) -> list[int] | None:
        """None if it has to be posted anew."""
        old = self._mail.posted
        try:
            for (message, shown), page in zip(old.board, pages, strict=True):
                if shown != _shown(page):
                    await self._sender.edit(old.channel, message, page)
        except Undelivered as failure:
            if failure.trouble != "stale":
                raise
            return None
        return [message for message, _ in old.board]

    async def _take_down(self, old: Posted, keep: list[int]) -> None:
        for message, _ in old.board:
            if message not in keep:
                with suppress(Undelivered):  # An old board does no harm: its buttons explain themselves.
                    await self._sender.delete(old.channel, message)
