"""The weapons and armour that can be named: the game's, and a server's or a sheet's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing.values import by_spelling, is_nothing, pick
from engine.gear import ARMOURS, NO_ARMOUR, WEAPONS, Armour, Weapon

MOST_SPARES = 5
_ARMOUR_ALIASES = {
    "mail": Synonyms("gear: mail", "chainmail, chain"),
    "plate": Synonyms("gear: plate", "platemail"),
}


@dataclass(frozen=True)
class Armoury:
    """The game's weapons and armour, and a server's own."""

    own_weapons: Mapping[str, Weapon] = field(default_factory=dict)
    own_armours: Mapping[str, Armour] = field(default_factory=dict)

    @property
    def weapons(self) -> dict[str, Weapon]:
        return {**WEAPONS, **self.own_weapons}

    @property
    def armours(self) -> dict[str, Armour]:
        return {**ARMOURS, **self.own_armours}

    def weapon(self, text: str) -> Weapon:
        """The weapon with this name in any language, or a refusal."""
        return pick(text, by_spelling(self.weapons, WEAPON_NAMES), Phrase("weapon"))

    def spares(self, texts: Iterable[str]) -> tuple[Weapon, ...]:
        """The named weapons, refused if they are too many to carry."""
        spares = tuple(map(self.weapon, texts))
        if len(spares) > MOST_SPARES:
            raise Refused("A fighter can carry at most {most} spare weapons.", most=MOST_SPARES)
        return spares

    def armour(self, text: str) -> Armour:
        """The armour with this name in any language, or a refusal."""
        if is_nothing(text):
            return NO_ARMOUR
        named = by_spelling(self.armours, ARMOUR_NAMES)
        aliases = {
            word: ARMOURS[own]
            for own, words in _ARMOUR_ALIASES.items()
            for word in words
            if word not in named
        }
        return pick(text, aliases | named, Phrase("armour"))
