"""Battles for the autopilot to judge."""

from dataclasses import replace
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from bot.battle.records.record import parse_record
from engine import steps
from engine.battle import Allotment, Battle, Pair
from engine.dice import random_dice
from engine.fighter import SIDES, Fighter, other
from engine.gear import ARMOURS, FARTHEST, WEAPONS, Weapon
from engine.round import first_rolls
from engine.rules import RULE_VALUES, Rules

CASES = Path(__file__).parents[1] / "cases"
DUELS = [parse_record(path.read_bytes()).opening() for path in sorted((CASES / "duels").glob("*.json"))]
HABITS = [Allotment(), Allotment(2, "knock", 3), Allotment(0, "aim", 1, 1), Allotment(guard=2)]

distances = st.integers(0, FARTHEST)
conditions = st.lists(st.sampled_from(["disarmed", "prone", "staggered"]), unique=True, max_size=2)


def seldom(value, otherwise):
    return st.sampled_from([otherwise] * 3 + [value])


@st.composite
def house_rules(draw):
    rules = Rules(**{name: draw(st.sampled_from(values)) for name, values in RULE_VALUES.items()})
    return rules if rules.round == "reach" else replace(rules, choose="before")


@st.composite
def own_weapons(draw):
    shortest, longest, reach = sorted(draw(distances) for _ in range(3))
    figures = draw(st.integers(0, 6)), draw(st.integers(-2, 0))
    kind = {"natural": draw(seldom(True, False)), "ranged": draw(st.booleans())}
    return Weapon("flail", (shortest, longest), reach, *figures, **kind)


weapons = st.sampled_from(list(WEAPONS.values())) | own_weapons()


@st.composite
def fighters(draw, name, side, pools):
    return Fighter(
        name,
        side,
        draw(pools),
        draw(weapons),
        draw(st.sampled_from(list(ARMOURS.values()))),
        shield=draw(st.booleans()),
        spare=tuple(draw(st.lists(weapons, max_size=3))),
        wounds=draw(st.sampled_from([0, 0, 0, 1, 2])),
        conditions=tuple(sorted(draw(st.just([]) | conditions))),
        tough=draw(seldom(2, 0)),
        sweep=draw(seldom(True, False)),
    )


@st.composite
def skirmishes(draw, pools, most_opponents=4):
    """Fighter 1 against one or several, in any state and any round, and perhaps a duel beside them."""
    lone, several = draw(st.sampled_from(SIDES)), draw(st.integers(1, most_opponents))
    beside = several < most_opponents and draw(st.booleans())
    sides = [lone, *[other(lone)] * several, *SIDES * beside]
    everybody = steps.numbered(draw(fighters(f"F{n}", side, pools)) for n, side in enumerate(sides))
    facing = [(1, n + 2) if lone == "party" else (n + 2, 1) for n in range(several)]
    facing += [(several + 2, several + 3)] * beside
    pairs = (
        Pair(*pair, draw(distances), draw(st.sampled_from([None] * 6 + [*pair])), was=draw(distances))
        for pair in facing
    )
    numbered = {each.number: each for each in everybody}
    return Battle(draw(house_rules()), numbered, tuple(pairs), round=draw(st.integers(1, 7)))


def shown(battle, seed=1):
    """The rolls that everybody sees before giving their orders, under rules that show them."""
    return first_rolls(battle, random_dice(Random(seed))) if battle.rules.rolls_first else None


def arranged(rules, *pairs, round_number=2):
    """A battle under way, from each pair's party fighter, foe and distance. Numbers follow first mention."""
    named = {each.name: each for pair in pairs for each in pair[:2]}
    numbers = {name: number for number, name in enumerate(named, 1)}
    facing = (Pair(numbers[one.name], numbers[two.name], at, was=at) for one, two, at in pairs)
    return Battle(rules, {f.number: f for f in steps.numbered(named.values())}, tuple(facing), round_number)


def fighter(name, side, pool, weapon, armour="none", **rest):
    return Fighter(name, side, pool, WEAPONS[weapon], ARMOURS[armour], **rest)


def opening(*fighters, **rules):
    return steps.begin(Rules(**rules), steps.numbered(fighters))
