"""The Discord client, and the life of the store and the workers behind it."""

import asyncio
import logging
import sys
from collections.abc import Awaitable
from typing import Any

import aiohttp
import discord
from discord.ext import commands
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.deadlines.worker import DeadlineWorker
from bot.battle.outbox.handler import outbox_worker
from bot.battle.service import Service
from bot.config import Config
from bot.discord_api.commands import sync
from bot.discord_api.sender import DiscordSender, no_sleeping_on_old_edits
from bot.outbox.sender import Sender
from bot.outbox.waiting import Idle
from bot.privacy.actions import sweep
from bot.privacy.servers import follow_membership
from bot.servers.throttle import Throttle
from bot.store.database import Store
from bot.ui.commands import CommandMentions

logger = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
SECONDS_TO_FINISH = 8  # Docker kills a process 10 seconds after asking it to stop.
_SECONDS_FOR_COMMANDS = 3


def now() -> int:
    """UTC seconds, by way of discord.py, whose time a simulator can move."""
    return int(discord.utils.utcnow().timestamp())


class Spikar(commands.AutoShardedBot):
    """The bot. Make one with `create_bot`."""

    def __init__(self, config: Config, idle: Idle) -> None:
        trace = no_sleeping_on_old_edits()
        trace.on_request_end.append(self._notice_refused_token)
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Message events are only for noticing that a board was deleted. Neither intent is privileged.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=trace,
        )
        self.service = Service(Store(config.database), now, config.battles_per_server)
        self.throttle = Throttle(now, config.actions_per_minute)
        self.deadline_worker = DeadlineWorker(self.service, self._sweep, idle)
        self.outbox_worker = outbox_worker(self.service, DiscordSender(self), idle)
        self.service.on_wake = self.deadline_worker.expect
        self.token_refused = asyncio.Event()
        self._idle = idle
        self._workers: list[asyncio.Task[None]] = []
        self._answering: set[asyncio.Task[Any]] = set()
        self._shards_down: set[int] = set()

    @property
    def sender(self) -> Sender:
        """What the outbox sends with. It can be replaced, to send somewhere other than Discord."""
        return self.outbox_worker.sender

    @sender.setter
    def sender(self, sender: Sender) -> None:
        self.outbox_worker.sender = sender

    @property
    def command_mentions(self) -> CommandMentions:
        """The ids by which commands can be mentioned. There are none until the commands are synced."""
        return self.outbox_worker.commands

    @property
    def invite(self) -> str:
        """The link that adds the bot to a server."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    def finish_before_closing(self) -> None:
        """Make `close` wait for the current task, which is answering somebody."""
        if (task := asyncio.current_task()) and task not in self._answering:
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(self.service.store.open)
        self._workers.append(asyncio.create_task(self._work()))
        await self.load_extension("cogs.extension")
        syncing = asyncio.create_task(sync(self.tree, self.service.store, self._learn, self._idle))
        self._workers.append(syncing)
        # The commands of an earlier start work meanwhile, so a slow sync does not keep the bot offline.
        await asyncio.wait([syncing], timeout=_SECONDS_FOR_COMMANDS)
        if syncing.done():
            syncing.result()

    async def on_ready(self) -> None:
        logger.info("Ready as %s. Servers: %d.", self.user, len(self.guilds))
        self.deadline_worker.listen(connected=not self._shards_down)
        await self.outbox_worker.catch_up()

    async def follow_servers(self, db: AsyncConnection) -> bool:
        """Note which servers the bot is in, if it knows. True if one that it left long ago was deleted."""
        if not self.is_ready() or self._shards_down or self.application_id is None:
            return False
        # A server that has an outage is still among these.
        present = {guild.id for guild in self.guilds}
        return await follow_membership(db, self.application_id, present, self.service.now())

    async def _sweep(self, db: AsyncConnection, now: int) -> None:
        await sweep(db, now)
        await self.follow_servers(db)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self.deadline_worker.listen(connected=False)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self.deadline_worker.listen(connected=self.is_ready() and not self._shards_down)

    async def on_shard_ready(self, shard: int) -> None:
        await self.on_shard_resumed(shard)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands, so messages are not looked at."""

    async def close(self) -> None:
        """Finish what is under way, and only then close the connection that it needs."""
        try:
            async with asyncio.timeout(SECONDS_TO_FINISH):
                await asyncio.gather(self._finish_answering(), self.outbox_worker.wind_down())
        except TimeoutError:
            logger.warning("Not everything finished in time. Unsent posts go out at the next start.")
        for tasks in (self._answering, self._workers):
            for task in tasks:
                task.cancel()
            if tasks:
                await asyncio.wait(tasks)
        await self.service.store.close()
        await super().close()

    async def _finish_answering(self) -> None:
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        while self._answering:
            await asyncio.wait(self._answering)

    def _learn(self, mentions: CommandMentions) -> None:
        self.outbox_worker.commands = mentions

    async def _notice_refused_token(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        # An interaction's answer carries a token of its own, and no such header.
        if end.response.status == 401 and "Authorization" in end.headers:
            self.token_refused.set()

    async def _work(self) -> None:
        try:
            await self.deadline_worker.run()
        finally:
            # Also reached when a simulator cancels the bot's tasks without closing it.
            await self.outbox_worker.stop()
            await self.service.store.close()


async def _wait(awaitable: Awaitable[Any]) -> Any:
    return await awaitable


def create_bot(config: Config, idle: Idle | None = None) -> Spikar:
    """A bot that is ready to start. `idle` is given every wait that only time or a person can end."""
    # A thread that is thinking keeps the GIL for this long each time that the event loop wants it back.
    sys.setswitchinterval(0.0005)
    return Spikar(config, idle or _wait)
