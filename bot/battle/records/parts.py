"""What every part of a fight record has in common: its kinds of value, and how it is read."""

from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.battle.records import limits
from bot.i18n.phrase import Refused
from bot.parsing import names
from engine.fighter import TOUGHEST
from engine.gear import FARTHEST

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
    """Unknown keys are passed over, since later versions add some, unless they look like misspellings."""

    model_config = ConfigDict(strict=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spelt_right(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        for key in data.keys() - cls.model_fields.keys():
            if (near := _meant(cls, key)) and near not in data:
                raise Refused("There is no key “{key}”. Did you mean {near}?", key=key, near=near)
        return {key: value for key, value in data.items() if value is not None}


@lru_cache(maxsize=limits.MOST_KEYS * 10)  # Matching is slow, and a record may repeat a key in every step.
def _meant(part: type[Part], key: str) -> str | None:
    return names.nearest(key, part.model_fields, _MISSPELT)


def read_part(part: type[P], data: object) -> P:
    """Validate one part, and refuse it by its first fault."""
    try:
        return part.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or part.__name__.removesuffix("Part").lower()
        raise Refused("Wrong value at {where}: {cause}.", where=where, cause=first["msg"]) from None
