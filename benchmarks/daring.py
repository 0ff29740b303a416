"""Whether guessing right wins under `daring`. Run from the project's root: python benchmarks/daring.py"""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from random import Random
from statistics import mean

from brisk import HABITS, by_habit
from matchups import ENCOUNTERS, encounter, mirror

from engine.battle import Battle
from engine.fighter import Temper
from engine.orders import PLAIN, Order, round_pool, trimmed, weapon_in_use, wished
from engine.rules import STYLES
from engine.simulation import Matchup, Policy, simulate
from engine.tactics import choose_order
from engine.tactics.judgement import Judgement
from engine.tactics.plans import Plan
from engine.tactics.position import Option, Position, bearings

DARING = STYLES["daring"]
MIRRORS = {
    "swords": mirror(DARING, 5, "longsword", "leather", shield=False),
    "shields": mirror(DARING, 5, "mace", "mail", shield=True),
    "daggers": mirror(DARING, 4, "dagger", "none", shield=False),
    "plate": mirror(DARING, 7, "longsword", "plate", shield=True),
}
PLAYER, FOE = 1, 2
AIM, DEFEND = Order(manoeuvre="aim", manoeuvre_dice=1), Order(defence=1)
TEMPERS: dict[Temper, tuple[Order, Order]] = {
    "reckless": (AIM, DEFEND),
    "wary": (DEFEND, PLAIN),
    "brutish": (PLAIN, AIM),
}
"""What each temper mostly does, and the button that answers it."""
MORE_HABITS = {
    "Aims with two dice": replace(AIM, manoeuvre_dice=2),
    "Aims and defends": replace(AIM, defence=1),
}

Rows = Iterator[tuple[str, dict[str, float]]]


def tapping(orders: list[Order], battle: Battle, number: int, random: Random) -> Order:
    """One of these orders at random, with movement if the winner's step would not reach."""
    fighter = battle.fighters[number]
    gap = battle.distance(PLAYER, FOE) - weapon_in_use(fighter).reach - 1
    order = replace(random.choice(orders), move=max(0, min(gap, round_pool(fighter) - 1)))
    order = trimmed(battle, number, order)
    return order if order.set_aside < round_pool(fighter) else Order(move=order.move)


@cache
def best_option(position: Position, plan: Plan) -> Option:
    return next(iter(Judgement(position, plan).ranked()))


def answering(expected: Order, battle: Battle, number: int, random: Random) -> Order:
    """The order that the autopilot rates best against this order of the foe's."""
    found, order = bearings(battle, number), trimmed(battle, FOE, expected)
    wish = wished(battle.fighters[FOE], order, number)
    plan = Plan(wish, order.move, order.manoeuvre, order.manoeuvre_dice, order.defence)
    return found.order(best_option(found.position, plan))


def score(duel: Matchup, player: Policy, battles: int, temper: Temper | None = None) -> float:
    """The player's share of wins. A draw counts as half, so that equals score 0.5."""
    fighters = duel.fighters[0], replace(duel.fighters[1], temper=temper)
    tally = simulate(replace(duel, fighters=fighters, party=player), 0, range(battles))
    return (1 + tally.share("party") - tally.share("foes")) / 2


class Peeking:
    """Plays both sides of a duel. The player, who is asked first, sees the order that the foe then gives."""

    def __init__(self) -> None:
        self.seen = PLAIN

    def __call__(self, battle: Battle, number: int, random: Random) -> Order:
        if number == FOE:
            return self.seen
        self.seen = choose_order(battle, FOE, random)
        return answering(self.seen, battle, number, random)


def counting(given: Counter[str], battle: Battle, number: int, random: Random) -> Order:
    """The autopilot, with a count of its orders. One with both a manoeuvre and defence counts for each."""
    order = choose_order(battle, number, random)
    given.update(
        all=1, nothing=not order.set_aside, manoeuvre=bool(order.manoeuvre), defence=order.defence > 0
    )
    return order


def mirrors(battles: int) -> Rows:
    """What seeing the autopilot's order gains, and the shares of its orders against itself."""
    for name, duel in MIRRORS.items():
        given, peeking = Counter[str](), Peeking()
        score(duel, partial(counting, given), battles)
        shares = {use: given[use] / given["all"] for use in ("nothing", "manoeuvre", "defence")}
        yield name, {"peek_gain": score(replace(duel, foes=peeking), peeking, battles) - 0.5, **shares}


def encounters(battles: int) -> Rows:
    """The autopilot against itself."""
    for name in ENCOUNTERS:
        tally = simulate(encounter(name, DARING), 0, range(battles))
        yield name, {"median": tally.rounds(50), "early_fall": tally.early_fall, "won": tally.share("party")}


def tempers(battles: int) -> Rows:
    """What a player gains over random taps, by each round's best answer and by one button throughout."""
    for temper, (usual, button) in TEMPERS.items():
        players = (
            partial(tapping, [PLAIN, AIM, DEFEND]),
            partial(answering, usual),
            partial(tapping, [button]),
        )
        at_random, best, fixed = (
            mean(score(duel, player, battles, temper) for duel in MIRRORS.values()) for player in players
        )
        yield temper, {"random": at_random, "answer_gain": best - at_random, "button_gain": fixed - at_random}


def habits(battles: int) -> Rows:
    """The score of an order that is repeated every round against a `cunning` mirror."""
    players = {name: partial(by_habit, habit) for name, habit in HABITS.items()}
    players |= {name: partial(tapping, [order]) for name, order in MORE_HABITS.items()}
    for name, player in players.items():
        yield name, {arms: score(duel, player, battles, "cunning") for arms, duel in MIRRORS.items()}


PARTS: dict[str, Callable[[int], Rows]] = {
    part.__name__: part for part in (mirrors, encounters, tempers, habits)
}


def measured(part: str, battles: int) -> dict[str, dict[str, float]]:
    rows = dict(PARTS[part](battles))
    columns = next(iter(rows.values()))
    return rows | {"mean": {column: mean(row[column] for row in rows.values()) for column in columns}}


def show(part: str, rows: dict[str, dict[str, float]]) -> None:
    print(f"| {part} | {' | '.join(rows['mean'])} |")
    for name, row in rows.items():
        cells = (f"{value:.1f}" if column == "median" else f"{value:.1%}" for column, value in row.items())
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=500, help="for each duel or encounter")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    parts = [args.only] if args.only else list(PARTS)
    if args.json:
        print(json.dumps({part: measured(part, args.battles) for part in parts}, indent=2))
    else:
        for part in parts:
            show(part, measured(part, args.battles))
