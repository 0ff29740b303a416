"""A fighter, as they stand between rounds."""

from dataclasses import dataclass
from typing import Literal

from engine.gear import NO_ARMOUR, Armour, Weapon

Side = Literal["party", "foes"]
Status = Literal["standing", "out", "fled", "yielded"]
Condition = Literal["disarmed", "prone", "staggered"]
"""These last one round, unless they are `lasting`. Being held belongs to a pair: see `Battle.conditions`."""
Temper = Literal["reckless", "wary", "brutish", "cunning"]
"""How the autopilot plays a fighter. It changes no rule."""

SIDES: tuple[Side, Side] = ("party", "foes")
OUT_AT_WOUNDS = 3
TOUGHEST = 5


def other(side: Side) -> Side:
    """The opposing side."""
    return "foes" if side == "party" else "party"


@dataclass(frozen=True, slots=True)
class Fighter:
    """One combatant. `number` is permanent within a battle, and 0 until the fighter is in one."""

    name: str
    side: Side
    pool: int
    weapon: Weapon
    armour: Armour = NO_ARMOUR
    shield: bool = False
    spare: tuple[Weapon, ...] = ()
    wounds: int = 0
    status: Status = "standing"
    conditions: tuple[Condition, ...] = ()
    number: int = 0
    tough: int = 0
    sweep: bool = False
    fearless: bool = False
    hero: bool | None = None  # None means that the party are heroes, and the foes are not.
    temper: Temper | None = None

    @property
    def is_hero(self) -> bool:
        """Whether this is a player's own fighter, and not one of the game master's."""
        return self.side == "party" if self.hero is None else self.hero

    @property
    def standing(self) -> bool:
        return self.status == "standing"
