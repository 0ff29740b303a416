"""Weapons and armour of one's own, as a GM types them or a sheet holds them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import Sheet
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from engine.fighter import Fighter
from engine.gear import ARMOURS, FARTHEST, WEAPONS, Armour, Weapon

G = TypeVar("G", Weapon, Armour)

MOST_DAMAGE = 10
MOST_BALANCE = 5
MOST_ARMOUR = 10

_SHIELD = {*map(values.squeezed, Synonyms("gear: shield", "shield, a shield"))}
_STANDARD = Armoury()


def is_shield(text: str) -> bool:
    return values.squeezed(text) in _SHIELD


def find_gear(text: str, armoury: Armoury) -> Weapon | Armour | None:
    """The weapon or armour with this name, if there is one."""
    for find in (armoury.weapon, armoury.armour):
        try:
            return find(text)
        except Refused:
            continue
    return None


def own_weapon(
    name: str, optimal: str, damage: str | int, reach: str | int | None = None, balance: str | int = 0
) -> Weapon:
    """`optimal` is one distance, or two with a dash between them."""
    ends = re.split(r"(?<=\d)\s*[-–—−]\s*", optimal, maxsplit=1)
    distances = [values.whole_number(end, Phrase("An optimal distance"), 0, FARTHEST) for end in ends]
    shortest, longest = min(distances), max(distances)
    return Weapon(
        _own_name(name),
        (shortest, longest),
        longest if reach is None else values.whole_number(reach, Phrase("The reach"), longest, FARTHEST),
        values.whole_number(damage, Phrase("The damage"), 0, MOST_DAMAGE),
        values.whole_number(balance, Phrase("The balance"), -MOST_BALANCE, MOST_BALANCE),
    )


def own_armour(name: str, value: str | int) -> Armour:
    """An armour that is not the game's, with its name and value checked."""
    return Armour(_own_name(name), values.whole_number(value, Phrase("The armour's value"), 0, MOST_ARMOUR))


def rearmed(fighter: Fighter, armoury: Armoury) -> Fighter:
    """Where a server defines gear of the same name, its figures count."""
    return replace(
        fighter,
        weapon=_current(fighter.weapon, armoury.own_weapons),
        spare=tuple(_current(weapon, armoury.own_weapons) for weapon in fighter.spare),
        armour=_current(fighter.armour, armoury.own_armours),
    )


def carried(sheet: Sheet) -> Armoury:
    """The gear on a sheet that is not the game's own."""
    weapons = {weapon.name: weapon for weapon in (sheet.weapon, *sheet.spare) if weapon.name not in WEAPONS}
    return Armoury(weapons, {} if sheet.armour.name in ARMOURS else {sheet.armour.name: sheet.armour})


def merged(first: Armoury, second: Armoury) -> Armoury:
    """Where both have a name, the first one's gear is meant."""
    weapons = {name: gear for name, gear in second.own_weapons.items() if not find_gear(name, first)}
    armours = {name: gear for name, gear in second.own_armours.items() if not find_gear(name, first)}
    return Armoury({**first.own_weapons, **weapons}, {**first.own_armours, **armours})


def _current(gear: G, own: Mapping[str, G]) -> G:
    return next((new for name, new in own.items() if names.key(name) == names.key(gear.name)), gear)


def _own_name(text: str) -> str:
    """It must be possible to tell from the game's own gear, and to type in a list."""
    name = names.name(text)
    if is_shield(name) or find_gear(name, _STANDARD):
        raise Refused("“{name}” is one of the game's own words for gear. Choose another name.", name=name)
    if values.items(name) != [name]:
        raise Refused("A name for gear cannot have a comma, a semicolon, + or | in it.")
    return name
