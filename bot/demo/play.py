"""The forum's example fight, set up by the same commands that people use."""

import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.client import create_bot
from bot.config import Config
from bot.demo import simulator
from bot.demo.page import FrontPage
from bot.demo.panes import Panes
from bot.hosting import stop_signal

_YOURS: dict[str, Any] = {"name": "Warrior", "pool": 6, "weapon": "greatsword", "armour": "mail"}
_THE_REST: list[dict[str, Any]] = [
    {"name": "Hunter", "pool": 5, "weapon": "spear", "armour": "leather", "side": "party"},
    {"name": "Priest", "pool": 4, "weapon": "mace", "shield": True, "side": "party"},
    {"name": "Thief", "pool": 4, "weapon": "dagger", "armour": "studded", "side": "party"},
    {"name": "Knight", "pool": 7, "weapon": "poleaxe", "armour": "plate"},
    {"name": "Squire", "pool": 5, "weapon": "spear", "armour": "mail"},
]
_SECONDS_BETWEEN_LOOKS = 0.2


async def play(port: int) -> None:
    """Run the demo until SIGTERM or Ctrl-C. The database is thrown away afterwards."""
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        page = await stack.enter_async_context(FrontPage(port))
        database = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))) / "demo.db"
        stack.enter_context(simulator.keeping_ids())
        simulation = simulator.Simulation(settle_timeout=30)
        env = await stack.enter_async_context(
            simulation.running(create_bot(Config(database=database), simulation.idle))
        )
        env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))
        channel, you = await _set_up(env)
        panes, dms = Panes(env, stack, page.origin), you.user.dm_channel
        page.panes = {
            "channel_url": await panes.add(channel, you),
            "channel_id": channel.id,
            "dm_url": await panes.add(dms, you.user),
            "dm_id": dms.id,
        }
        print(f"Play at {page.origin}/ and stop with Ctrl-C.", flush=True)
        await _keep_time(env, panes, stop)


async def _set_up(env: simcord.Env) -> tuple[simcord.ChannelHandle, simcord.MemberActor]:
    """Make a server with the battle begun. The player may manage it, and so can run battles of their own."""
    env.backend.bot_user.name = "Spikar"
    guild = env.create_guild("Spikar demo")
    channel = guild.create_text_channel("battle")
    managing = discord.Permissions(manage_guild=True, manage_channels=True)
    you = guild.add_member(
        env.create_user("You"), roles=[guild.create_role("Managers", permissions=managing)]
    )
    gm = guild.add_member(env.create_user("GM"))
    await gm.slash(channel, "battle start", title="The knight and the squire", pace="none", style="daring")
    await you.slash(channel, "battle join", **_YOURS)
    for fighter in _THE_REST:
        await gm.slash(channel, "battle add", **fighter)
    await gm.slash(channel, "battle begin")
    for message in channel.history(viewer=you):
        if message.flags.ephemeral:
            env.backend.delete_message(channel.id, message.id)
    return channel, you


async def _keep_time(env: simcord.Env, panes: Panes, stop: asyncio.Event) -> None:
    """Keep the simulated clock up with the real one, and refresh the views when the bot has posted."""
    seen = len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        async with panes.turn:
            await env.advance_time(max(0.0, time.time() - env.now().timestamp()))
            if seen != (seen := len(env.http_requests)):
                for view in panes.views:
                    await view.refresh()
