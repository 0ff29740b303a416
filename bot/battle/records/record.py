"""The parts of a fight record, as JSON has them and as the engine does. See docs/records.md."""

import json
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from bot.battle.state.named_order import NamedOrder
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import MOST_WOUNDS_ON_ENTRY
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.parsing.text import decode, on_line
from engine.fighter import Fighter, Side, Status
from engine.gear import ARMOURS, FARTHEST, WEAPONS, Armour, Weapon
from engine.rules import RULE_VALUES, Rules, RuleValue

FORMAT = 1

Distance = Annotated[int, Field(ge=0, le=FARTHEST)]
Face = Annotated[int, Field(ge=1, le=6)]
Name = Annotated[str, Field(min_length=1)]
Pool = Annotated[int, Field(ge=0, le=100)]
P = TypeVar("P", bound="Part")

_ARMOURY = Armoury()
_MISSPELT = 0.8


class Part(BaseModel):
    """Unknown keys are passed over, since later versions add some, unless they look like misspellings."""

    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spelt_right(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        for key in data.keys() - cls.model_fields.keys():
            if near := names.nearest(key, cls.model_fields.keys() - data.keys(), _MISSPELT):
                raise Refused("There is no key “{key}”. Did you mean {near}?", key=key, near=near)
        return {key: value for key, value in data.items() if value is not None}


class WeaponPart(Part):
    name: Name
    optimal: Annotated[list[Distance], Field(min_length=1)]
    reach: Distance | None = None
    damage: Annotated[int, Field(ge=0, le=100)]
    balance: Annotated[int, Field(ge=-100, le=100)] = 0


class ArmourPart(Part):
    name: Name
    value: Annotated[int, Field(ge=0, le=100)]


class FighterPart(Part):
    name: Name
    side: Side
    pool: Pool
    weapon: str | dict[str, Any]
    spare: list[str | dict[str, Any]] = []
    armour: str | dict[str, Any] = "none"
    shield: bool = False
    wounds: Annotated[int, Field(ge=0, le=MOST_WOUNDS_ON_ENTRY)] = 0
    number: Annotated[int, Field(ge=1)] | None = None

    @field_validator("side", mode="before")
    @classmethod
    def _any_spelling(cls, side: object) -> object:
        return values.side(side) if isinstance(side, str) else side

    def fighter(self, next_number: int) -> Fighter:
        """With `next_number`, unless the record gives one."""
        gear = (weapon(self.weapon), armour(self.armour), self.shield, tuple(map(weapon, self.spare)))
        return Fighter(self.name, self.side, self.pool, *gear, self.wounds, number=self.number or next_number)


class EntryPart(Part, NamedOrder):
    """One fighter's order and dice in a round."""

    model_config = ConfigDict(extra="ignore")

    wish: dict[str, int] = {}
    roll: list[Face] = []
    damage: list[Face] = []
    stand_in: Literal["draft", "autopilot"] | None = None


class CorrectionPart(Part):
    fighter: str
    wounds: Annotated[int, Field(ge=0)] | None = None
    status: Status | None = None
    conditions: list[Literal["disarmed", "prone", "staggered"]] | None = None
    pool: Pool | None = None
    weapon: str | dict[str, Any] | None = None
    armour: str | dict[str, Any] | None = None
    shield: bool | None = None
    spare: list[str | dict[str, Any]] | None = None
    distances: dict[str, int] = {}
    held_by: list[str] | None = None


class SealPart(Part):
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    secret: Annotated[str, Field(pattern="^([0-9a-f]{2})+$")] | None = None


class Record(Part):
    """Steps stay unread here, so that a fault in one is reported as that step's."""

    format: int
    title: str = ""
    rules: dict[str, Any] = {}
    seal: SealPart | None = None
    fighters: list[FighterPart]
    steps: list[Any] = []

    def opening(self) -> tuple[Rules, list[Fighter]]:
        """The rules and the fighters that the battle begins with."""
        fighters = [part.fighter(number) for number, part in enumerate(self.fighters, 1)]
        rules = {name: _rule(name, value) for name, value in self.rules.items() if value is not None}
        return Rules(**rules), fighters


def read_record(data: bytes) -> Record:
    """Refuses what is not a record in this format."""
    try:
        parsed = json.loads(decode(data), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise on_line(error.lineno, Phrase("This is not valid JSON ({cause}).", cause=error.msg)) from None
    except (RecursionError, ValueError):
        raise Refused("This is not a fight record.") from None
    if not isinstance(parsed, dict):
        raise Refused("This is not a fight record.")
    if isinstance(found := parsed.get("format"), int) and found != FORMAT:
        raise Refused(
            "The record has format {found}, and this version reads {known}.", found=found, known=FORMAT
        )
    return read_part(Record, parsed)


def read_part(part: type[P], data: object) -> P:
    """Validate one part, and refuse it by its first fault."""
    try:
        return part.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or part.__name__.removesuffix("Part").lower()
        raise Refused("Wrong value at {where}: {cause}.", where=where, cause=first["msg"]) from None


def weapon(data: str | dict[str, Any]) -> Weapon:
    """One of the game's by name, or one described in full."""
    if isinstance(data, str):
        return _ARMOURY.weapon(data)
    part = read_part(WeaponPart, data)
    shortest, longest = min(part.optimal), max(part.optimal)
    if part.reach is not None and part.reach < longest:
        raise Refused("The reach of {name} is shorter than its optimal distance.", name=part.name)
    return Weapon(part.name, (shortest, longest), part.reach or longest, part.damage, part.balance)


def armour(data: str | dict[str, Any]) -> Armour:
    """One of the game's by name, or one described in full."""
    if isinstance(data, str):
        return _ARMOURY.armour(data)
    part = read_part(ArmourPart, data)
    return Armour(part.name, part.value)


def gear_json(gear: Weapon | Armour) -> str | dict[str, Any]:
    """The game's own gear by name, and other gear in full."""
    return gear.name if gear in (WEAPONS.get(gear.name), ARMOURS.get(gear.name)) else asdict(gear)


def _rule(name: str, value: object) -> Any:
    known: tuple[RuleValue, ...] = values.pick(name, RULE_VALUES, Phrase("house rule"))
    if name not in RULE_VALUES:
        raise Refused("Write the house rule “{name}” in lower case, with underscores.", name=name)
    value = None if value == "none" else value
    if not any(type(value) is type(allowed) and value == allowed for allowed in known):
        raise Refused("{name} must be {what}.", name=name, what=[json.dumps(allowed) for allowed in known])
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would quietly keep the last of two orders for one fighter."""
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise Refused("The key “{key}” is given twice.", key=key)
        seen[key] = value
    return seen
