"""How long a fight takes people who answer between other things, and how often their phones buzz.

Run from the project's root: python benchmarks/play_by_post.py. docs/balance.md gives the method.
"""

import argparse
import asyncio
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import discord
from matchups import ENCOUNTERS, encounter

from bot.battle.store import battles
from bot.client import create_bot
from bot.config import Config
from bot.demo.simulator import Simulation
from engine.fighter import Fighter
from engine.rules import STYLES

DELAYS = (10, 25, 45, 70)  # Minutes, as are all times here.
GM_DELAY = 25
TICK = 5
LONGEST = 7 * 24 * 60


@dataclass
class Person:
    """Somebody who reads only their DMs, and answers `delay` after they learn of one."""

    member: Any
    delay: int
    looks_at: int | None = None
    read: int = 0
    notified: int = 0
    before_first_card: int | None = None

    def notice(self, now: int, *, is_looking: bool) -> None:
        dms = self.member.user.dm_channel.history()
        for dm in dms[self.read :]:
            if self.before_first_card is None and parts(dm, "suggested"):
                self.before_first_card = self.notified
            loud = not dm.flags.suppress_notifications and not dm.flags.ephemeral
            self.notified += loud
            if self.looks_at is None and (loud or is_looking) and dm.components:
                self.looks_at = now + self.delay
        self.read = len(dms)

    async def answer(self, random: Random) -> None:
        """Pick any opponent, or tap a highlighted order, or else the first. A GM lets the losers yield."""
        user, self.looks_at = self.member.user, None
        for _ in range(2):  # A pick that is no longer legal brings a new menu at once.
            dm = user.dm_channel.history()[-1]
            for menu in parts(dm, "claim")[:1]:
                await user.select(dm, [random.choice(menu.options).value], custom_id=menu.custom_id)
        if orders := parts(dm, "suggested"):
            highlighted = [order for order in orders if order.style == discord.ButtonStyle.primary]
            await user.click(dm, custom_id=random.choice(highlighted or orders[:1]).custom_id)
        for dm in user.dm_channel.history():
            for button in parts(dm, "side_yields")[:1]:
                await user.click(dm, custom_id=button.custom_id)


def parts(message: Any, action: str) -> list[Any]:
    found = (part for row in message.components for part in row.children)
    return [part for part in found if (part.custom_id or "").startswith(f"sp:{action}:")]


def options(fighter: Fighter) -> dict[str, object]:
    gear = {"weapon": fighter.weapon.name, "armour": fighter.armour.name, "shield": fighter.shield}
    return {"name": fighter.name, "pool": fighter.pool, "tough": fighter.tough, **gear}


async def fight(database: Path, name: str, style: str, seed: int, *, gm_answers: bool) -> dict[str, float]:
    """Play one encounter from Begin to the end, at `day` pace with the foes on autopilot."""
    simulation, random = Simulation(settle_timeout=300), Random(f"{name} {seed}")
    bot = create_bot(Config(database=database), simulation.idle)
    async with simulation.running(bot) as env:
        bot.service.random = Random(random.random())
        guild = env.create_guild()
        channel, gm = guild.create_text_channel("battle"), guild.add_member(env.create_user("gm"))
        await gm.slash(channel, "battle start", style=style, pace="day")
        fighters, players = encounter(name, STYLES[style]).fighters, list[Person]()
        heroes = sum(fighter.side == "party" for fighter in fighters)
        delays = random.sample(DELAYS[-heroes:], heroes)  # A lone hero gets the slowest player.
        for fighter in fighters:
            if fighter.side == "party":
                players.append(Person(guild.add_member(env.create_user(f"p{len(players)}")), delays.pop()))
                await players[-1].member.slash(channel, "battle join", **options(fighter))
            else:
                await gm.slash(channel, "battle add", **options(fighter))
        await gm.slash(channel, "battle begin")
        people = [*players, *([Person(gm, GM_DELAY)] if gm_answers else [])]
        for now in range(0, LONGEST, TICK):
            for one in people:
                one.notice(now, is_looking=False)
            for one in [one for one in people if one.looks_at == now]:
                await one.answer(random)
                await env.advance_time(4)  # A DM may wait for the channel's posts.
                for each in people:
                    each.notice(now, is_looking=each is one)
            saved = await bot.service.store.read(lambda db: battles.last_begun_in(db, channel.id))
            assert saved
            if saved.snapshot.battle.winner:
                break
            await env.advance_time(TICK * 60)
        env.raise_errors()
        posts = [env.backend.get_message(channel.id, post.id) for post in channel.history()]
        pings = [user for post in posts for user in post.ping_user_ids]
    rounds = saved.snapshot.battle.round - 1
    return {
        "hours": now / 60,
        "rounds": rounds,
        "over_rounds": max(one.notified + pings.count(one.member.id) for one in players) - rounds,
        "before_first_card": max(one.before_first_card or 0 for one in players),
    }


def summed_up(fights: list[dict[str, float]]) -> dict[str, float]:
    return {
        "median_hours": round(median(one["hours"] for one in fights), 1),
        "longest_hours": round(max(one["hours"] for one in fights), 1),
        "median_rounds": median(one["rounds"] for one in fights),
        "most_over_rounds": max(one["over_rounds"] for one in fights),
        "most_before_first_card": max(one["before_first_card"] for one in fights),
    }


def measured(names: list[str], style: str, count: int, *, gm_answers: bool) -> dict[str, dict[str, float]]:
    def played(name: str, seed: int) -> dict[str, float]:
        with TemporaryDirectory() as folder:
            return asyncio.run(fight(Path(folder) / "spikar.db", name, style, seed, gm_answers=gm_answers))

    fights = {name: [played(name, seed) for seed in range(count)] for name in names}
    fights["all"] = [one for some in fights.values() for one in some]
    return {name: summed_up(some) for name, some in fights.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=5, help="for each encounter")
    parser.add_argument("--style", choices=STYLES, nargs="+", default=["daring", "classic"])
    parser.add_argument("--only", choices=ENCOUNTERS, nargs="+", default=ENCOUNTERS)
    parser.add_argument("--gm-answers", action="store_true", help="lets the losers of a decided fight yield")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    styles = {s: measured(args.only, s, args.battles, gm_answers=args.gm_answers) for s in args.style}
    if args.json:
        print(json.dumps(styles, indent=2))
    for style, rows in () if args.json else styles.items():
        print(f"| {style} | {' | '.join(rows['all'])} |")
        for name, row in rows.items():
            print(f"| {name} | {' | '.join(map(str, row.values()))} |")
