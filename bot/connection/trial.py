"""Logging in, reading the application's and a channel's settings, and posting there."""

from collections.abc import AsyncIterator
from dataclasses import replace

import aiohttp
import discord

from bot.client import PERMISSIONS
from bot.connection.findings import Finding, failure
from bot.connection.samples import samples
from bot.discord_api import contents
from bot.ui.pages import Page

_FAULTS = (discord.HTTPException, discord.LoginFailure, discord.RateLimited, aiohttp.ClientError, OSError)
_WITHOUT = {
    "read_messages": ("View Channel", "No battle can be held here."),
    "send_messages": ("Send Messages", "No battle can be held here."),
    "send_messages_in_threads": ("Send Messages in Threads", "No battle can be held in a thread here."),
    "embed_links": ("Embed Links", "Posts will be plain text."),
    "attach_files": ("Attach Files", "Posts will have no pictures."),
}
_EDITED = "Spikar is checking this channel, and deletes this at once."


async def findings(token: str, channel: int | None) -> AsyncIterator[Finding]:
    """Run the checks. They open neither the gateway nor the bot's database, so a running bot is safe."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await client.login(token)
        except _FAULTS as error:
            yield failure("Logging in", error)
            return
        assert client.user and client.application
        yield Finding("ok", f"Logged in as {client.user.name}.")
        for finding in _application(client.application):
            yield finding
        if channel is None:
            yield Finding("note", "Add --channel ID to try a channel's permissions and messages too.")
            return
        try:
            for finding in await _channel(client, channel):
                yield finding
        except (*_FAULTS, discord.InvalidData) as error:
            yield failure(f"Reading channel {channel}", error)
            return
        for kind, page in await samples():
            yield await _tried(client.get_partial_messageable(channel), kind, page)


def _application(application: discord.AppInfo) -> list[Finding]:
    for_users = application.user_integration_config is not None
    # An application that lists no context at all can still be added to servers.
    for_servers = application.guild_integration_config is not None or not for_users
    tick = "Tick it on the Installation page of the developer portal."
    found = [
        Finding("ok", "Guild Install is on.")
        if for_servers
        else Finding("FAIL", f"Guild Install is off, so no server can have battles. {tick}"),
        Finding("ok", "User Install is on.")
        if for_users
        else Finding("note", f"User Install is off, so people cannot take /roll elsewhere. {tick}"),
    ]
    if application.interactions_endpoint_url:
        advice = "Clear it on the General Information page of the developer portal."
        found.append(Finding("FAIL", f"An Interactions Endpoint URL takes the bot's commands. {advice}"))
    return found


async def _channel(client: discord.Client, channel: int) -> list[Finding]:
    found = await client.fetch_channel(channel)
    if not isinstance(found, discord.abc.GuildChannel | discord.Thread):
        return [Finding("note", "That is a DM, which has no permissions to check.")]
    assert client.user
    guild = await client.fetch_guild(found.guild.id)
    thread = isinstance(found, discord.Thread)
    # A thread has its parent's permissions.
    parent = await guild.fetch_channel(found.parent_id if isinstance(found, discord.Thread) else channel)
    assert isinstance(parent, discord.abc.GuildChannel)
    me = await guild.fetch_member(client.user.id)
    granted = parent.permissions_for(me)
    if thread and granted.view_channel:
        # A text channel that lacks Send Messages reports no embeds or files, but its threads may have them.
        granted = discord.abc.GuildChannel.permissions_for(parent, me)
    needed = [name for name, asked in PERMISSIONS if asked and not (thread and name == "send_messages")]
    return [
        Finding("ok", f"Found #{found.name} in {guild.name}."),
        *(_permission(name, getattr(granted, name), thread=thread) for name in needed),
    ]


def _permission(name: str, granted: bool, *, thread: bool) -> Finding:
    label, loss = _WITHOUT[name]
    if granted:
        return Finding("ok", f"{label} is granted.")
    needed_here = thread or name != "send_messages_in_threads"
    advice = "Allow it for the bot's role, under the channel's Permissions."
    return Finding("FAIL" if needed_here else "note", f"{label} is missing. {loss} {advice}")


async def _tried(channel: discord.PartialMessageable, kind: str, page: Page) -> Finding:
    """Post, edit and delete one message. It is deleted even if it cannot be edited."""
    try:
        message = await channel.send(**await contents.for_sending(page))
    except _FAULTS as error:
        return failure(f"Posting {kind}", error)
    finding = Finding("ok", f"Posted, edited and deleted {kind}.")
    try:
        await message.edit(**await contents.for_editing(replace(page, content=_EDITED)))
    except _FAULTS as error:
        finding = failure(f"Editing {kind}", error)
    try:
        await message.delete()
    except _FAULTS as error:
        return failure(f"Deleting {kind}, which is left in the channel", error)
    return finding
