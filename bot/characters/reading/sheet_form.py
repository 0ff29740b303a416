"""A sheet as the five lines of the character form."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.characters.reading.own_gear import find_gear, is_shield
from bot.characters.reading.traits import in_order, listed, new_trait, with_melee
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import Sheet, SheetForm, Trait, TraitKind
from bot.i18n.game_terms import ARMOUR_NAMES, WEAPON_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from engine.gear import NO_ARMOUR, UNARMED, Armour, Weapon

FIELD_NAMES = {
    "name": Phrase("Name"),
    "attributes": Phrase("Attributes"),
    "skills": Phrase("Skills"),
    "melee": Phrase("Melee pool"),
    "gear": Phrase("Gear"),
}

_BETWEEN = " \n,;."
_TRAIT = re.compile(r"([^\d,;:=+()\n]+)[ :=+]*(\d+(?:[.,]\d+)?)[ :]*(?:\(([^()]*)\))?")


def read_form(form: SheetForm, armoury: Armoury) -> Sheet:
    """The whole sheet, or a refusal that names the field."""
    traits: list[Trait] = []
    sheet = Sheet(names.name(form.name))
    with _in_field("attributes"):
        _add_traits(traits, form.attributes, "attribute")
    with _in_field("skills"):
        _add_traits(traits, form.skills, "skill")
    with _in_field("melee"):
        sheet = with_melee(in_order(replace(sheet, traits=tuple(traits))), form.melee)
    with _in_field("gear"):
        return _with_gear(sheet, form.gear, armoury)


def skill_lines(sheet: Sheet) -> list[str]:
    """fighting 2 (swords 1, axes 1)"""
    lines = []
    for skill in sheet.of_kind("skill"):
        specialisations = listed(sheet.of_kind("specialisation", skill.name))
        lines.append(listed([skill]) + (f" ({specialisations})" if specialisations else ""))
    return lines


@contextmanager
def _in_field(field: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise Refused("{field}: {cause}", field=FIELD_NAMES[field], cause=refused.phrase) from None


def _add_traits(traits: list[Trait], text: str, kind: TraitKind, skill: str = "") -> None:
    rest = "\n".join(map(names.cleaned, text.splitlines())).strip(_BETWEEN)
    while not values.is_nothing(rest):
        match = _TRAIT.match(rest)
        if match is None or (match[3] is not None and kind != "skill"):
            raise Refused(
                "“{typed}” is unclear. Put a number after each name, as in strong 2, agile 0, "
                "and a skill's specialisations in brackets, as in fighting 2 (swords 1).",
                typed=rest.split("\n")[0],
            )
        traits.append(trait := new_trait(traits, kind, match[1], match[2], skill))
        _add_traits(traits, match[3] or "", "specialisation", trait.name)
        rest = rest[match.end() :].lstrip(_BETWEEN)


def _with_gear(sheet: Sheet, text: str, armoury: Armoury) -> Sheet:
    """The first weapon is the one in hand."""
    items = [item for line in text.splitlines() for item in values.items(line)]
    gear = [_gear(item, armoury) for item in items if not is_shield(item.rstrip("."))]
    weapon, *spare = [each for each in gear if isinstance(each, Weapon)] or [UNARMED]
    armour, *more = [each for each in gear if isinstance(each, Armour)] or [NO_ARMOUR]
    if more:
        raise Refused(
            "A character wears one armour, not both {first} and {second}.", first=armour, second=more[0]
        )
    spares = armoury.spares(each.name for each in spare)
    return replace(sheet, weapon=weapon, spare=spares, armour=armour, shield=len(gear) < len(items))


def _gear(text: str, armoury: Armoury) -> Weapon | Armour:
    # A phone ends the line with a full stop.
    if found := find_gear(text, armoury) or find_gear(text.rstrip("."), armoury):
        return found
    weapons = values.by_spelling(armoury.weapons, WEAPON_NAMES)
    if near := names.nearest(text, [*weapons, *values.by_spelling(armoury.armours, ARMOUR_NAMES), "shield"]):
        raise Refused("There is no “{typed}” here. Did you mean {near}?", typed=text, near=near)
    raise Refused("There is no “{typed}” here. /gear list shows the weapons and armour.", typed=text)
