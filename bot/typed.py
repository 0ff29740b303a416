"""Values as people type them into an option, a form or a file, in any of the bot's languages."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot import names
from bot.catalogue import spellings
from bot.phrase import Phrase, Refused
from bot.terms import ARMOUR_NAMES, SIDE_NAMES, WEAPON_NAMES
from engine.fighter import OUT_AT_WOUNDS, SIDES, Fighter, Side
from engine.gear import ARMOURS, NO_ARMOUR, WEAPONS, Armour, Weapon

T = TypeVar("T")

LARGEST_POOL = 20
MOST_SPARES = 5
MOST_WOUNDS_ON_ENTRY = OUT_AT_WOUNDS - 1

_YES = {"yes", "y", "true", "1", "x", "on", "ja", "j", "sant"}
_NO = {"", "-", "no", "n", "false", "0", "none", "off", "nej", "falskt", "ingen", "inget", "inga", "av"}
_SIDES: dict[Side, set[str]] = {
    "party": {"party", "grupp", "sallskap", "sallskapet"},
    "foes": {"foes", "foe", "enemy", "enemies", "fiende", "fiender"},
}
_ARMOUR_ALIASES = {"chainmail": "mail", "chain": "mail", "brynja": "mail", "platemail": "plate"}


def whole_number(text: str | int, what: Phrase, least: int, most: int) -> int:
    """Spreadsheets write 5 as `5.0` or `5,0`, so those pass too."""
    match = re.fullmatch(r"([-+]?\d{1,6})(?:[.,]0{1,2})?", names.cleaned(str(text)).replace("−", "-"))
    if not match or not least <= int(match[1]) <= most:
        raise Refused(
            "{what} must be a whole number from {least} to {most}, not “{typed}”.",
            what=what,
            least=least,
            most=most,
            typed=str(text),
        )
    return int(match[1])


def is_nothing(text: str) -> bool:
    return names.folded(text) in _NO


def yes_or_no(text: str, what: Phrase) -> bool:
    if names.folded(text) not in _YES | _NO:
        raise Refused("{what} must be yes or no, not “{typed}”.", what=what, typed=text)
    return names.folded(text) in _YES


def side(text: str) -> Side:
    for candidate in SIDES:
        if names.folded(text) in _SIDES[candidate] | {
            *map(names.folded, spellings_of(SIDE_NAMES[candidate]))
        }:
            return candidate
    raise Refused("The side must be party or foes, not “{typed}”.", typed=text)


def items(text: str) -> list[str]:
    """A list with commas or the like between its items."""
    return [item.strip() for item in re.split(r"[,;+|]", text) if not is_nothing(item)]


def spellings_of(phrase: Phrase) -> set[str]:
    return spellings(phrase.message)


def squeezed(text: str) -> str:
    """So that `Long sword` and `long-sword` are both the longsword."""
    return re.sub(r"[\s_-]", "", names.folded(text))


def by_spelling(things: Mapping[str, T], terms: Mapping[str, Phrase]) -> dict[str, T]:
    """Things under their own names, and under the game's words for them in every language."""
    spelt = {name: things[own] for own in things if own in terms for name in spellings_of(terms[own])}
    return {**spelt, **things}


def pick(text: str, things: Mapping[str, T], what: Phrase) -> T:
    """The thing with this whole name. A near miss is named in the refusal, never guessed at."""
    for same in (names.key, squeezed):
        for name, thing in things.items():
            if same(name) == same(text):
                return thing
    if near := names.nearest(text, things):
        raise Refused("Unknown {what} “{typed}”. Did you mean {near}?", what=what, typed=text, near=near)
    # A thing's own name comes after its translations, and wins.
    choices = list({id(thing): name for name, thing in things.items()}.values())
    raise Refused("Unknown {what} “{typed}”. Choose {choices}.", what=what, typed=text, choices=choices)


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
        return pick(text, by_spelling(self.weapons, WEAPON_NAMES), Phrase("weapon"))

    def spares(self, texts: Iterable[str]) -> tuple[Weapon, ...]:
        spares = tuple(map(self.weapon, texts))
        if len(spares) > MOST_SPARES:
            raise Refused("A fighter can carry at most {most} spare weapons.", most=MOST_SPARES)
        return spares

    def armour(self, text: str) -> Armour:
        if is_nothing(text):
            return NO_ARMOUR
        aliases = {alias: ARMOURS[own] for alias, own in _ARMOUR_ALIASES.items()}
        return pick(text, {**aliases, **by_spelling(self.armours, ARMOUR_NAMES)}, Phrase("armour"))


@dataclass(frozen=True)
class TypedFighter:
    """A fighter as far as somebody has described them. None is not given."""

    name: str | None = None
    pool: str | int | None = None
    weapon: str | None = None
    armour: str | None = None
    shield: str | bool | None = None
    spare: str | None = None
    wounds: str | int | None = None
    side: str | None = None

    @property
    def complete(self) -> bool:
        return None not in (self.name, self.pool, self.weapon)

    def fighter(self, armoury: Armoury, default_side: Side, base: Fighter | None = None) -> Fighter:
        """What was typed, with the rest taken from `base`: a character or a saved foe."""
        if base is None:
            if not self.complete:
                raise Refused("A fighter needs a name, a pool and a weapon.")
            base = Fighter("", default_side, 0, WEAPONS["unarmed"])
        pool = base.pool if self.pool is None else self.pool
        wounds = base.wounds if self.wounds is None else self.wounds
        return Fighter(
            name=base.name if self.name is None else names.name(self.name),
            side=side(self.side) if self.side else default_side,
            pool=whole_number(pool, Phrase("The pool"), 0, LARGEST_POOL),
            weapon=base.weapon if self.weapon is None else armoury.weapon(self.weapon),
            armour=base.armour if self.armour is None else armoury.armour(self.armour),
            shield=base.shield if self.shield is None else yes_or_no(str(self.shield), Phrase("The shield")),
            spare=base.spare if self.spare is None else armoury.spares(items(self.spare)),
            wounds=whole_number(wounds, Phrase("Wounds"), 0, MOST_WOUNDS_ON_ENTRY),
        )


def several(fighter: Fighter, count: int) -> list[Fighter]:
    """Goblin 1, Goblin 2 and so on, or just Goblin."""
    if count == 1:
        return [fighter]
    return [replace(fighter, name=names.name(f"{fighter.name} {n}")) for n in range(1, count + 1)]
