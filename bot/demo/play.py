"""The forum's example fight, set up by the same commands that people use."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.config import Config
from bot.demo import simulator
from bot.demo.page import FrontPage
from bot.hosting import stop_signal

_YOURS: dict[str, Any] = {"name": "Warrior", "pool": 6, "weapon": "greatsword", "armour": "mail"}
_THE_REST: list[dict[str, Any]] = [
    {"name": "Hunter", "pool": 5, "weapon": "spear", "armour": "leather", "side": "party"},
    {"name": "Priest", "pool": 4, "weapon": "mace", "shield": True, "side": "party"},
    {"name": "Thief", "pool": 4, "weapon": "dagger", "armour": "studded", "side": "party"},
    {"name": "Knight", "pool": 7, "weapon": "poleaxe", "armour": "plate"},
    {"name": "Squire", "pool": 5, "weapon": "spear", "armour": "mail"},
]
_SECONDS_BETWEEN_LOOKS = 0.1


async def play(port: int) -> None:
    """Until SIGTERM or Ctrl-C. The database is thrown away afterwards."""
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        page = await stack.enter_async_context(FrontPage(port))
        database = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))) / "demo.db"
        simulation = simulator.Simulation(settle_timeout=30)
        env = await stack.enter_async_context(
            simulation.running(create_bot(Config(database=database), simulation.idle))
        )
        env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))
        channel, you, gm = await _set_up(env)
        views = {
            "The channel": await simulator.show(env, stack, channel, [you, gm], page.origin),
            "Your DMs": await simulator.show(env, stack, you.user.dm_channel, [you.user], page.origin),
            "The GM's DMs": await simulator.show(env, stack, gm.user.dm_channel, [gm.user], page.origin),
        }
        page.views = {name: view.url for name, view in views.items()}
        print(f"Play at {page.origin}/ and stop with Ctrl-C.", flush=True)
        await _keep_fresh(env, list(views.values()), stop)


async def _set_up(env: simcord.Env) -> tuple[simcord.ChannelHandle, simcord.MemberActor, simcord.MemberActor]:
    env.backend.bot_user.name = "Spikar"
    guild = env.create_guild("Spikar demo")
    channel = guild.create_text_channel("battle")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    you, gm = (
        guild.add_member(env.create_user("You")),
        guild.add_member(env.create_user("GM"), roles=[managers]),
    )
    await gm.slash(channel, "battle start", title="The knight and the squire", pace="none")
    await you.slash(channel, "battle join", **_YOURS)
    for fighter in _THE_REST:
        await gm.slash(channel, "battle add", **fighter)
    await gm.slash(channel, "battle begin")
    for message in (*channel.history(viewer=you), *channel.history(viewer=gm)):
        if message.flags.ephemeral:
            env.backend.delete_message(channel.id, message.id)
    return channel, you, gm


async def _keep_fresh(env: simcord.Env, views: list[Preview], stop: asyncio.Event) -> None:
    """A view only notices what is done in it, and the simulated clock only moves when it is told to."""
    seen = len(env.http_requests)
    while not stop.is_set() and not all(map(simulator.is_closed, views)):
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if len(env.http_requests) == seen or simulator.is_busy(env):
            continue
        with suppress(simcord.SetupError):  # A click got in first. The next look tries again.
            await env.advance_time(max(0.0, time.time() - env.now().timestamp()))
            count = len(env.http_requests)
            for view in views:
                if not simulator.is_closed(view):
                    await view.refresh()
            seen = count
