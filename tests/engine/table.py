"""Setting up a position, and playing a round in it with chosen dice."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.battle import Battle
from engine.dice import Faces, Purpose
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS
from engine.illegal import Illegal, Reason
from engine.orders import PLAIN, Order
from engine.report import Report
from engine.round import resolve
from engine.rules import Rules
from engine.steps import begin, numbered

ADA, BANDIT, CUTPURSE = 1, 2, 3


def ally(weapon: str = "mace", armour: str = "none", **more: Any) -> Fighter:
    return replace(Fighter("", "party", 6, WEAPONS[weapon], ARMOURS[armour]), **more)


def foe(weapon: str = "mace", armour: str = "none", **more: Any) -> Fighter:
    return ally(weapon, armour, side="foes", **more)


def named(*fighters: Fighter, first: int = 1) -> list[Fighter]:
    return [replace(fighter, name=f"F{fighter.number}") for fighter in numbered(fighters, first)]


def position(*fighters: Fighter, at: int | None = None, **rules: Any) -> Battle:
    """Fighters are numbered from 1, and `at` is the distance at which pairs open."""
    return begin(Rules(opening_distance=at, **rules), named(*fighters))


def crowd(party: int, foes: int) -> Battle:
    """The party has the lower numbers."""
    return position(*[ally()] * party, *[foe()] * foes)


def holding(battle: Battle, held: int) -> Battle:
    """The first pair is in a hold."""
    return replace(battle, pairs=(replace(battle.pairs[0], held=held), *battle.pairs[1:]))


def play(
    battle: Battle,
    orders: Mapping[int, Order] | None = None,
    spikes: Mapping[int, int] | None = None,
    damage: int = 1,
) -> Report:
    """Unless told otherwise, orders are plain and nobody rolls a spike. Every damage die shows `damage`."""

    def dice(fighter: int, purpose: Purpose, count: int) -> Faces:
        if purpose == "damage":
            return (damage,) * count
        hits = (spikes or {}).get(fighter, 0) if purpose == "roll" else 0
        assert hits <= count
        return (6,) * hits + (2,) * (count - hits)

    return resolve(battle, {f.number: (orders or {}).get(f.number, PLAIN) for f in battle.standing()}, dice)


def refusal(action: Callable[..., object], *arguments: object) -> Reason | None:
    try:
        action(*arguments)
    except Illegal as illegal:
        return illegal.reason
    return None
