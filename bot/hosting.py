"""The client as a process: logging in, the invite link, and stopping cleanly."""

import asyncio
import gc
import logging
import os
import signal
from contextlib import suppress

from bot.client import Spikar
from bot.discord_api.failures import FAILURES, TOKEN_REFUSED, cause
from bot.i18n.phrase import Refused

logger = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets. On Windows, Ctrl-C cancels the main task instead."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(bot: Spikar, token: str) -> None:
    """Run the bot until it is told to stop. Refuses if it cannot start, or Discord will no longer have it."""
    stop = stop_signal()
    async with bot:
        running = asyncio.create_task(_connect(bot, token))
        waits = [asyncio.create_task(event.wait()) for event in (stop, bot.token_refused)]
        try:
            await asyncio.wait([running, *waits], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            if bot.token_refused.is_set():
                raise Refused(TOKEN_REFUSED.message)
            logger.info("Stopping.")
        finally:
            for task in (running, *waits):
                task.cancel()


async def _connect(bot: Spikar, token: str) -> None:
    # First, so that a fault with the database is found without going anywhere.
    store = bot.service.store
    new = not os.path.exists(store.path)
    store.open()
    logger.info("Made a new database, %s" if new else "Opened the database %s", store.path)
    try:
        await bot.login(token)
        gc.freeze()  # All is loaded now. Looking through it for garbage would only hold up the event loop.
        print(f"Invite the bot to a server: {bot.invite}", flush=True)
        await bot.connect()
    except FAILURES as error:
        phrase = cause(error)
        raise Refused(phrase.message, **phrase.facts) from None
