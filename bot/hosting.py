"""The client as a process: logging in, the invite link, and stopping cleanly."""

import asyncio
import gc
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import PERMISSIONS, Spikar
from bot.i18n.phrase import Refused


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets. On Windows, Ctrl-C cancels the main task instead."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(bot: Spikar, token: str) -> None:
    """Run the bot until it is told to stop. Refuses if it cannot start."""
    stop = stop_signal()
    async with bot:
        running, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            running.cancel()
            stopping.cancel()


async def _connect(bot: Spikar, token: str) -> None:
    # First, so that a fault with the database is found without going anywhere.
    bot.service.store.open()
    try:
        await bot.login(token)
        gc.freeze()  # All is loaded now. Looking through it for garbage would only hold up the event loop.
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {invite}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise Refused(
            "Discord refused the token. Reset it on the Bot page of the developer portal."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise Refused("Discord cannot be reached ({cause}).", cause=type(error).__name__) from None
    except discord.HTTPException as error:
        raise Refused(
            "Discord refused to start the bot: {cause}", cause=" ".join(str(error).split())
        ) from None
