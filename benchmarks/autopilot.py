"""The autopilot's strength and speed. Run from the project's root: python benchmarks/autopilot.py"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

from matchups import both_seats, classic_duels, encounter

from bot.parsing.house_rules import with_rules
from engine import claiming, steps
from engine.battle import Battle
from engine.dice import random_dice
from engine.fighter import SIDES, Fighter, Side, other
from engine.gear import ARMOURS, WEAPONS
from engine.orders import PLAIN, Order, cost, round_pool, trimmed, weapon_in_use
from engine.round import resolve
from engine.rules import STYLES, Rules, Style
from engine.simulation import Matchup, Policy, Tally, plain, simulate
from engine.tactics import choose_order, offers
from engine.tactics.rolls import Rolls

MANOEUVRES = ("aim", "trip", "disarm", "grapple", "knock")
RULES = ("round=reach", "strikes=everyone", "long_step=false", "margin_damage=true", "defence=manoeuvres")
RULES += ("defence=hit", "partial=half", "spike_on=4")


def always(order: Order, battle: Battle, fighter: int, random: Random) -> Order:
    return trimmed(battle, fighter, order)


def closing(battle: Battle, number: int, random: Random) -> Order:
    """Spend what it takes to come within reach."""
    fighter = battle.fighters[number]
    gap = min(battle.distance(number, n) for n in battle.facing[number]) - weapon_in_use(fighter).reach
    return trimmed(battle, number, Order(move=max(0, min(gap, round_pool(fighter) - 1))))


FIXED: dict[str, Policy] = {
    "plain": plain,
    "always defend": partial(always, Order(defence=1)),
    "always close": closing,
    **{f"always {m}": partial(always, Order(manoeuvre=m, manoeuvre_dice=cost(m))) for m in MANOEUVRES},
}


def stranger(random: Random, name: str, side: Side, pools: range, spares: int) -> Fighter:
    weapon, *spare = random.sample(list(WEAPONS.values()), 1 + spares)
    armour = random.choice(list(ARMOURS.values()))
    return Fighter(name, side, random.choice(pools), weapon, armour, random.random() < 0.25, tuple(spare))


def share(duels: Sequence[Matchup], rival: Policy, battles: int) -> str:
    """The autopilot's mean share of wins, from both seats."""
    tallies = both_seats(duels, rival, battles)
    won, lost = (mean(t.share(pick(side)) for t, side in tallies) for pick in (str, other))
    return f"won {won:.1%}, lost {lost:.1%}, unfinished {mean(t.share('unfinished') for t, _ in tallies):.1%}"


def strength(battles: int) -> None:
    duels = classic_duels()
    for name, rival in FIXED.items():
        print(f"Five duels against {name}: {share(duels, rival, battles)}")
    for rule in RULES:
        ruled = [replace(duel, rules=with_rules(duel.rules, [rule])) for duel in duels]
        print(f"Five duels against plain, {rule}: {share(ruled, plain, battles // 2)}")
    for style in ("brisk", "reach"):
        styled = [replace(duel, rules=STYLES[style]) for duel in duels]
        print(f"Five duels against plain, {style}: {share(styled, plain, battles // 2)}")
    random = Random(1)
    pairs = (
        [stranger(random, side, side, range(3, 11), random.randrange(2)) for side in SIDES]
        for _ in range(100)
    )
    strangers = [Matchup(Rules(), steps.numbered(pair)) for pair in pairs]
    print(f"100 random duels against plain: {share(strangers, plain, battles // 40)}")
    tally = Tally()
    for seed, duel in enumerate(strangers):
        tally.add(simulate(duel, seed, range(battles // 40)))
    print(f"Against itself: {tally.share('unfinished'):.1%} unfinished, median {tally.rounds(50)} rounds")
    for m in MANOEUVRES:
        print(f"  {m}: {tally.chosen[m]} of {tally.orders} orders, worked {tally.worked[m]} times")


def forty(party: int, pools: range, spares: int) -> Battle:
    random = Random(1)
    fighters = (stranger(random, str(n), SIDES[n >= party], pools, spares) for n in range(40))
    battle = steps.begin(Rules(), steps.numbered(fighters))
    while battle.turn:
        battle = claiming.claim(
            battle, battle.free(battle.turn)[0].number, battle.free(other(battle.turn))[0].number
        )
    return battle


def cold(work: Callable[[], object]) -> float:
    """The best of five runs in milliseconds, each with the autopilot's caches emptied."""
    modules = [module for name, module in sys.modules.items() if name.startswith("engine.tactics")]
    times = []
    for _ in range(5):
        for thing in (thing for module in modules for thing in vars(module).values()):
            if hasattr(thing, "cache_clear"):
                thing.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def speed(name: str, battle: Battle) -> None:
    random = Random(1)
    orders = cold(lambda: [choose_order(battle, number, random) for number in battle.fighters])
    card = cold(lambda: offers(battle, 1))
    played = cold(lambda: resolve(battle, dict.fromkeys(battle.fighters, PLAIN), random_dice(random)))
    print(
        f"{name}: 40 orders {orders:.0f} ms, {orders / played:.0f} times resolving them; a card {card:.1f} ms"
    )


def in_play(style: Style) -> None:
    """The forum example, played as a bot would: the caches keep what earlier rounds and battles left."""
    spent = 0.0

    def timed(battle: Battle, number: int, random: Random, rolls: Rolls | None = None) -> Order:
        nonlocal spent
        start = time.process_time()
        order = choose_order(battle, number, random, rolls)
        spent += time.process_time() - start
        return order

    start = time.process_time()
    tally = simulate(replace(encounter("forum", STYLES[style]), party=timed, foes=timed), 0, range(30))
    ratio = spent / (time.process_time() - start - spent)
    print(f"Forum, {style}: six orders {6000 * spent / tally.orders:.1f} ms, {ratio:.0f} times the rest")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--battles", type=int, default=1000, help="for each seat, at least 40; 0 for speed only"
    )
    battles = parser.parse_args().battles
    speed("20 duels, pools 3-10", forty(20, range(3, 11), 0))
    speed("20 duels, pools 3-10, a spare each", forty(20, range(3, 11), 1))
    speed("20 duels, pools 15-20", forty(20, range(15, 21), 0))
    speed("20 duels, pools 15-20, five spares each", forty(20, range(15, 21), 5))
    speed("1 against 39, pools 3-10", forty(1, range(3, 11), 0))
    speed("1 against 39, pools 15-20", forty(1, range(15, 21), 0))
    for style in STYLES:
        in_play(style)
    if battles:
        strength(battles)
