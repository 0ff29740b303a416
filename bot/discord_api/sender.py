"""Sending with the bot's own token, and what Discord's errors mean for the outbox."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.discord_api import contents
from bot.outbox.sender import NotSent, Trouble
from bot.ui.pages import EVERYTHING, Allowance, Page

_NO_MEMBER = 10007
_TOO_MANY_EDITS = 30046
_TROUBLES: dict[int, Trouble] = {
    10003: "gone",
    10008: "stale",  # The message was deleted.
    _TOO_MANY_EDITS: "stale",
    40003: "outage",  # DMs are being opened too fast.
    50083: "locked",  # A message wakes an archived thread, so one that refuses it is locked.
    50278: "forbidden",  # No server is shared, or they take no DMs from those that are.
    160005: "locked",
    200000: "automod",
    200001: "automod",
}
_TROUBLES_EDITING: dict[int, Trouble] = _TROUBLES | {50083: "stale"}


def no_sleeping_on_old_edits() -> aiohttp.TraceConfig:
    """Fail at once when an old message has had too many edits. discord.py would retry five times."""

    async def refuse(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if request.method == "PATCH" and request.response.status == 429:
            with suppress(ValueError, aiohttp.ContentTypeError):
                answer = await request.response.json()
                if isinstance(answer, dict) and answer.get("code") == _TOO_MANY_EDITS:
                    raise discord.HTTPException(request.response, answer)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(refuse)
    return trace


@contextmanager
def _translated(troubles: dict[int, Trouble] = _TROUBLES) -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise NotSent(troubles.get(error.code) or _by_status(error)) from error
    except (aiohttp.ClientError, discord.RateLimited, OSError) as error:
        raise NotSent("outage") from error


def _by_status(error: discord.HTTPException) -> Trouble:
    if error.status in (401, 429) or error.status >= 500:
        return "outage"
    if error.status == 403 or error.code in (50001, 50007, 50013):
        return "forbidden"
    return "gone" if error.status == 404 else "rejected"


class DiscordSender:
    """Sends by ids alone, since discord.py does not cache DMs and archived threads."""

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

    async def has_left(self, guild: int, user: int) -> bool:
        try:
            await self._bot.http.get_member(guild, user)
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            return isinstance(error, discord.HTTPException) and error.code == _NO_MEMBER
        return False

    async def open_dm(self, user: int) -> int:
        with _translated():
            return (await self._bot.create_dm(discord.Object(user))).id

    async def send(self, channel: int, page: Page, nonce: str) -> int:
        payload = await contents.for_sending(page)
        with _translated():
            return (await self._bot.get_partial_messageable(channel).send(**payload, nonce=nonce)).id

    async def edit(self, channel: int, message: int, page: Page) -> None:
        payload = await contents.for_editing(page)
        with _translated(_TROUBLES_EDITING):
            await self._bot.get_partial_messageable(channel).get_partial_message(message).edit(**payload)

    async def delete(self, channel: int, message: int) -> None:
        with _translated():
            await self._bot.get_partial_messageable(channel).get_partial_message(message).delete()
