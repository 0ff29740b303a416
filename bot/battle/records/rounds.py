"""A record's round: its orders, and its dice, which are checked against the secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, get_args

from bot.battle.records import parts
from bot.battle.records.parts import EntryPart
from bot.i18n.game_terms import WEAPON_NAMES
from bot.i18n.phrase import Refused
from bot.parsing import values
from engine.battle import Battle
from engine.dice import Dice, Faces, Purpose
from engine.fighter import Fighter
from engine.orders import Order, SideCheck
from engine.report import Report
from engine.round import resolve


class Names:
    """A battle's fighters by their exact names."""

    def __init__(self, battle: Battle) -> None:
        self._numbers = {fighter.name: fighter.number for fighter in battle.fighters.values()}

    def number(self, name: str) -> int:
        if name not in self._numbers:
            raise Refused("There is no “{typed}” here.", typed=name)
        return self._numbers[name]

    def distances(self, named: Mapping[str, int]) -> dict[int, int]:
        return {self.number(name): distance for name, distance in named.items()}


@dataclass
class RecordedRound:
    """One round of a record. `sealed` gives the dice that the secret would, if that is known."""

    battle: Battle
    entries: Mapping[int, EntryPart]
    sealed: Dice | None
    dice_checked: int = 0
    _asked: set[tuple[int, Purpose]] = field(default_factory=set)

    def play(self, names: Names) -> Report:
        """Resolve the round. Refuses faces that are too many, too few, altered or not called for."""
        orders = {n: _order(self.battle.fighters[n], entry, names) for n, entry in self.entries.items()}
        report = resolve(self.battle, orders, self._dice)
        for number, entry in self.entries.items():
            for purpose in get_args(Purpose):
                if getattr(entry, purpose) and (number, purpose) not in self._asked:
                    self._dice(number, purpose, 0)
        return report

    def _dice(self, number: int, purpose: Purpose, count: int) -> Faces:
        self._asked.add((number, purpose))
        faces = tuple(getattr(self.entries[number], purpose))
        facts = {"fighter": self.battle.fighters[number], "purpose": purpose, "round": self.battle.round}
        if len(faces) != count:
            raise Refused(
                "Round {round}: the {purpose} of {fighter} must list {count} faces, not {given}.",
                count=count,
                given=len(faces),
                **facts,
            )
        for index, true in enumerate(self.sealed(number, purpose, count) if self.sealed else ()):
            if faces[index] != true:
                raise Refused(
                    "Round {round}: die {die} in the {purpose} of {fighter} was altered. "
                    "The record says {face}, but the secret gives {true}.",
                    die=index + 1,
                    face=faces[index],
                    true=true,
                    **facts,
                )
            self.dice_checked += 1
        return faces


def _order(fighter: Fighter, entry: EntryPart, names: Names) -> Order:
    order = entry.order(
        {"fighter": names.number, "distances": names.distances, "spare": partial(_spare, fighter)}
    )
    if not entry.check:
        return order
    on = None if entry.check.on is None else names.number(entry.check.on)
    return replace(order, check=SideCheck(**entry.check.model_dump(exclude={"on"}), on=on))


def _spare(fighter: Fighter, draw: str | dict[str, Any]) -> str:
    name = parts.weapon(draw).name if isinstance(draw, dict) else draw
    if any(weapon.name == name for weapon in fighter.spare):
        return name
    spares = values.by_spelling({weapon.name: weapon.name for weapon in fighter.spare}, WEAPON_NAMES)
    return spares.get(name, name)
