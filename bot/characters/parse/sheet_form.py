"""Parse a sheet from the five fields of the character form, naming every fault at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce

from bot.characters.parse.gear_line import AND, GearLine
from bot.characters.parse.traits import in_order, listed, new_trait, with_melee
from bot.characters.state.armoury import Armoury, few_enough
from bot.characters.state.sheet import Sheet, SheetForm, Trait, TraitKind
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from engine.gear import NO_ARMOUR, UNARMED

_MOST_NOTED = 25
FIELD_NAMES = {
    "name": Phrase("Name"),
    "attributes": Phrase("Attributes"),
    "skills": Phrase("Skills"),
    "melee": Phrase("Melee pool"),
    "gear": Phrase("Gear"),
}

_BETWEEN = re.compile(rf"[ \n,;.]*+(?:{AND} )?", re.IGNORECASE)
_TRAIT = re.compile(r"([^\d,;:=+()\n]++)[ :=+]*+(\d++(?:[.,]\d++)?)[ :]*+(?:\(([^()]*+)\))?")
_UNCLEAR = re.compile(r"(?:\([^()\n]*+\)?|[^,;\n])++")


class Faults:
    def __init__(self) -> None:
        self._found: list[Phrase] = []
        self._noted = 0

    @contextmanager
    def noted(self, field: Phrase) -> Iterator[None]:
        """Note any refusal from within as a fault in this field, and let parsing go on."""
        try:
            yield
        except Refused as refused:
            fault = Phrase("{field}: {cause}", field=field, cause=refused.phrase)
            self._noted += 1
            if not any(_same(fault, other) for other in self._found):
                self._found.append(fault)
            if self._noted == _MOST_NOTED:
                self._found.append(Phrase("There may be more faults than these."))
                self.require_none()

    def require_none(self) -> None:
        """Refuse with a line for each fault."""
        if self._found:
            whole = reduce(
                lambda above, fault: Phrase("{above}\n{fault}", above=above, fault=fault), self._found
            )
            raise Refused(whole.message, **whole.facts) from None


def _same(one: object, other: object) -> bool:
    if isinstance(one, Phrase) and isinstance(other, Phrase):
        return one.message == other.message and all(map(_same, one.facts.values(), other.facts.values()))
    return one == other


def parse_form(form: SheetForm, armoury: Armoury) -> Sheet:
    """Parse the form into a sheet, or refuse and name each fault with its field."""
    faults, sheet = Faults(), Sheet(names.cleaned(form.name))
    traits: list[Trait] = []
    with faults.noted(FIELD_NAMES["name"]):
        names.name(form.name)
    _add_traits(traits, form.attributes, "attribute", faults)
    _add_traits(traits, form.skills, "skill", faults)
    with faults.noted(FIELD_NAMES["melee"]):
        sheet = with_melee(in_order(replace(sheet, traits=tuple(traits))), form.melee)
    sheet = _with_gear(sheet, form.gear, armoury, faults)
    faults.require_none()
    return sheet


def skill_lines(sheet: Sheet) -> list[str]:
    """Write each skill on a line, such as `fighting 2 (swords 1, axes 1)`."""
    lines = []
    for skill in sheet.of_kind("skill"):
        specialisations = listed(sheet.of_kind("specialisation", skill.name))
        lines.append(listed([skill]) + (f" ({specialisations})" if specialisations else ""))
    return lines


def _add_traits(traits: list[Trait], text: str, kind: TraitKind, faults: Faults, skill: str = "") -> None:
    rest = "\n".join(map(names.cleaned, text.splitlines())).rstrip(" \n,;.")
    field = FIELD_NAMES["attributes" if kind == "attribute" else "skills"]
    while not values.is_nothing(rest := _BETWEEN.split(rest, maxsplit=1)[-1]):
        match = _TRAIT.match(rest)
        if match and (match[3] is None or kind == "skill"):
            with faults.noted(field):
                # Listed before its number is checked, so that the melee pool is not blamed as well.
                traits.append(new_trait(traits, kind, match[1], 0, skill))
                traits[-1] = new_trait(traits[:-1], kind, match[1], match[2], skill)
            _add_traits(traits, match[3] or "", "specialisation", faults, names.cleaned(match[1]))
        elif match := _UNCLEAR.match(rest):
            with faults.noted(field):
                raise Refused(
                    "“{typed}” is unclear. Put a number after each name, as in strong 2, agile 0, "
                    "and a skill's specialisations in brackets, as in fighting 2 (swords 1).",
                    typed=match[0],
                )
        rest = rest[match.end() if match else 1 :]


def _with_gear(sheet: Sheet, text: str, armoury: Armoury, faults: Faults) -> Sheet:
    """Add the form's gear to a sheet. The first weapon is the one in hand."""
    line, field = GearLine(armoury), FIELD_NAMES["gear"]
    for item in line.items(text):
        with faults.noted(field):
            line.add(item)
    weapon, *spare = line.weapons or [UNARMED]
    armour, *more = line.armours or [NO_ARMOUR]
    with faults.noted(field):
        sheet = replace(sheet, spare=few_enough(spare))
    with faults.noted(field):
        if more:
            raise Refused(
                "A character wears one armour, not both {first} and {second}.", first=armour, second=more[0]
            )
    return replace(sheet, weapon=weapon, armour=armour, shield=line.shield, **line.traits)
