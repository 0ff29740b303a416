"""The words that people use for the game's gear, and for how many of it they carry."""

import re
from collections.abc import Iterator
from functools import cache

from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from bot.parsing.values import by_spelling, squeezed
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

LATER_WEAPONS = ("club", "staff", "bite", "claws", "bow")
"""People had named gear of their own before the game had these, so their names are not reserved."""

_RESERVED_FOR_ARMOUR = {
    "mail": Synonyms("gear: mail", "chainmail, chain"),
    "plate": Synonyms("gear: plate", "platemail"),
}
# A new word goes below: one that is reserved would lock out gear that already has it as its name.
_ALSO_FOR_ARMOUR = {
    "studded": Synonyms("gear: studded", "studded leather"),
    "mail": Synonyms("gear: mail, loosely", "ring mail, mail shirt, chain shirt, hauberk"),
    "plate": Synonyms("gear: plate, loosely", "full plate"),
}
_ALSO_FOR_WEAPONS = {
    "unarmed": Synonyms("gear: unarmed", "fist, fists, bare hands"),
    "dagger": Synonyms("gear: dagger", "knife, knives"),
    "handaxe": Synonyms("gear: handaxe", "axe, ax, hatchet"),
    "longsword": Synonyms("gear: longsword", "sword, broadsword"),
    "greatsword": Synonyms("gear: greatsword", "two-handed sword"),
    "poleaxe": Synonyms("gear: poleaxe", "halberd, pollaxe"),
    "club": Synonyms("gear: club", "cudgel"),
    "staff": Synonyms("gear: staff", "quarterstaff, staves"),
    "bite": Synonyms("gear: bite", "fangs, teeth"),
    "claws": Synonyms("gear: claws", "claw, talons"),
    "bow": Synonyms("gear: bow", "longbow, shortbow, bow and arrows"),
}
_SHIELD = {*map(squeezed, Synonyms("gear: shield", "shield, a shield"))}
_AFTER_ARMOUR = [*map(squeezed, Synonyms("after a kind of armour", "armour, armor"))]
_PLURAL_ENDINGS = [*map(squeezed, Synonyms("plural endings of weapons", "s, es"))]
_NUMBER_WORDS = {
    names.folded(word): number
    for number, words in enumerate(
        (
            Synonyms("how many weapons: 1", "a, an, one"),
            Synonyms("how many weapons: 2", "two, a pair of, pair of, twin"),
            Synonyms("how many weapons: 3", "three"),
            Synonyms("how many weapons: 4", "four"),
            Synonyms("how many weapons: 5", "five"),
            Synonyms("how many weapons: 6", "six"),
        ),
        1,
    )
    for word in words
}
_COUNT_FIRST = re.compile(rf"(?P<count>{names.any_of(_NUMBER_WORDS)}|[1-9]\d?)(?: ?[x×])? (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?) ?(?:[x×] ?|\()(?P<count>[1-9]\d?)\)?")


@cache
def weapon_words() -> dict[str, Weapon]:
    """The game's weapons by every word for them, squeezed."""
    loose = {word: WEAPONS[own] for own, words in _ALSO_FOR_WEAPONS.items() for word in words}
    return {squeezed(word): weapon for word, weapon in (loose | by_spelling(WEAPONS, WEAPON_NAMES)).items()}


@cache
def armour_words() -> dict[str, Armour]:
    """The game's armour by every word for it, squeezed."""
    loose = {word: ARMOURS[own] for own, words in _ALSO_FOR_ARMOUR.items() for word in words}
    plain = {squeezed(word): armour for word, armour in (loose | _reserved_armour()).items()}
    return {word + ending: armour for word, armour in plain.items() for ending in _AFTER_ARMOUR} | plain


def _reserved_armour() -> dict[str, Armour]:
    other = {word: ARMOURS[own] for own, words in _RESERVED_FOR_ARMOUR.items() for word in words}
    return other | by_spelling(ARMOURS, ARMOUR_NAMES)


@cache
def reserved() -> frozenset[str]:
    """The squeezed names that nobody's own gear may have."""
    weapons = {name: weapon for name, weapon in WEAPONS.items() if name not in LATER_WEAPONS}
    return frozenset(map(squeezed, (*by_spelling(weapons, WEAPON_NAMES), *_reserved_armour(), *_SHIELD)))


def is_shield(text: str) -> bool:
    return squeezed(text) in _SHIELD


def is_own(gear: Weapon | Armour) -> bool:
    """Whether it is a server's or a sheet's, and not the game's."""
    if isinstance(gear, Armour):
        return gear.name not in ARMOURS
    return gear != WEAPONS[gear.name] if gear.name in LATER_WEAPONS else gear.name not in WEAPONS


def counted(text: str) -> Iterator[tuple[int, str]]:
    """For `two daggers`, `a mace` or `dagger x2`: how many, with each name that one of them could have."""
    typed = names.folded(text)
    if len(typed) > 2 * names.LONGEST_NAME:
        return
    if match := _COUNT_FIRST.fullmatch(typed) or _COUNT_LAST.fullmatch(typed):
        count, name = _NUMBER_WORDS.get(match["count"]) or int(match["count"]), match["name"]
        yield count, name
        for stem in (name.removesuffix(ending) for ending in _PLURAL_ENDINGS if name.endswith(ending)):
            # In some languages the ending takes the place of a last vowel.
            yield from ((count, stem + vowel) for vowel in ("", "a", "e"))
