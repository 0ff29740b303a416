"""Weapons and armour of one's own, as a GM types them or a sheet holds them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.characters.state.armoury import Armoury
from bot.characters.state.gear_names import RESERVED_NAMES, is_own
from bot.characters.state.sheet import Sheet
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from engine.fighter import Fighter
from engine.gear import FARTHEST, Armour, Weapon

MOST_DAMAGE = 10
MOST_BALANCE = 5
MOST_ARMOUR = 10
MOST_ON_A_SHEET = 20
RANGED_FROM = FARTHEST - 1
"""Nobody could flee from a weapon with this reach, were it not ranged."""


def own_weapon(
    name: str,
    optimal: str,
    damage: str | int,
    reach: str | int | None = None,
    balance: str | int = 0,
    natural: str | bool | None = None,
    ranged: str | bool | None = None,
) -> Weapon:
    """Make a weapon from typed figures. `optimal` is one distance, or two with a dash between them."""
    ends = re.split(r"(?<=\d) ?[-–—−] ?", names.cleaned(optimal), maxsplit=1)
    distances = [values.whole_number(end, Phrase("An optimal distance"), 0, FARTHEST) for end in ends]
    shortest, longest = min(distances), max(distances)
    reach = longest if reach is None else values.whole_number(reach, Phrase("The reach"), longest, FARTHEST)
    return Weapon(
        _own_name(name),
        (shortest, longest),
        reach,
        values.whole_number(damage, Phrase("The damage"), 0, MOST_DAMAGE),
        values.whole_number(balance, Phrase("The balance"), -MOST_BALANCE, MOST_BALANCE),
        natural=natural is not None and values.yes_or_no(str(natural), Phrase("Natural")),
        ranged=reach >= RANGED_FROM if ranged is None else values.yes_or_no(str(ranged), Phrase("Ranged")),
    )


def own_armour(name: str, value: str | int) -> Armour:
    """Make an armour from a typed name and value."""
    return Armour(_own_name(name), values.whole_number(value, Phrase("The armour's value"), 0, MOST_ARMOUR))


def rearmed(fighter: Fighter, armoury: Armoury) -> Fighter:
    """Give a fighter's gear the figures of the armoury's gear of the same name, where there is any."""
    return replace(
        fighter,
        weapon=armoury.current(fighter.weapon),
        spare=tuple(armoury.current(weapon) for weapon in fighter.spare),
        armour=armoury.current(fighter.armour),
    )


def rearmed_sheet(sheet: Sheet, armoury: Armoury) -> Sheet:
    """Do as `rearmed` does for a sheet, with its stowed gear too."""
    armed = rearmed(sheet.fighter(), armoury)
    return replace(
        sheet,
        weapon=armed.weapon,
        spare=armed.spare,
        armour=armed.armour,
        stowed_weapons=tuple(map(armoury.current, sheet.stowed_weapons)),
        stowed_armours=tuple(map(armoury.current, sheet.stowed_armours)),
    )


def carried(sheet: Sheet) -> Armoury:
    """Collect the gear on a sheet that is not the game's own, whether it is in use or stowed."""
    every: tuple[Weapon | Armour, ...] = (
        sheet.weapon,
        *sheet.spare,
        sheet.armour,
        *sheet.stowed_weapons,
        *sheet.stowed_armours,
    )
    return Armoury.of(filter(is_own, every))


def merged(*armouries: Armoury) -> Armoury:
    """Join armouries. Where several have a name, the first one's gear is kept."""
    joined = Armoury()
    for armoury in armouries:
        joined = Armoury.of([*joined.own, *(gear for gear in armoury.own if not joined.find_own(gear.name))])
    return joined


def newly_named(armoury: Armoury) -> Armoury:
    """Leave out the gear that takes over one of the game's names, such as somebody's own bow."""
    return Armoury.of(gear for gear in armoury.own if not Armoury().find(gear.name))


def with_stowed(sheet: Sheet, own: Iterable[Weapon | Armour]) -> Sheet:
    """Keep the unused part of this gear on the sheet, so that it can be taken up again by name."""
    used = (sheet.weapon, *sheet.spare, sheet.armour)
    stowed = Armoury.of(sorted((gear for gear in own if gear not in used), key=lambda gear: gear.name))
    sheet = replace(
        sheet,
        stowed_weapons=tuple(stowed.own_weapons.values()),
        stowed_armours=tuple(stowed.own_armours.values()),
    )
    require_room(len(carried(sheet).own))
    return sheet


def require_room(count: int) -> None:
    """Refuse a number of own weapons and armours that is too many for one sheet."""
    if count > MOST_ON_A_SHEET:
        raise Refused("A sheet defines at most {most} weapons and armours.", most=MOST_ON_A_SHEET)


def _own_name(text: str) -> str:
    """Clean a name for own gear, refusing one that is the game's or cannot be typed in a list."""
    name = names.name(text)
    if values.squeezed(name) in RESERVED_NAMES or values.is_nothing(name):
        raise Refused("“{name}” is one of the game's own words for gear. Choose another name.", name=name)
    if values.items(name) != [name]:
        raise Refused("A name for gear cannot have a comma, a semicolon, + or | in it.")
    return name
