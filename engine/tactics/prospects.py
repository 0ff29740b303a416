"""What a card says of an order: its exact chances, if the fighter's opponents go for them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from engine.battle import Battle
from engine.orders import Order
from engine.report import Roll
from engine.tactics.odds import chances

Rolls = Mapping[int, Roll]
FLEE = Order(flee=True)


@dataclass(frozen=True)
class Prospect:
    """`works` is for a trick, a flight or a switch. `ally_hurt` is for a guard: without it, and with it."""

    hurts: Fraction
    is_hurt: Fraction
    fells: Fraction = Fraction()
    works: Fraction | None = None
    ally_hurt: tuple[Fraction, Fraction] | None = None


def prospect(battle: Battle, fighter: int, order: Order, rolls: Rolls | None = None) -> Prospect:
    return Prospect(*chances(battle, fighter, order, harm=True))


def flight_chance(
    battle: Battle, fighter: int, order: Order = FLEE, *, rolls: Rolls | None = None
) -> Fraction:
    return prospect(battle, fighter, order, rolls).works or Fraction()


def flight(battle: Battle, fighter: int, rolls: Rolls | None = None) -> tuple[Order, Fraction] | None:
    return FLEE, flight_chance(battle, fighter, rolls=rolls)
