"""The bot on simcord. This and `panes.py` use its private names, which is why its version is pinned."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import AbstractContextManager, asynccontextmanager
from functools import partial
from typing import Any
from unittest.mock import patch
from zlib import crc32

import discord
import simcord
from simcord import components


class Simulation:
    """Links the bot and simcord, which need each other: the bot takes `idle`, and simcord the bot."""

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


def keeping_ids() -> AbstractContextManager[object]:
    """Patch simcord to keep components' ids. Its view otherwise remembers a menu's value by its place."""
    validate = components.validate_components

    def with_ids(rows: Any, *, flags: int = 0) -> list[dict[str, Any]]:
        checked = validate(rows, flags=flags)
        for part in components.walk_components(checked):
            if "custom_id" in part:
                part["id"] = crc32(part["custom_id"].encode()) // 2 or 1
        return checked

    return patch.object(components, "validate_components", with_ids)
