"""The requests that one round makes with the bot's own token, counted by the simulated Discord."""

import asyncio
import json
import sys
from dataclasses import asdict
from pathlib import Path

from load_battles import CLAIMS, FIGHTERS

from bot.client import create_bot
from bot.config import Config
from bot.demo.simulator import Simulation

_EXEMPT = ("/interactions/", "/webhooks/")  # Replies to interactions do not count against the 50 a second.


async def requests_per_round(database: Path) -> int:
    """The pairs start out of anybody's reach, so that nobody falls and everybody gets a new card."""
    simulation = Simulation(settle_timeout=60)
    async with simulation.running(create_bot(Config(database=database), simulation.idle)) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("battle")
        gm, *players = (guild.add_member(env.create_user(f"person{n}")) for n in range(5))
        await gm.slash(channel, "battle start")
        for owner, typed in zip([*players, gm, gm], FIGHTERS, strict=True):
            options = {name: value for name, value in asdict(typed).items() if value is not None}
            await owner.slash(channel, "battle add" if owner is gm else "battle join", **options)
        await gm.slash(channel, "battle rules", round="reach", opening_distance=8)
        await gm.slash(channel, "battle autopilot", on=False)
        await gm.slash(channel, "battle begin")
        for fighter, target in CLAIMS:
            await gm.slash(channel, "claim", fighter=fighter, target=target)

        before = len(env.http_requests)
        for player in players:
            await env.advance_time(60)
            await player.user.slash("order", busy=True)
        await env.advance_time(60)
        await gm.user.click(gm.user.dm_channel.history()[-1], label="Lock all")
        assert [len([m for m in p.user.dm_channel.history() if m.attachments]) for p in players] == [2] * 4
        return sum(not request.path.startswith(_EXEMPT) for request in env.http_requests[before:])


if __name__ == "__main__":
    print(json.dumps({"requests_per_round": asyncio.run(requests_per_round(Path(sys.argv[1])))}))
