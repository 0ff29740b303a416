"""The words that people use for the game's gear, and for how many of it they carry."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from bot.parsing.values import by_spelling, squeezed
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

G = TypeVar("G", Weapon, Armour)

LATER_WEAPONS = ("club", "staff", "bite", "claws", "bow")
"""People had named gear of their own before the game had these, so their names are not reserved."""

_RESERVED_FOR_ARMOUR = {
    "mail": Synonyms("gear: mail", "chainmail, chain"),
    "plate": Synonyms("gear: plate", "platemail"),
}
# Add new words below, not above: reserving one would lock out gear that already has it as its name.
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


def _by_word(gear: Mapping[str, G], synonyms: Mapping[str, Synonyms]) -> dict[str, G]:
    return {squeezed(word): gear[own] for own, words in synonyms.items() for word in words}


def _by_name(gear: Mapping[str, G], phrases: Mapping[str, Phrase]) -> dict[str, G]:
    return {squeezed(name): one for name, one in by_spelling(gear, phrases).items()}


# The keys and names below are squeezed.
_RESERVED_ARMOUR = _by_word(ARMOURS, _RESERVED_FOR_ARMOUR) | _by_name(ARMOURS, ARMOUR_NAMES)
_ARMOUR = _by_word(ARMOURS, _ALSO_FOR_ARMOUR) | _RESERVED_ARMOUR
ARMOUR_WORDS = {word + end: armour for word, armour in _ARMOUR.items() for end in _AFTER_ARMOUR} | _ARMOUR
WEAPON_WORDS = _by_word(WEAPONS, _ALSO_FOR_WEAPONS) | _by_name(WEAPONS, WEAPON_NAMES)
_FIRST_WEAPONS = {name: weapon for name, weapon in WEAPONS.items() if name not in LATER_WEAPONS}
RESERVED_NAMES = {*_by_name(_FIRST_WEAPONS, WEAPON_NAMES), *_RESERVED_ARMOUR, *_SHIELD}


def is_shield(text: str) -> bool:
    return squeezed(text) in _SHIELD


def is_own(gear: Weapon | Armour) -> bool:
    """Tell whether gear was defined by a server or a sheet, rather than by the game."""
    if isinstance(gear, Armour):
        return gear.name not in ARMOURS
    return gear != WEAPONS[gear.name] if gear.name in LATER_WEAPONS else gear.name not in WEAPONS


def counted(text: str) -> Iterator[tuple[int, str]]:
    """Yield the count in `two daggers` or `dagger x2`, with each singular that the name could have."""
    typed = names.folded(text)
    if len(typed) > 2 * names.LONGEST_NAME:
        return
    if match := _COUNT_FIRST.fullmatch(typed) or _COUNT_LAST.fullmatch(typed):
        count, name = _NUMBER_WORDS.get(match["count"]) or int(match["count"]), match["name"]
        yield count, name
        for stem in (name.removesuffix(ending) for ending in _PLURAL_ENDINGS if name.endswith(ending)):
            # In some languages the ending takes the place of a last vowel.
            yield from ((count, stem + vowel) for vowel in ("", "a", "e"))
