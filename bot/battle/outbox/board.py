"""Keeping a battle's board up to date on Discord: edited where it stands, or posted anew at the bottom."""

import hashlib
from contextlib import suppress
from dataclasses import replace

from bot.battle.outbox.wording import Worded
from bot.battle.state.messages import Posted
from bot.outbox.sender import NotSent, Sender
from bot.ui.pages import Page


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _shown(page: Page) -> str:
    return _digest(page.content, page.embeds, page.rows, [file.name for file in page.files])


async def show(sender: Sender, worded: Worded, pages: list[Page]) -> Posted:
    """Make the board show these pages, and say which messages it now is."""
    old, channel = worded.posted, worded.destination.id
    key = _digest(channel, worded.question, [file.name for file in pages[-1].files], len(pages))
    messages = await _edit(sender, old, pages) if key == old.key else None
    if messages is None:
        messages = [
            await sender.send(channel, page, _digest(worded.queued.nonce, _shown(page))) for page in pages
        ]
    return replace(old, board=tuple(zip(messages, map(_shown, pages), strict=True)), key=key)


async def _edit(sender: Sender, old: Posted, pages: list[Page]) -> list[int] | None:
    """Edit the board in place, and return its messages, or None if it has to be posted anew."""
    try:
        for (message, shown), page in zip(old.board, pages, strict=True):
            if shown != _shown(page):
                await sender.edit(old.channel, message, page)
    except NotSent as failure:
        if failure.trouble != "stale":
            raise
        return None
    return [message for message, _ in old.board]


async def take_down(sender: Sender, old: Posted, new: Posted) -> None:
    """Delete the old board's messages that are no part of the new one."""
    kept = {message for message, _ in new.board}
    for message, _ in old.board:
        if message not in kept:
            with suppress(NotSent):  # An old board does no harm: its buttons explain themselves.
                await sender.delete(old.channel, message)
