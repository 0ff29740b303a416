"""Teamwork and balance under `brisk`. Run from the project's root: python benchmarks/brisk.py"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

from matchups import both_seats, duel, encounter

from engine.battle import Battle
from engine.fighter import other
from engine.gear import FARTHEST
from engine.orders import Order, round_pool, trimmed
from engine.rules import STYLES
from engine.simulation import POLICIES, simulate

BRISK = STYLES["brisk"]
RAISED = {"champion": 3, "guards": 2, "troll": 2}  # So that `solo` wins about half.
FOR_ALLIES = ("trip", "disarm", "grapple", "guard")
MIRRORS = [
    (4, "dagger", "none", False),
    (6, "longsword", "leather", False),
    (5, "spear", "mail", False),
    (6, "bow", "leather", False),
    (7, "longsword", "plate", True),
]
Habit = Callable[[int, dict[int, int]], Order]
"""An order from the round pool, and from a wish to keep everybody away."""
HABITS: dict[str, Habit] = {
    "Sets nothing aside": lambda pool, away: Order(),
    "All defence": lambda pool, away: Order(defence=pool),
    "All but one die on defence": lambda pool, away: Order(defence=pool - 1),
    "Half on defence": lambda pool, away: Order(defence=pool // 2),
    "One die on defence": lambda pool, away: Order(defence=1),
    "Backs away with every die": lambda pool, away: Order(move=pool, wish=away),
    "Backs away with two dice": lambda pool, away: Order(move=2, wish=away),
    "Steps away on every win": lambda pool, away: Order(wish=away),
    "Steps away, with two dice on defence": lambda pool, away: Order(defence=2, wish=away),
    "Backs away with half, defends with half": lambda pool, away: Order(
        pool // 2, defence=pool // 2, wish=away
    ),
    "Holds its best distance with two dice": lambda pool, away: Order(move=2),
    "Crowds in with one die": lambda pool, away: Order(move=1, wish=dict.fromkeys(away, 0)),
    "Always aims": lambda pool, away: Order(manoeuvre="aim"),
    "Always trips": lambda pool, away: Order(manoeuvre="trip"),
    "Always disarms": lambda pool, away: Order(manoeuvre="disarm"),
    "Always knocks": lambda pool, away: Order(manoeuvre="knock"),
}


def by_habit(habit: Habit, battle: Battle, number: int, random: Random) -> Order:
    away = dict.fromkeys(battle.facing[number], FARTHEST)
    return trimmed(battle, number, habit(round_pool(battle.fighters[number]), away))


def counting(given: Counter[str | None], battle: Battle, number: int, random: Random) -> Order:
    """The autopilot, with a count of its orders. One that guards counts as that alone."""
    order = POLICIES["auto"](battle, number, random)
    given["guard" if order.guard else order.manoeuvre] += 1
    return order


def teamwork(battles: int) -> None:
    for name, raised in RAISED.items():
        given: Counter[str | None] = Counter()
        alone, together = (
            simulate(replace(encounter(name, BRISK, raised), party=policy), 0, range(battles)).share("party")
            for policy in (POLICIES["solo"], partial(counting, given))
        )
        shares = " | ".join(f"{given[kind] / given.total():.1%}" for kind in FOR_ALLIES)
        print(f"| `{name}` | +{raised} | {alone:.1%} | {together:.1%} | {shares} |", flush=True)


def bows(battles: int) -> None:
    for pool, armour in (
        (5, "none"),
        (4, "leather"),
        (6, "leather"),
        (8, "leather"),
        (6, "mail"),
        (4, "plate"),
        (6, "plate"),
    ):
        seats = (("party", ("bow", "longsword")), ("foes", ("longsword", "bow")))
        won = [
            simulate(duel(BRISK, pool, arms, armour), 0, range(battles)).share(side) for side, arms in seats
        ]
        print(f"| {pool} | {armour} | {mean(won):.1%} |", flush=True)


def habits(battles: int) -> None:
    """Each habit's wins in each mirror duel, and the longest median of any seat."""
    for name, habit in HABITS.items():
        mirrors = [duel(BRISK, pool, [weapon] * 2, *armour) for pool, weapon, *armour in MIRRORS]
        played = [both_seats([mirror], partial(by_habit, habit), battles) for mirror in mirrors]
        wins = " | ".join(f"{mean(t.share(other(side)) for t, side in seats):.0%}" for seats in played)
        print(f"| {name} | {wins} | {max(t.rounds(50) for seats in played for t, _ in seats)} |", flush=True)


PARTS = {"teamwork": teamwork, "bows": bows, "habits": habits}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=500, help="for each policy or seat")
    parser.add_argument("--only", choices=PARTS)
    args = parser.parse_args()
    for part in [args.only] if args.only else PARTS:
        PARTS[part](args.battles)
