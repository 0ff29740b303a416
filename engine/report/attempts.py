"""What else was tried in a round: flight, switches, morale checks, and deeds for the game master to judge."""

from dataclasses import dataclass
from typing import Literal

from engine.checks import Outcome

DeedFailure = Literal["not_beaten", "too_few_dice", "too_far", "shot", "no_strike"]
SwitchFailure = Literal["fell", "enemy_gone", "beaten"]
FlightFailure = Literal["fell", "reach", "too_close", "covered"]
"""`reach` is a weapon too long ever to flee from, and `covered` a ranged one whose wielder won the roll."""


@dataclass(frozen=True, slots=True)
class Flight:
    """An order to flee. `by` has the opponents who prevented it."""

    who: int
    failure: FlightFailure | None = None
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Switch:
    """An order to take on `whom`. `by` has the opponents who beat the fighter."""

    who: int
    whom: int
    failure: SwitchFailure | None = None
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Morale:
    """One fighter's morale check. `roll` is None if they had no dice, and so failed."""

    who: int
    roll: Outcome | None
    status: Literal["standing", "yielded", "fled"]


@dataclass(frozen=True, slots=True)
class Stunt:
    """An attempt at a `custom` manoeuvre.

    `margin` is negative if the roll was lost, and `through` is counted even if the target was out of reach.
    """

    target: int
    margin: int
    staked: int
    through: int
    failure: DeedFailure | None


@dataclass(frozen=True, slots=True)
class Deed:
    """What one fighter did that the game master must judge. Their order has the words for it."""

    busy: bool
    stunt: Stunt | None
    check: Outcome | None
