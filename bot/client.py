"""The Discord client, and the life of the store and the workers behind it."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable
from typing import Any

import discord
from discord.ext import commands

from bot.battle.actions.service import Service
from bot.battle.deadlines.worker import Clock
from bot.config import Config
from bot.outbox.sending import Sender
from bot.outbox.waiting import Idle
from bot.outbox.worker import Courier
from bot.servers.throttle import Throttle
from bot.store.database import Store
from bot.store.synced_commands import commands_digest, save_commands_digest

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def now() -> int:
    # By way of discord.py, whose clock a simulator can move.
    return int(discord.utils.utcnow().timestamp())


class Spikar(commands.AutoShardedBot):
    sender: Sender  # Set by the cogs.

    def __init__(self, config: Config, idle: Idle) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Message events are only for noticing that a board was deleted. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.service = Service(Store(config.database), now, config.battles_per_server)
        self.throttle = Throttle(now, config.actions_per_minute)
        self.clock = Clock(self.service, idle)
        self.courier = Courier(self.service, lambda: self.sender, idle)
        self.service.on_mail, self.service.on_wake = self.courier.stir, self.clock.expect
        self._worker: asyncio.Task[None] | None = None
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        await asyncio.to_thread(self.service.store.open)
        self._worker = asyncio.create_task(self._work())
        await self.load_extension("cogs.extension")
        await self._sync_commands()

    async def on_ready(self) -> None:
        self.clock.listen(connected=not self._shards_down)
        await self.courier.catch_up()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self.clock.listen(connected=False)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self.clock.listen(connected=self.is_ready() and not self._shards_down)

    async def on_shard_ready(self, shard: int) -> None:
        await self.on_shard_resumed(shard)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands, so messages are not looked at."""

    async def close(self) -> None:
        await super().close()
        if self._worker:
            self._worker.cancel()
            await asyncio.wait([self._worker])
        await self.service.store.close()

    async def _work(self) -> None:
        try:
            await self.clock.run()
        finally:
            # Also reached when a simulator cancels the bot's tasks without closing it.
            await self.courier.stop()
            await self.service.store.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often commands may be made."""
        application, translator, store = self.application_id, self.tree.translator, self.service.store
        assert application is not None and translator is not None
        payload = [
            await command.get_translated_payload(self.tree, translator)
            for command in self.tree.get_commands()
        ]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        known = await store.read(lambda db: commands_digest(db, application))
        # A database can outlive the commands: it may have been restored, or they may have been removed.
        if digest != known or {c.name for c in await self.tree.fetch_commands()} != {
            c["name"] for c in payload
        }:
            await self.tree.sync()
            await store.write(lambda db: save_commands_digest(db, application, digest))


async def _wait(awaitable: Awaitable[Any]) -> Any:
    return await awaitable


def create_bot(config: Config, idle: Idle | None = None) -> Spikar:
    """A bot that is ready to start. `idle` is given every wait that only time or a person can end."""
    return Spikar(config, idle or _wait)
