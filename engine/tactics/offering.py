"""The one-tap orders on a card."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from engine.battle import Battle
from engine.orders import Order, round_pool
from engine.tactics.advice import Kind, suggestions
from engine.tactics.prospects import Prospect, Rolls, prospect

Gain = Literal[
    "closer", "distance", "damage", "prone", "disarmed", "held", "knockout", "cover", "opponent", "weapon"
]


@dataclass(frozen=True)
class Offer:
    """`buys` is what the order gives besides its two chances, and `other` is whom it is aimed at."""

    kind: Kind
    order: Order
    prospect: Prospect
    buys: Gain | None = None
    other: int | None = None

    @property
    def to_hurt(self) -> Fraction:
        return self.prospect.hurts

    @property
    def to_be_hurt(self) -> Fraction:
        return self.prospect.is_hurt

    @property
    def chance(self) -> Fraction | None:
        """That what it buys comes about, where the dice decide that."""
        return self.prospect.fells if self.buys == "damage" else self.prospect.works


def offers(battle: Battle, fighter: int, rolls: Rolls | None = None) -> list[Offer]:
    return [Offer(s.kind, s.order, prospect(battle, fighter, s.order)) for s in suggestions(battle, fighter)]


def offered(battle: Battle, fighter: int, kind: str, rolls: Rolls | None = None) -> Order | None:
    return next((offer.order for offer in offers(battle, fighter, rolls) if offer.kind == kind), None)


def has_choice(battle: Battle, fighter: int, rolls: Rolls | None = None) -> bool:
    return round_pool(battle.fighters[fighter]) > 0
