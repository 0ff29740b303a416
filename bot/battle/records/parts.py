"""The parts of a fight record as pydantic models: fighters, gear, orders, corrections and rulings."""

from dataclasses import asdict
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, Strict, ValidationError, field_validator, model_validator

from bot.battle.records import limits
from bot.battle.state.named_order import NamedOrder
from bot.characters.state.armoury import Armoury
from bot.i18n.phrase import Refused
from bot.parsing import names, values
from engine.corrections import TRAITS
from engine.fighter import TOUGHEST, Condition, Fighter, Side, Status, Temper
from engine.gear import ARMOURS, FARTHEST, WEAPONS, Armour, Weapon
from engine.rulings import Effect

Distance = Annotated[int, Field(ge=0, le=FARTHEST)]
Face = Annotated[int, Field(ge=1, le=6)]
Name = Annotated[str, Field(min_length=1, max_length=limits.LONGEST_NAME)]
Pool = Annotated[int, Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0, le=limits.MOST_DICE)]
Number = Annotated[int, Field(ge=1, le=1_000_000)]
Tough = Annotated[int, Field(ge=0, le=TOUGHEST)]
Spares = Annotated[list[str | dict[str, Any]], Field(max_length=limits.MOST_SPARES)]
P = TypeVar("P", bound="Part")

_MISSPELT = 0.8


class Part(BaseModel):
    """A part of a record. Unknown keys, from later versions, are ignored unless they look misspelt."""

    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spelt_right(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        for key in data.keys() - cls.model_fields.keys():
            if (near := _nearest_key(cls, key)) and near not in data:
                raise Refused("There is no key “{key}”. Did you mean {near}?", key=key, near=near)
        return {key: value for key, value in data.items() if value is not None}


@lru_cache(maxsize=limits.MOST_KEYS * 10)  # Matching is slow, and a record may repeat a key in every step.
def _nearest_key(part: type[Part], key: str) -> str | None:
    return names.nearest(key, part.model_fields, _MISSPELT)


def parse_part(part: type[P], data: object) -> P:
    """Validate one part, and refuse it by its first fault."""
    try:
        return part.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or part.__name__.removesuffix("Part").lower()
        raise Refused("Wrong value at {where}: {cause}.", where=where, cause=first["msg"]) from None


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
    temper: Temper | None = None

    @field_validator("side", mode="before")
    @classmethod
    def _any_spelling(cls, side: object) -> object:
        return values.side(side) if isinstance(side, str) else side

    def fighter(self, next_number: int) -> Fighter:
        """Make the engine's fighter, numbered `next_number` unless the record gives a number."""
        gear = (weapon(self.weapon), armour(self.armour), self.shield, tuple(map(weapon, self.spare)))
        number, traits = self.number or next_number, self.model_dump(include=set(TRAITS))
        return Fighter(self.name, self.side, self.pool, *gear, self.wounds, number=number, **traits)


def weapon(data: str | dict[str, Any]) -> Weapon:
    """Make a weapon from the name of a standard one, or from a full description."""
    if isinstance(data, str):
        return _ARMOURY.weapon(data)
    part = parse_part(WeaponPart, data)
    shortest, longest = min(part.optimal), max(part.optimal)
    if part.reach is not None and part.reach < longest:
        raise Refused("The reach of {name} is shorter than its optimal distance.", name=part.name)
    figures = (shortest, longest), part.reach or longest, part.damage, part.balance
    return Weapon(part.name, *figures, part.natural, part.ranged)


def armour(data: str | dict[str, Any]) -> Armour:
    """Make an armour from the name of a standard one, or from a full description."""
    if isinstance(data, str):
        return _ARMOURY.armour(data)
    part = parse_part(ArmourPart, data)
    return Armour(part.name, part.value)


def gear_json(gear: Weapon | Armour) -> str | dict[str, Any]:
    """Write standard gear by name, and other gear in full."""
    return gear.name if gear in (WEAPONS.get(gear.name), ARMOURS.get(gear.name)) else asdict(gear)


class CheckPart(Part):
    words: str = ""
    pool: Pool
    dice: Pool
    difficulty: Pool | None = None
    effects: tuple[Annotated[tuple[str, Pool], Strict(False)], ...] = Field((), strict=False)
    on: str | None = None
    move: str = ""
    wounds: Count = 0


class EntryPart(Part, NamedOrder):
    """One fighter's order and dice in a round."""

    model_config = ConfigDict(extra="ignore")

    move: Count = 0
    manoeuvre_dice: Count | None = None
    defence: Count = 0
    wish: dict[str, int] = {}
    check: CheckPart | None = None  # type: ignore[assignment]
    roll: list[Face] = []
    damage: list[Face] = []
    nerve: list[Face] = []
    dread: list[Face] = []
    check_roll: list[Face] = []
    difficulty_roll: list[Face] = []
    stand_in: Literal["draft", "autopilot"] | None = None


class CorrectionPart(Part):
    fighter: str
    wounds: Count | None = None
    status: Status | None = None
    conditions: list[Condition] | None = None
    pool: Pool | None = None
    weapon: str | dict[str, Any] | None = None
    armour: str | dict[str, Any] | None = None
    shield: bool | None = None
    spare: Spares | None = None
    distances: dict[str, int] = {}
    held_by: Annotated[list[str], Field(max_length=limits.MOST_FIGHTERS)] | None = None
    tough: Tough | None = None
    sweep: bool | None = None
    fearless: bool | None = None
    hero: bool | None = None
    temper: Literal[Temper, "none"] | None = None


class RulingPart(Part):
    fighter: str
    on: str | None = None
    effect: Effect = "nothing"
    words: str = ""
    round: Number | None = None
    move: str = ""
    stands: Effect | None = None
    automatic: bool = False
