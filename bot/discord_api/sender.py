"""Sending with the bot's own token, and what Discord's errors mean for the outbox."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.discord_api import contents
from bot.outbox.sender import NotSent, Trouble
from bot.ui.pages import EVERYTHING, Allowance, Page

_TROUBLES: dict[int, Trouble] = {
    10003: "gone",
    10008: "stale",  # The message was deleted.
    30046: "stale",  # Too many edits to an old message.
    40003: "outage",  # DMs are being opened too fast.
    50083: "stale",  # An archived thread refuses edits, but a new message wakes it.
    50278: "left",
    160005: "locked",
    200000: "automod",
    200001: "automod",
}


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise NotSent(_TROUBLES.get(error.code) or _by_status(error)) from error
    except (aiohttp.ClientError, discord.RateLimited, OSError) as error:
        raise NotSent("outage") from error


def _by_status(error: discord.HTTPException) -> Trouble:
    if error.status in (401, 429) or error.status >= 500:
        return "outage"
    if error.status == 403 or error.code in (50001, 50007, 50013):
        return "forbidden"
    return "gone" if error.status == 404 else "rejected"


class DiscordSender:
    """Works from ids alone, since DMs and archived threads are not in the cache."""

    def __init__(self, bot: discord.Client) -> None:
        self._bot = bot

    def allowance(self, channel: int) -> Allowance:
        found = self._bot.get_channel(channel)
        if not isinstance(found, discord.abc.GuildChannel | discord.Thread) or not found.guild.me:
            return EVERYTHING
        if isinstance(found, discord.Thread) and found.parent is None:
            return EVERYTHING
        permissions = found.permissions_for(found.guild.me)
        return Allowance(embeds=permissions.embed_links, files=permissions.attach_files)

    async def open_dm(self, user: int) -> int:
        with _translated():
            return (await self._bot.create_dm(discord.Object(user))).id

    async def send(self, channel: int, page: Page, nonce: str) -> int:
        payload = await contents.for_sending(page)
        with _translated():
            return (await self._bot.get_partial_messageable(channel).send(**payload, nonce=nonce)).id

    async def edit(self, channel: int, message: int, page: Page) -> None:
        payload = await contents.for_editing(page)
        with _translated():
            await self._bot.get_partial_messageable(channel).get_partial_message(message).edit(**payload)

    async def delete(self, channel: int, message: int) -> None:
        with _translated():
            await self._bot.get_partial_messageable(channel).get_partial_message(message).delete()
