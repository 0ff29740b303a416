"""A whole fight record, with its house rules and its seal. See docs/records.md."""

# ruff: noqa: RUF012  (pydantic copies a default for each part)

import json
from typing import Annotated, Any

from pydantic import Field

from bot.battle.records import limits
from bot.battle.records.parts import (
    FighterPart,
    Part,
    parse_part,
)
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import values
from engine.fighter import Fighter
from engine.rules import RULE_VALUES, Rules, RuleValue

FORMAT = 1


class SecretPart(Part):
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    secret: Annotated[str, Field(pattern="^([0-9a-f]{2})+$")] | None = None


class EarlierPart(SecretPart):
    """A secret that was replaced at a restore. It gave the dice of the steps before `until`."""

    until: Annotated[int, Field(ge=0)]


class SealPart(SecretPart):
    earlier: Annotated[list[EarlierPart], Field(max_length=100)] = []


class Record(Part):
    """A whole record. Steps are parsed later, so that an error can say which step it is in."""

    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    title: str = ""
    rules: dict[str, Any] = {}
    seal: SealPart | None = None
    fighters: Annotated[list[FighterPart], Field(max_length=limits.MOST_FIGHTERS)]
    steps: Annotated[list[Any], Field(max_length=limits.MOST_STEPS)] = []

    def opening(self) -> tuple[Rules, list[Fighter]]:
        """The rules and the fighters that the battle begins with."""
        fighters = [part.fighter(number) for number, part in enumerate(self.fighters, 1)]
        rules = {name: _rule(name, value) for name, value in self.rules.items() if value is not None}
        return Rules(**rules), fighters


def parse_record(data: bytes) -> Record:
    """Parse a record, or refuse a file that is not one."""
    parsed = limits.parsed(data)
    if isinstance(found := parsed.get("format"), int) and FORMAT < found < 1000:
        raise Refused(
            "The record has format {found}, and this version reads {known}.", found=found, known=FORMAT
        )
    return parse_part(Record, parsed)


def _rule(name: str, value: object) -> Any:
    known: tuple[RuleValue, ...] = values.pick(name, RULE_VALUES, Phrase("house rule"))
    if name not in RULE_VALUES:
        raise Refused("Write the house rule “{name}” in lower case, with underscores.", name=name)
    value = None if value == "none" else value
    if not any(type(value) is type(allowed) and value == allowed for allowed in known):
        raise Refused("{name} must be {what}.", name=name, what=[json.dumps(allowed) for allowed in known])
    return value
