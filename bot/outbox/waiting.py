"""How the background workers wait."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

Idle = Callable[[Awaitable[Any]], Awaitable[Any]]
"""Wraps every wait that only time or a person can end, so that a simulator can tell it from work."""


async def rest(idle: Idle, stirred: asyncio.Event, seconds: float) -> None:
    """Wait until stirred, but no longer than this."""

    async def wait() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await stirred.wait()

    await idle(wait())
