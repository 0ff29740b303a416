"""Every use of simcord's private names, which is why its version is pinned."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import discord
import simcord


@asynccontextmanager
async def running(
    bot: discord.Client, on_made: Callable[[simcord.Env], None], **options: Any
) -> AsyncIterator[simcord.Env]:
    """`on_made` gets the environment before the bot starts, since the bot's `idle` needs it at once."""
    env = simcord.Env(bot, shard_count=1, **options)
    # By default it looks every 50 ms to see whether the bot has finished.
    vars(env)["_settle_internal"] = partial(env._settle_internal, idle=0.001)
    on_made(env)
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
