"""A list of gear in words, such as `two daggers, leather armour and a shield, tough 1`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.characters.state.armoury import Armoury
from bot.characters.state.description import NOT_FOR_PLAYERS, FighterTraits, is_temper, parse_trait
from bot.characters.state.gear_names import counted, is_shield
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.check_words import LETTER
from engine.gear import Armour, Weapon

AND = names.any_of(["&", *Synonyms("and, in a list on a sheet", "and")])
_AND = re.compile(rf"((?:^| ){AND} )", re.IGNORECASE)
_LISTED = re.compile(r"[;\n]|,(?!\d)|(?<!\d),")  # Not the comma in 1,000.


@dataclass
class GearLine:
    """Collects the weapons, armour and traits that a list names."""

    armoury: Armoury
    weapons: list[Weapon] = field(default_factory=list)
    armours: list[Armour] = field(default_factory=list)
    shield: bool = False
    traits: FighterTraits = field(default_factory=lambda: FighterTraits())

    def items(self, text: str) -> Iterator[str]:
        """Split a list into items, keeping a name such as Ball and chain whole."""
        for item in (names.cleaned(item) for line in text.splitlines() for item in values.items(line)):
            parts = _AND.split(item)  # Every other one is the word between two.
            at = 0
            while at < len(parts):
                word_prefixes = ((size, "".join(parts[at : at + size])) for size in (5, 3))
                named = (run for run in word_prefixes if self._names_gear(run[1]))
                size, found = next(named, (1, parts[at]))
                yield from filter(None, [found])
                at += size + 1

    def _names_gear(self, text: str) -> bool:
        return bool(self.armoury.find(text) or self.armoury.find(text.rstrip(".")))

    def add(self, item: str) -> None:
        """Add the gear or trait that one item names, or refuse it."""
        # A phone ends the line with a full stop.
        if self._add(item) or self._add(item.rstrip(".")):
            return
        if is_temper(item.rstrip(".")):
            raise Refused(NOT_FOR_PLAYERS.message)
        near: object = self.armoury.nearest(item)
        if names.nearest(item, values.spellings_of(Phrase("shield")), 0.75):
            near = Phrase("shield")
        if near:
            raise Refused("There is no “{typed}” here. Did you mean {near}?", typed=item, near=near)
        raise Refused("There is no “{typed}” here. /gear list shows the weapons and armour.", typed=item)

    def knows(self, item: str) -> bool:
        """Tell whether an item is meant as gear or a trait, even one that `add` refuses."""
        try:
            return any(map(GearLine(self.armoury)._add, (item, item.rstrip(".")))) or is_temper(
                item.rstrip(".")
            )
        except Refused:
            return True

    def _add(self, item: str) -> bool:
        single = [item, *(name for count, name in counted(item) if count == 1)]
        if isinstance(armour := next(filter(None, map(self.armoury.find, single)), None), Armour):
            self.armours.append(armour)
        elif weapons := self.armoury.several(item):
            self.weapons += weapons
        elif any(map(is_shield, single)):
            self.shield = True
        elif trait := parse_trait(item):
            self.traits.update(trait)
        else:
            return False
        return True


def split_gear(text: str, armoury: Armoury) -> tuple[str, str]:
    """Split a list into what belongs under Gear, and other belongings as they were typed."""
    line, gear, others = GearLine(armoury), [], []
    for entry in filter(None, map(names.cleaned, _LISTED.split(text))):
        items = [*line.items(entry)]
        unknown = [item for item in items if not line.knows(item)]
        gear += [item for item in items if item not in unknown]
        # Flint and steel, or sword +1, would lose its meaning in parts.
        whole = unknown and (unknown == items or not all(map(re.compile(LETTER).search, unknown)))
        others += [entry] if whole else unknown
    return ", ".join(gear), ", ".join(others)


def is_game_gear(text: str) -> bool:
    """Tell whether a list of gear could hold this text without anybody having defined it."""
    line = GearLine(Armoury())
    try:
        for item in line.items(text):
            line.add(item)
    except Refused:
        return False
    return True
