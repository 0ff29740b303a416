"""What Discord tells the bot about its boards, channels, servers and permissions."""

from contextlib import suppress

import discord

from bot.battle.outbox import results
from bot.battle.outbox.handler import retry_server
from bot.client import Spikar
from bot.i18n.phrase import Refused


def listen(bot: Spikar) -> None:
    """Add the listeners to the bot."""

    async def lost(channel: int, messages: set[int] | None) -> None:
        bot.service.store.go_last()
        with suppress(Refused):  # A damaged battle or a full disk is reported where somebody can act on it.
            await results.note_deleted(bot.service, channel, messages)

    async def retry(guild: int) -> None:
        bot.service.store.go_last()
        with suppress(Refused):
            await retry_server(bot.service, guild)

    @bot.listen("on_ready")
    @bot.listen("on_guild_join")
    @bot.listen("on_guild_available")
    @bot.listen("on_guild_remove")
    async def servers_changed(*_: object) -> None:
        bot.service.store.go_last()
        with suppress(Refused):  # The daily sweep does the same.
            if bot.is_ready() and await bot.service.store.write(bot.follow_servers):
                await bot.service.store.scrub()

    @bot.listen()
    async def on_raw_message_delete(event: discord.RawMessageDeleteEvent) -> None:
        await lost(event.channel_id, {event.message_id})

    @bot.listen()
    async def on_raw_bulk_message_delete(event: discord.RawBulkMessageDeleteEvent) -> None:
        await lost(event.channel_id, event.message_ids)

    @bot.listen()
    async def on_guild_channel_delete(channel: discord.abc.GuildChannel) -> None:
        await lost(channel.id, None)

    @bot.listen()
    async def on_raw_thread_delete(event: discord.RawThreadDeleteEvent) -> None:
        await lost(event.thread_id, None)

    # Any of these may have given a permission back, so what was held up is tried once more.
    @bot.listen("on_guild_channel_update")
    @bot.listen("on_guild_role_update")
    @bot.listen("on_member_update")
    async def permissions_changed(
        _: object, after: discord.Role | discord.Member | discord.TextChannel
    ) -> None:
        await retry(after.guild.id)

    @bot.listen()
    async def on_raw_thread_update(event: discord.RawThreadUpdateEvent) -> None:
        await retry(event.guild_id)
