"""Battles for the autopilot to judge."""

from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from bot.battle.records.record import read_record
from engine import steps
from engine.fighter import SIDES, Fighter, other
from engine.gear import ARMOURS, FARTHEST, WEAPONS, Weapon
from engine.rules import RULE_VALUES, Rules

CASES = Path(__file__).parents[1] / "cases"
DUELS = [read_record(path.read_bytes()).opening() for path in sorted((CASES / "duels").glob("*.json"))]

distances = st.integers(0, FARTHEST)
house_rules = st.builds(Rules, **{name: st.sampled_from(values) for name, values in RULE_VALUES.items()})
conditions = st.lists(st.sampled_from(["disarmed", "prone", "staggered"]), unique=True, max_size=2)


@st.composite
def own_weapons(draw):
    shortest, longest, reach = sorted(draw(distances) for _ in range(3))
    return Weapon("flail", (shortest, longest), reach, draw(st.integers(0, 6)), draw(st.integers(-2, 0)))


weapons = st.sampled_from(list(WEAPONS.values())) | own_weapons()


@st.composite
def skirmishes(draw, pools, most_opponents=4):
    """Fighter 1 against one or several, in any state."""
    lone = draw(st.sampled_from(SIDES))
    fighters = [
        Fighter(
            f"F{index}",
            other(lone) if index else lone,
            draw(pools),
            draw(weapons),
            draw(st.sampled_from(list(ARMOURS.values()))),
            shield=draw(st.booleans()),
            spare=tuple(draw(st.lists(weapons, max_size=3))),
            wounds=draw(st.sampled_from([0, 0, 0, 1, 2])),
            conditions=tuple(sorted(draw(st.just([]) | conditions))),
        )
        for index in range(1 + draw(st.integers(1, most_opponents)))
    ]
    battle = steps.begin(draw(house_rules), steps.numbered(fighters))
    pairs = (
        replace(
            pair, distance=draw(distances), held=draw(st.sampled_from([None] * 4 + [pair.party, pair.foe]))
        )
        for pair in battle.pairs
    )
    return replace(battle, pairs=tuple(pairs))


def fighter(name, side, pool, weapon, armour="none", **rest):
    return Fighter(name, side, pool, WEAPONS[weapon], ARMOURS[armour], **rest)


def opening(*fighters, **rules):
    return steps.begin(Rules(**rules), steps.numbered(fighters))
