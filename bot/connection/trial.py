"""Logging in, reading the application's and a channel's settings, and posting there."""

from collections.abc import AsyncIterator
from dataclasses import replace

import discord

from bot.client import PERMISSIONS
from bot.connection.findings import Finding, failure
from bot.connection.samples import samples
from bot.discord_api import contents
from bot.discord_api.failures import FAILURES
from bot.i18n.words import words
from bot.ui.pages import Page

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
        except FAILURES as error:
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
        except FAILURES as error:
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
    if application.bot_public:
        advice = "To stop that, set the Install Link to None, and turn it off on the Bot page."
        found.append(Finding("note", f"Public Bot is on, so anybody can add the bot. {advice}"))
    if for_servers and not application.custom_install_url:
        found.append(_install_settings(application))
    if application.bot_require_code_grant:
        advice = "Turn it off on the Bot page of the developer portal."
        found.append(Finding("FAIL", f"Requires OAuth2 Code Grant is on, so no invite works. {advice}"))
    if application.interactions_endpoint_url:
        advice = "Clear it on the General Information page of the developer portal."
        found.append(Finding("FAIL", f"An Interactions Endpoint URL takes the bot's commands. {advice}"))
    return found


def _install_settings(application: discord.AppInfo) -> Finding:
    """Check what the Add App button gives a server. The invite link works whatever is set."""
    config = application.guild_integration_config
    given = (config and config.oauth2_install_params) or application.install_params
    granted = given.permissions if given else discord.Permissions.none()
    lacking = [] if given and "bot" in given.scopes else ["the bot scope"]
    if not granted.administrator:
        lacking += [_WITHOUT[name][0] for name, asked in PERMISSIONS if asked and not getattr(granted, name)]
    if not lacking:
        return Finding("ok", "The Default Install Settings add the bot with its permissions.")
    return Finding(
        "note",
        f"The Default Install Settings lack {words().series(lacking)}, and so will a server that uses "
        "Add App. Add that under Guild Install, on the Installation page of the developer portal.",
    )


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
    except FAILURES as error:
        return failure(f"Posting {kind}", error)
    finding = Finding("ok", f"Posted, edited and deleted {kind}.")
    try:
        await message.edit(**await contents.for_editing(replace(page, content=_EDITED)))
    except FAILURES as error:
        finding = failure(f"Editing {kind}", error)
    try:
        await message.delete()
    except FAILURES as error:
        return failure(f"Deleting {kind}, which is left in the channel", error)
    return finding
