"""What players saw in battles that they played from their cards."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.battle.actions.gm import tools
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.one_tap import one_taps
from bot.i18n.words import words
from engine.dice import random_dice
from engine.orders import PLAIN, Order
from engine.round import finish, resolve
from engine.rules import STYLES, Rules
from tests.battle.table import laid, text
from tests.world import FORUM_FOES, FORUM_PARTY

_ARCHER = {"pool": 5, "weapon": "bow", "armour": "leather", "spare": "dagger"}
_BANDITS = {
    "Bandit": {"pool": 3, "weapon": "handaxe", "armour": "leather", "count": 3},
    "Chief": {"pool": 5, "weapon": "longsword", "armour": "mail", "shield": True},
}
_ENCOUNTERS = [
    (FORUM_PARTY, FORUM_FOES),
    (FORUM_PARTY | {"Hunter": _ARCHER}, _BANDITS),
    ({"Warrior": FORUM_PARTY["Warrior"]}, {"Goblin": {"pool": 3, "weapon": "club", "count": 5}}),
]
_MOST_ROUNDS = 6


@cache
def views():
    """Each player's view whenever they were asked for an order, in every style and encounter."""
    with ThreadPoolExecutor(1) as thread:  # The test that asks may have a running loop of its own.
        return thread.submit(asyncio.run, _all_views()).result()


async def _all_views():
    found = []
    for style in STYLES.values():
        rules = {f.name: getattr(style, f.name) for f in fields(Rules) if getattr(style, f.name) != f.default}
        for party, foes in _ENCOUNTERS:
            with TemporaryDirectory() as folder:
                async with laid(Path(folder) / "cards.db") as table:
                    await table.begun(party, foes, autopilot=True, **rules)
                    found += await _play(table, Random(len(found)))
    return found


async def _play(table, random):
    seen, players = [], (table.ada, table.bo, table.cy, table.di)
    while (snapshot := await table.snapshot()).under_way and snapshot.battle.round <= _MOST_ROUNDS:
        if snapshot.phase == "claiming" or not snapshot.awaited():
            await table.act(table.gm, tools.resolve_now)
            continue
        who = players[snapshot.awaited()[0].number - 1]
        seen.append(view := await table.view(who))
        tap = random.choice(one_taps(c := on_card(view)))
        await table.tap(who, *c.at[1:], tap.kind)
    return seen


def on_card(view):
    return OnCard(words(), view, view.mine[0])


def lines(post):
    """As they are read: without markup, and with a moment as Discord writes it."""
    shown = re.sub(r"\[(.*?)\]\(<.*?>\)", r"\1", text(post))
    shown = re.sub(r"<t:\d+:t> \(<t:\d+:R>\)", "14:00 (in 2 hours)", shown)
    return re.sub(r"^-# |\*", "", shown, flags=re.MULTILINE).splitlines()


def rounds(c, order, count, theirs=None):
    """The order, played so many times. Opponents go for the fighter, unless `theirs` differs."""
    me, dice = c.fighter.number, random_dice(Random(count))
    given = {f.number: Order(target=me) if f in c.opponents else PLAIN for f in c.battle.standing()}
    given |= {**(theirs or {}), me: order}
    return [
        finish(c.battle, given, c.rolls, dice) if c.rolls else resolve(c.battle, given, dice)
        for _ in range(count)
    ]
