"""A character sheet as a TOML file. See docs/characters.md."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import tomli_w

from bot.characters.parse import own_gear
from bot.characters.parse.traits import in_order, melee_text, new_trait, parse_notes, with_melee, with_move
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FEARLESS, NOT_FOR_PLAYERS, SWEEP, TEMPER, TOUGH, toughness
from bot.characters.state.sheet import FORMAT, Sheet, Trait, TraitKind
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.text import small_text
from bot.parsing.toml_file import TomlEntry, parse_document
from engine.gear import Armour, Weapon

T = TypeVar("T")

_KEYS: dict[str, Iterable[str]] = {
    "format": (),
    "name": Synonyms("sheet key: name", "name"),
    "melee": Synonyms("sheet key: melee", "melee, melee pool, pool"),
    "weapon": Synonyms("sheet key: weapon", "weapon"),
    "spare": Synonyms("sheet key: spare", "spare, spares"),
    "armour": Synonyms("sheet key: armour", "armour, armor"),
    "shield": Synonyms("sheet key: shield", "shield"),
    "tough": TOUGH,
    "sweep": SWEEP,
    "fearless": FEARLESS,
    "notes": Synonyms("sheet key: notes", "notes, note"),
    "attributes": Synonyms("sheet key: attributes", "attributes"),
    "skills": Synonyms("sheet key: skills", "skills"),
    "specialisations": Synonyms("sheet key: specialisations", "specialisations, specializations"),
    "moves": Synonyms("sheet key: moves", "moves"),
    "own_weapons": Synonyms("sheet key: own_weapons", "own weapons"),
    "own_armour": Synonyms("sheet key: own_armour", "own armour, own armor"),
}
_WEAPON_KEYS = {
    "optimal": Synonyms("weapon key: optimal", "optimal"),
    "reach": Synonyms("weapon key: reach", "reach"),
    "damage": Synonyms("weapon key: damage", "damage"),
    "balance": Synonyms("weapon key: balance", "balance"),
    "natural": Synonyms("weapon key: natural", "natural"),
    "ranged": Synonyms("weapon key: ranged", "ranged"),
}
_ARMOUR_KEYS = {"value": Synonyms("armour key: value", "value")}


def write_sheet(sheet: Sheet) -> bytes:
    """Write a sheet as TOML, with the figures of its own gear so that the file stands alone."""
    own = own_gear.carried(sheet)
    specialisations = {
        skill.name: _dice(sheet.of_kind("specialisation", skill.name)) for skill in sheet.of_kind("skill")
    }
    optional: dict[str, Any] = {
        "tough": sheet.tough,
        "sweep": sheet.sweep,
        "fearless": sheet.fearless,
        "notes": sheet.notes,
        "attributes": _dice(sheet.of_kind("attribute")),
        "skills": _dice(sheet.of_kind("skill")),
        "specialisations": {skill: found for skill, found in specialisations.items() if found},
        "moves": {move.name: move.dice for move in sheet.moves},
        "own_weapons": {name: _figures(weapon) for name, weapon in own.own_weapons.items()},
        "own_armour": {name: {"value": armour.value} for name, armour in own.own_armours.items()},
    }
    top = {
        "format": FORMAT,
        "name": sheet.name,
        "melee": melee_text(sheet),
        "weapon": sheet.weapon.name,
        "spare": [weapon.name for weapon in sheet.spare],
        "armour": sheet.armour.name,
        "shield": sheet.shield,
    }
    given = {key: value for key, value in optional.items() if value}
    return tomli_w.dumps(top | given, multiline_strings=True).encode()


def parse_sheet(data: bytes, armoury: Armoury) -> Sheet:
    """Parse a sheet, or refuse and name the line. The file's own gear comes before a server's."""
    root = parse_document(small_text(data))
    _require_known_format(root)
    for entry in root.entries():
        if names.folded(entry.key) in map(names.folded, TEMPER):
            with entry.here():
                raise Refused(NOT_FOR_PLAYERS.message)
    fields = root.fields(_KEYS)
    _require(fields, "name", "melee")
    sheet = in_order(Sheet(_parse_entry(fields["name"], names.name), _traits(fields)))
    sheet = _parse_entry(fields["melee"], lambda text: with_melee(sheet, text))
    for entry in _entries(fields, "moves"):
        with entry.here():
            if sheet.move(entry.key):
                raise Refused("This is set twice.")
            sheet = with_move(sheet, entry.key, entry.text())
    own = _own_gear(fields)
    return own_gear.with_stowed(_with_rest(sheet, fields, own_gear.merged(own, armoury)), own.own)


def _dice(traits: Iterable[Trait]) -> dict[str, int]:
    return {trait.name: trait.dice for trait in traits}


def _figures(weapon: Weapon) -> dict[str, object]:
    optimal = "-".join(map(str, dict.fromkeys(weapon.optimal)))
    figures = {"optimal": optimal, "reach": weapon.reach, "damage": weapon.damage, "balance": weapon.balance}
    if weapon.natural:
        figures["natural"] = True
    if weapon.ranged or weapon.reach >= own_gear.RANGED_FROM:
        figures["ranged"] = weapon.ranged
    return figures


def _parse_entry(entry: TomlEntry, parse: Callable[[str], T]) -> T:
    with entry.here():
        return parse(entry.text())


def _require(fields: Mapping[str, TomlEntry], *keys: str) -> None:
    if missing := [key for key in keys if key not in fields]:
        raise Refused("A line that sets {key} is missing.", key=missing[0])


def _require_known_format(root: TomlEntry) -> None:
    """Refuse a newer format first, so that its new keys are not reported as typos."""
    for entry in root.entries():
        if entry.key.lower() == "format":
            with entry.here():
                if values.whole_number(entry.text(), Phrase("The format"), 1, 999) > FORMAT:
                    raise Refused("This sheet is from a newer version of Spikar than this bot runs.")


def _entries(fields: Mapping[str, TomlEntry], key: str) -> Iterable[TomlEntry]:
    return fields[key].entries() if key in fields else ()


def _traits(fields: Mapping[str, TomlEntry]) -> tuple[Trait, ...]:
    traits: list[Trait] = []

    def add(entries: Iterable[TomlEntry], kind: TraitKind, skill: str = "") -> None:
        for entry in entries:
            with entry.here():
                if entry.key.lower() in _KEYS and not entry.text().isdecimal():
                    raise Refused("Move {key} up, above the first [table].", key=entry.key)
                traits.append(new_trait(traits, kind, entry.key, entry.text(), skill))

    add(_entries(fields, "attributes"), "attribute")
    add(_entries(fields, "skills"), "skill")
    skills = {names.key(trait.name): trait.name for trait in traits if trait.kind == "skill"}
    for table in _entries(fields, "specialisations"):
        with table.here():
            if names.key(table.key) not in skills:
                raise Refused(
                    "“{typed}” is not under [skills]. Specialisations go in a table named after their skill, "
                    "such as [specialisations.fighting].",
                    typed=table.key,
                )
        add(table.entries(), "specialisation", skills[names.key(table.key)])
    return tuple(traits)


def _own_gear(fields: Mapping[str, TomlEntry]) -> Armoury:
    own: list[Weapon | Armour] = []
    for key in ("own_weapons", "own_armour"):
        for table in _entries(fields, key):
            gear = _weapon(table, has_format="format" in fields) if key == "own_weapons" else _armour(table)
            with table.here():
                own_gear.require_room(len(own) + 1)
                if Armoury.of(own).find_own(gear.name):
                    raise Refused("This is set twice.")
            own.append(gear)
    return Armoury.of(own)


def _weapon(table: TomlEntry, *, has_format: bool) -> Weapon:
    """Parse a weapon's table one figure at a time, so that a refusal names that figure's line."""
    figures = table.fields(_WEAPON_KEYS)
    known = {"optimal": "0", "damage": "0"}
    with table.here():
        _require(figures, *known)
        weapon = own_gear.own_weapon(table.key, **known)
    # An export gives every figure. One from before there were ranged weapons must not gain one.
    if has_format and {"reach", "balance"} <= figures.keys():
        known["ranged"] = "no"
    for key in filter(figures.__contains__, _WEAPON_KEYS):
        with figures[key].here():
            known[key] = "-".join(figures[key].texts()) if key == "optimal" else figures[key].text()
            weapon = own_gear.own_weapon(table.key, **known)
    return weapon


def _armour(table: TomlEntry) -> Armour:
    figures = table.fields(_ARMOUR_KEYS)
    with table.here():
        _require(figures, "value")
        return own_gear.own_armour(table.key, figures["value"].text())


def _with_rest(sheet: Sheet, fields: Mapping[str, TomlEntry], armoury: Armoury) -> Sheet:
    parsers: dict[str, Callable[[TomlEntry], Any]] = {
        "weapon": lambda entry: armoury.weapon(entry.text()),
        "spare": lambda entry: armoury.spares(entry.texts()),
        "armour": lambda entry: armoury.armour(entry.text()),
        "shield": lambda entry: values.yes_or_no(entry.text(), Phrase("The shield")),
        "tough": lambda entry: toughness(entry.text()),
        "sweep": lambda entry: values.yes_or_no(entry.text(), Phrase("Sweep")),
        "fearless": lambda entry: values.yes_or_no(entry.text(), Phrase("Fearless")),
        "notes": lambda entry: parse_notes(entry.paragraphs()),
    }
    for key in filter(fields.__contains__, parsers):
        with fields[key].here():
            sheet = replace(sheet, **{key: parsers[key](fields[key])})
    return sheet
