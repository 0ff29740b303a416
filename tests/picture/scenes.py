"""Battles to draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.battle import Battle, Pair
from engine.fighter import Fighter, Side
from engine.gear import WEAPONS
from engine.rules import Rules
from engine.steps import numbered

AWKWARD_NAMES = (
    "Åsa Öfverström-Ängelholmsdotter",
    "W" * 32,
    "🐺",
    "🐉 Draken 🐉",
    "宮本武蔵",
    "Z" + "\u0301\u0316\u0489" * 9 + "algo",
    "Ярослав **Мудрый** @everyone",
    "صلاح الدين",
)


def fighter(name: str, side: Side, weapon: str, **more: Any) -> Fighter:
    return Fighter(name, side, 5, WEAPONS[weapon], **more)


def battle_of(fighters: Sequence[Fighter], *pairs: Pair) -> Battle:
    return Battle(Rules(), {f.number: f for f in numbered(fighters)}, pairs)


def duel(distance: int | None = 4, was: int | None = None, **ada: Any) -> Battle:
    """Ada's mace is best at 2, and the bandit's spear at 5."""
    fighters = [replace(fighter("Ada", "party", "mace"), **ada), fighter("Bandit", "foes", "spear")]
    return battle_of(fighters, Pair(1, 2, distance, was=was))


def varied(name: str, side: Side, n: int) -> Fighter:
    weapon = list(WEAPONS)[n * 4 % len(WEAPONS)]
    conditions = {3: ("prone",), 6: ("disarmed", "staggered")}.get(n % 11, ())
    return fighter(name, side, weapon, wounds=(0, 0, 1, 0, 2)[n % 5], conditions=conditions)


def one_against(count: int, names: Sequence[str] = ()) -> Battle:
    foes = [varied(names[n] if names else f"Bandit {n + 1}", "foes", n) for n in range(count)]
    pairs = (Pair(1, n + 2, n * 5 % 9, was=(n * 5 + n % 3) % 9) for n in range(count))
    return battle_of([fighter("Sigrid", "party", "poleaxe", wounds=1), *foes], *pairs)


def duels(count: int) -> Battle:
    party = [varied(f"Guard {n + 1}", "party", n + 2) for n in range(count)]
    foes = [varied(f"Skeleton warrior {n + 1}", "foes", 2 * n) for n in range(count)]
    pairs = (Pair(n + 1, count + n + 1, n * 4 % 9, was=(n * 4 + n % 3) % 9) for n in range(count))
    return battle_of([*party, *foes], *pairs)
