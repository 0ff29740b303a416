"""Who may post where, which only Discord can say."""

import discord

from bot.i18n.phrase import Refused


def may_post(permissions: discord.Permissions, channel: object) -> bool:
    """Threads have a permission of their own."""
    in_thread = isinstance(channel, discord.Thread)
    return permissions.view_channel and (
        permissions.send_messages_in_threads if in_thread else permissions.send_messages
    )


def require_may_post(permissions: discord.Permissions, channel: object) -> None:
    """Better refused now than paused at once."""
    if not may_post(permissions, channel):
        raise Refused(
            "I may not post there. I need View Channel and Send Messages "
            "(in a thread, Send Messages in Threads)."
        )
