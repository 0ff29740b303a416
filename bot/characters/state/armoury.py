"""The weapons and armour that can be named: the game's, and a server's or a sheet's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Self

from bot.characters.state.gear_names import ARMOUR_WORDS, WEAPON_WORDS, G, counted
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.values import is_nothing, squeezed
from engine.gear import ARMOURS, NO_ARMOUR, WEAPONS, Armour, Weapon

MOST_SPARES = 5


@dataclass(frozen=True)
class Armoury:
    """The game's weapons and armour, and a server's own. Where a name is both, it means one's own."""

    own_weapons: Mapping[str, Weapon] = field(default_factory=dict)
    own_armours: Mapping[str, Armour] = field(default_factory=dict)

    @classmethod
    def of(cls, own: Iterable[Weapon | Armour]) -> Self:
        own = list(own)
        return cls(
            {gear.name: gear for gear in own if isinstance(gear, Weapon)},
            {gear.name: gear for gear in own if isinstance(gear, Armour)},
        )

    @property
    def own(self) -> list[Weapon | Armour]:
        return [*self.own_weapons.values(), *self.own_armours.values()]

    @property
    def weapons(self) -> dict[str, Weapon]:
        kept = {name: weapon for name, weapon in WEAPONS.items() if self.current(weapon) is weapon}
        return {**kept, **self.own_weapons}

    @property
    def armours(self) -> dict[str, Armour]:
        return {**ARMOURS, **self.own_armours}

    def current(self, gear: G) -> G:
        """Give this armoury's own gear of the same name, or else the gear as it is."""
        own = self._own_by_key.get(names.key(gear.name))
        return own if isinstance(own, type(gear)) else gear

    def find_own(self, text: str) -> Weapon | Armour | None:
        return self._own_by_key.get(names.key(text)) or self._own_by_word.get(squeezed(text))

    def find(self, text: str) -> Weapon | Armour | None:
        """Find the weapon or armour with this name in any language, if there is one."""
        return self.find_own(text) or self._weapon(text) or self._armour(text)

    def weapon(self, text: str) -> Weapon:
        """Find the weapon with this name in any language, or refuse."""
        if found := self._weapon(text):
            return found
        raise _unknown(text, Phrase("weapon"), {**WEAPON_WORDS, **self.own_weapons}, self.weapons)

    def armour(self, text: str) -> Armour:
        """Find the armour with this name in any language, or refuse."""
        if found := self._armour(text):
            return found
        raise _unknown(text, Phrase("armour"), {**ARMOUR_WORDS, **self.own_armours}, self.armours)

    def several(self, text: str) -> list[Weapon]:
        """List the weapons that `dagger` or `two daggers` names. The list is empty if it names none."""
        for count, name in ((1, text), *counted(text)):
            if found := self._weapon(name):
                return [found] * count
        return []

    def spares(self, texts: Iterable[str]) -> tuple[Weapon, ...]:
        """Find the named weapons, and refuse if they are too many to carry."""
        return few_enough(weapon for text in texts for weapon in self.several(text) or [self.weapon(text)])

    def nearest(self, text: str) -> Weapon | Armour | None:
        """Find the gear that a misspelling most likely means."""
        known: dict[str, Weapon | Armour] = {**WEAPON_WORDS, **ARMOUR_WORDS, **self._own_by_key}
        return known.get(names.nearest(text, known) or "")

    def _weapon(self, text: str) -> Weapon | None:
        if isinstance(own := self.find_own(text), Weapon):
            return own
        found = WEAPON_WORDS.get(squeezed(text))
        return self.current(found) if found else None

    def _armour(self, text: str) -> Armour | None:
        if isinstance(own := self.find_own(text), Armour):
            return own
        return NO_ARMOUR if is_nothing(text) else ARMOUR_WORDS.get(squeezed(text))

    @cached_property
    def _own_by_key(self) -> dict[str, Weapon | Armour]:
        return {names.key(gear.name): gear for gear in self.own}

    @cached_property
    def _own_by_word(self) -> dict[str, Weapon | Armour]:
        return {squeezed(gear.name): gear for gear in self.own}


def few_enough(spares: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Collect spare weapons, and refuse as soon as they are too many to carry."""
    taken = tuple(islice(spares, MOST_SPARES + 1))
    if len(taken) > MOST_SPARES:
        raise Refused("A fighter can carry at most {most} spare weapons.", most=MOST_SPARES)
    return taken


def _unknown(text: str, what: Phrase, spelt: Mapping[str, G], choices: Mapping[str, G]) -> Refused:
    """Make the refusal for unknown gear. It holds gear, not names, so that they can be translated."""
    if near := names.nearest(text, spelt):
        return Refused(
            "Unknown {what} “{typed}”. Did you mean {near}?", what=what, typed=text, near=spelt[near]
        )
    return Refused(
        "Unknown {what} “{typed}”. Choose {choices}.", what=what, typed=text, choices=[*choices.values()]
    )
