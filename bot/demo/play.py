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

_Channels = dict[str, simcord.ChannelHandle]
_Members = dict[str, simcord.MemberActor]

_VISITORS_FIGHTER = {"name": "Warrior", "pool": 6, "weapon": "greatsword", "armour": "mail"}
_THE_REST: list[dict[str, Any]] = [
    {"name": "Hunter", "pool": 5, "weapon": "spear", "armour": "leather", "side": "party", "hero": True},
    {"name": "Priest", "pool": 4, "weapon": "mace", "shield": True, "side": "party"},
    {"name": "Thief", "pool": 4, "weapon": "dagger", "armour": "studded", "side": "party"},
    {"name": "Knight", "pool": 7, "weapon": "poleaxe", "armour": "plate", "temper": "reckless"},
    {"name": "Squire", "pool": 5, "weapon": "spear", "armour": "mail", "temper": "wary"},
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
        panes = Panes(env, stack, page.origin)
        _connect(page, panes, *await _set_up(env))
        print(f"Play at {page.origin}/ and stop with Ctrl-C.", flush=True)
        await _keep_time(env, panes, stop)


async def _set_up(env: simcord.Env) -> tuple[_Channels, _Members]:
    """Make a server with the battle begun, and a free channel. Everybody may manage it."""
    env.backend.bot_user.name = "Spikar"
    guild = env.create_guild("Spikar demo")
    channels = {name: guild.create_text_channel(name) for name in ("battle", "tavern")}
    managers = guild.create_role(
        "Managers", permissions=discord.Permissions(manage_guild=True, manage_channels=True)
    )
    members = {
        name: guild.add_member(env.create_user(name), roles=[managers]) for name in ("Ada", "Bo", "GM")
    }
    channel, gm = channels["battle"], members["GM"]
    await gm.slash(channel, "battle start", title="The knight and the squire", pace="none", style="daring")
    await members["Ada"].slash(channel, "battle join", **_VISITORS_FIGHTER)
    for fighter in _THE_REST:
        await gm.slash(channel, "battle add", **fighter)
    await gm.slash(channel, "battle begin")
    for member in members.values():
        for message in channel.history(viewer=member):
            if message.flags.ephemeral:
                env.backend.delete_message(channel.id, message.id)
    return channels, members


def _connect(page: FrontPage, panes: Panes, channels: _Channels, members: _Members) -> None:
    """Give the page its seats. Bo is handed a fighter only once that seat is taken, so one can play alone."""
    places = {seat: channels | {"dms": member.user.dm_channel} for seat, member in members.items()}
    to_hand_over = {"Bo": "Hunter"}

    async def pane(seat: str, place: str) -> str:
        return await panes.address(
            places[seat][place], members[seat].user if place == "dms" else members[seat]
        )

    async def sit(seat: str) -> None:
        if fighter := to_hand_over.pop(seat, None):
            async with panes.turn:
                await members["GM"].slash(
                    channels["battle"], "gm hand", fighter=fighter, player=members[seat]
                )
                await members[seat].slash(channels["battle"], "battle autopilot", on=False)

    page.seats = {seat: {name: str(place.id) for name, place in own.items()} for seat, own in places.items()}
    page.pane, page.sit = pane, sit


async def _keep_time(env: simcord.Env, panes: Panes, stop: asyncio.Event) -> None:
    """Keep the simulated clock up with the real one, and refresh the views when the bot has posted."""
    seen = len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        async with panes.turn:
            await env.advance_time(max(0.0, time.time() - env.now().timestamp()))
            if seen != (seen := len(env.http_requests)):
                for view in panes.views.values():
                    await view.refresh()
