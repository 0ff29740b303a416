"""What happened in a round: every die and modifier, kept as data and worded later."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.battle import Battle
from engine.dice import Faces
from engine.orders import Manoeuvre, Order

Harm = Literal["nothing", "wound", "out"]
DamageSource = Literal["weapon", "aim", "margin", "armour", "held", "defence", "distance"]


@dataclass(frozen=True, slots=True)
class Roll:
    faces: Faces
    spikes: int
    fumble: bool
    cramped: bool


@dataclass(frozen=True, slots=True)
class Exchange:
    """One pair's round: the distance at the start, after movement and after the winner's step."""

    party: int
    foe: int
    start: int
    moved: int
    stepped: int
    winner: int | None
    margin: int
    held: int | None  # Who is still held after the roll.
    broke_free: bool


@dataclass(frozen=True, slots=True)
class Blow:
    """A strike before its damage is rolled."""

    manoeuvre: Manoeuvre | None
    through: int  # Manoeuvre dice that the defence did not cancel.
    works: bool
    staggers: bool
    parried: bool
    sources: Mapping[DamageSource, int]

    @property
    def damage_dice(self) -> int:
        return sum(self.sources.values())


@dataclass(frozen=True, slots=True)
class Strike:
    striker: int
    target: int
    beaten: bool
    blow: Blow
    faces: Faces
    kept: int | None  # None after a parry.
    harm: Harm


@dataclass(frozen=True, slots=True)
class Report:
    """`after` is the battle right after the round, before any new pairing."""

    orders: Mapping[int, Order]
    rolls: Mapping[int, Roll]
    exchanges: tuple[Exchange, ...]
    strikes: tuple[Strike, ...]
    after: Battle
