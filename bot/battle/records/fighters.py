"""A record's fighters and their gear, as JSON has them and as the engine does."""

# ruff: noqa: RUF012  (pydantic copies a default for each part)

from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field, field_validator

from bot.battle.records.parts import Count, Distance, Name, Number, Part, Pool, Spares, Tough, read_part
from bot.characters.state.armoury import Armoury
from bot.i18n.phrase import Refused
from bot.parsing import values
from engine.corrections import TRAITS
from engine.fighter import Fighter, Side
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

_ARMOURY = Armoury()


class WeaponPart(Part):
    name: Name
    optimal: Annotated[list[Distance], Field(min_length=1)]
    reach: Distance | None = None
    damage: Annotated[int, Field(ge=0, le=100)]
    balance: Annotated[int, Field(ge=-100, le=100)] = 0
    natural: bool = False
    ranged: bool = False


class ArmourPart(Part):
    name: Name
    value: Annotated[int, Field(ge=0, le=100)]


class FighterPart(Part):
    name: Name
    side: Side
    pool: Pool
    weapon: str | dict[str, Any]
    spare: Spares = []
    armour: str | dict[str, Any] = "none"
    shield: bool = False
    wounds: Count = 0
    number: Number | None = None
    tough: Tough = 0
    sweep: bool = False
    fearless: bool = False
    hero: bool | None = None

    @field_validator("side", mode="before")
    @classmethod
    def _any_spelling(cls, side: object) -> object:
        return values.side(side) if isinstance(side, str) else side

    def fighter(self, next_number: int) -> Fighter:
        """With `next_number`, unless the record gives one."""
        gear = (weapon(self.weapon), armour(self.armour), self.shield, tuple(map(weapon, self.spare)))
        number, traits = self.number or next_number, self.model_dump(include=set(TRAITS))
        return Fighter(self.name, self.side, self.pool, *gear, self.wounds, number=number, **traits)


def weapon(data: str | dict[str, Any]) -> Weapon:
    """One of the game's by name, or one described in full."""
    if isinstance(data, str):
        return _ARMOURY.weapon(data)
    part = read_part(WeaponPart, data)
    shortest, longest = min(part.optimal), max(part.optimal)
    if part.reach is not None and part.reach < longest:
        raise Refused("The reach of {name} is shorter than its optimal distance.", name=part.name)
    figures = (shortest, longest), part.reach or longest, part.damage, part.balance
    return Weapon(part.name, *figures, part.natural, part.ranged)


def armour(data: str | dict[str, Any]) -> Armour:
    """One of the game's by name, or one described in full."""
    if isinstance(data, str):
        return _ARMOURY.armour(data)
    part = read_part(ArmourPart, data)
    return Armour(part.name, part.value)


def gear_json(gear: Weapon | Armour) -> str | dict[str, Any]:
    """The game's own gear by name, and other gear in full."""
    return gear.name if gear in (WEAPONS.get(gear.name), ARMOURS.get(gear.name)) else asdict(gear)
