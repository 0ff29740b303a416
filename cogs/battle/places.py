"""Whether a channel or thread can hold a battle, so that an unusable one is refused at the start."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread
from yarl import URL

from bot.i18n.phrase import Refused
from cogs.support.context import Context

Unresolved = AppCommandChannel | AppCommandThread

_NO_ACCESS = (403, 404)


class _UnresolvedChannel(app_commands.Transformer):
    """Passes a channel on unresolved. discord.py refuses one outside its cache, like an archived thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.news_thread, kinds.private_thread, kinds.public_thread]

    async def transform(self, interaction: discord.Interaction, value: Unresolved, /) -> Unresolved:
        return value


ChannelOption = app_commands.Transform[Unresolved, _UnresolvedChannel]
"""The type of an option that names a text channel or a thread."""


def _not_in_thread() -> Refused:
    return Refused(
        "I am not in that private thread, so I cannot post there. Mention me in it, and try again."
    )


def _require_in_server(ctx: Context) -> None:
    """Refuse in a server that has the commands but not the bot, where no permission would help."""
    bot = ctx.interaction.client
    if not ctx.interaction.app_permissions.view_channel and bot.get_guild(ctx.place.guild or 0) is None:
        raise Refused(
            "This server has my commands but not me, so I cannot post here. "
            "Somebody with Manage Server can add me: <{link}>",
            link=URL(bot.invite, encoded=True),  # A string would be escaped, as if somebody had typed it.
        )


async def require_usable(ctx: Context) -> None:
    """Refuse if the bot cannot post in the command's channel. Acknowledge the interaction first."""
    if ctx.place.guild is not None:
        _require_in_server(ctx)
        _require_may_post(ctx.interaction.app_permissions, ctx.interaction.channel)
        await _require_thread_access(ctx.interaction.channel, ctx.interaction.app_permissions)


async def is_usable(ctx: Context) -> bool:
    """Whether the bot can post here. It cannot where only a user, not the server, has installed it."""
    if ctx.place.guild is None:
        return not ctx.interaction.context.private_channel
    if ctx.interaction.client.get_guild(ctx.place.guild) is None:
        return False
    try:
        await require_usable(ctx)
    except Refused:
        return False
    return True


async def require_usable_by_both(ctx: Context, named: Unresolved) -> None:
    """Refuse unless both the bot and the asker can post in another channel. Acknowledge first."""
    _require_in_server(ctx)
    channel = named.resolve() or await _fetched(named)
    assert isinstance(channel, discord.TextChannel | discord.Thread)
    own, user = channel.permissions_for(channel.guild.me), ctx.interaction.user
    _require_may_post(own, channel)
    if not (isinstance(user, discord.Member) and _may_post(channel.permissions_for(user), channel)):
        raise Refused("Choose a channel that you may post in yourself.")
    await _require_thread_access(channel, own)


async def _fetched(named: Unresolved) -> object:
    try:
        return await named.fetch()
    except discord.HTTPException as failure:
        if failure.status not in _NO_ACCESS:
            raise
        if named.type is discord.ChannelType.private_thread:
            raise _not_in_thread() from None
        raise Refused("I cannot see that channel. I need View Channel there.") from None


async def _require_thread_access(channel: object, own: discord.Permissions) -> None:
    """Refuse a locked thread, or a private one that the bot is not in, unless it has Manage Threads."""
    if not isinstance(channel, discord.Thread) or own.manage_threads:
        return
    if channel.locked:
        raise Refused("That thread is locked, so I cannot post there. Unlock it, and try again.")
    if channel.is_private() and channel.me is None:
        try:
            await channel.fetch_member(channel.guild.me.id)
        except discord.HTTPException as failure:
            if failure.status in _NO_ACCESS:
                raise _not_in_thread() from None
            raise


def _may_post(permissions: discord.Permissions, channel: object) -> bool:
    """Whether these permissions allow posting. Threads have a permission of their own."""
    in_thread = isinstance(channel, discord.Thread)
    return permissions.view_channel and (
        permissions.send_messages_in_threads if in_thread else permissions.send_messages
    )


def _require_may_post(permissions: discord.Permissions, channel: object) -> None:
    if not _may_post(permissions, channel):
        raise Refused(
            "I may not post there. I need View Channel and Send Messages "
            "(in a thread, Send Messages in Threads)."
        )
