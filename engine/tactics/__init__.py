"""The autopilot. It is given the public battle only, so it knows no more than a player does."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from engine.battle import Battle
from engine.claiming import legal_claims
from engine.orders import PLAIN, Order, trimmed

Kind = Literal[
    "close_in",
    "keep_away",
    "strike",
    "strike_hard",
    "defend",
    "trip",
    "disarm",
    "grapple",
    "knock",
    "draw",
    "hold",
]


@dataclass(frozen=True)
class Suggestion:
    kind: Kind
    order: Order
    to_hit: Fraction
    to_be_hit: Fraction


def choose_order(battle: Battle, fighter: int, random: Random) -> Order:
    return random.choice(suggestions(battle, fighter)).order


def choose_claim(battle: Battle, random: Random, among: Collection[int] = ()) -> tuple[int, int]:
    claims = legal_claims(battle)
    claims = [claim for claim in claims if claim[0] in among] or claims
    return random.choice([claim for claim in claims if not battle.facing[claim[0]]] or claims)


def suggestions(battle: Battle, fighter: int) -> list[Suggestion]:
    hard = trimmed(battle, fighter, Order(manoeuvre="aim", manoeuvre_dice=1))
    found = [Suggestion("strike", PLAIN, *chances(battle, fighter, PLAIN))]
    if hard != PLAIN:
        found.append(Suggestion("strike_hard", hard, *chances(battle, fighter, hard)))
    return found


def chances(battle: Battle, fighter: int, order: Order) -> tuple[Fraction, Fraction]:
    """A placeholder until the odds are in."""
    return Fraction(0), Fraction(0)
