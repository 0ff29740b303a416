"""Every use of simcord's private names, which is why its version is pinned."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

import discord
import simcord
from simcord.preview import Preview


class Simulation:
    """Made before the bot, which needs `idle`, and the environment, which needs the bot."""

    env: simcord.Env

    def __init__(self, settle_timeout: float) -> None:
        self._settle_timeout = settle_timeout

    async def idle(self, wait: Awaitable[Any]) -> Any:
        return await self.env.external_wait(wait, reason="the bot is idle")

    @asynccontextmanager
    async def running(self, bot: discord.Client) -> AsyncIterator[simcord.Env]:
        self.env = env = simcord.Env(bot, shard_count=1, settle_timeout=self._settle_timeout)
        # By default it looks every 50 ms to see whether the bot has finished.
        vars(env)["_settle_internal"] = partial(env._settle_internal, idle=0.001)
        await env.start()
        try:
            yield env
        finally:
            await env.shutdown()


async def show(
    env: simcord.Env,
    stack: AsyncExitStack,
    channel: simcord.ChannelHandle,
    viewers: list[Any],
    framed_by: str,
) -> Preview:
    """A browser view of one channel, which the page at `framed_by` may put beside others."""
    env._preview = None  # Otherwise there can only be one.
    preview = env.preview(channel, viewers=viewers, layout="channel")
    headers = dict(preview._server._SECURITY_HEADERS)
    del headers["X-Frame-Options"]
    policy = headers["Content-Security-Policy"]
    headers["Content-Security-Policy"] = policy.replace(
        "frame-ancestors 'none'", f"frame-ancestors {framed_by}"
    )
    vars(preview._server)["_SECURITY_HEADERS"] = headers
    return await stack.enter_async_context(preview)


def is_busy(env: simcord.Env) -> bool:
    """simcord does one thing at a time, and refuses another meanwhile."""
    return env._operation_task is not None


def is_closed(view: Preview) -> bool:
    return view._closed
