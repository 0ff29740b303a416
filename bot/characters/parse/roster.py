"""A roster: fighters in a table, one kind to a row. See docs/foes.md."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, filterfalse

from bot.characters.parse.gear_line import GearLine
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import (
    FEARLESS,
    HERO,
    MOST_FIGHTERS,
    SWEEP,
    TEMPER,
    TOUGH,
    FighterDescription,
    is_temper,
    parse_trait,
)
from bot.characters.state.gear_names import is_shield
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.check_words import SPELT, number_of
from bot.parsing.csv_table import Columns, Row, parse_table
from bot.parsing.text import at_line, require_small, small_text
from engine.fighter import Fighter, Side

_REQUIRED = ("name", "pool", "weapon")
_HEADINGS = {
    "name": Synonyms(
        "column: name",
        "name, fighter, monster name, creature name, character name, npc name, "
        "monster, creature, foe, enemy, npc, character, combatant, unit, type",
    ),
    "pool": Synonyms("column: pool", "pool, melee pool, dice, dice pool, melee dice, combat pool, melee"),
    "weapon": Synonyms(
        "column: weapon", "weapon, weapon 1, main weapon, primary weapon, weapons, weapon type, attack"
    ),
    "side": Synonyms("column: side", "side, team"),
    "armour": Synonyms("column: armour", "armour, armor, armour type, armor type, armour worn, armor worn"),
    "shield": Synonyms("column: shield", "shield, has shield"),
    "spare": Synonyms(
        "column: spare",
        "spare, spares, spare weapon, spare weapons, spare 1, spare 2, weapon 2, weapon 3, weapon 4, "
        "second weapon, 2nd weapon, secondary weapon, backup weapon, backup, sidearm, other weapons, "
        "off-hand, off-hand weapon",
    ),
    "wounds": Synonyms("column: wounds", "wounds, wound"),
    "count": Synonyms(
        "column: count",
        "count, quantity, qty, amount, no. appearing, number appearing, appearing, how many, "
        "copies, number, num, nr, no, #",
    ),
    "tough": TOUGH,
    "sweep": SWEEP,
    "fearless": FEARLESS,
    "hero": HERO,
    "temper": TEMPER,
    "traits": Synonyms("column: traits", "traits, trait"),
}
_COLUMNS = Columns(_HEADINGS, _REQUIRED, lists=("spare", "traits"))
_TOTAL = {*map(names.folded, Synonyms("a table's last row", "total, totals, sum"))}
_NAME_AND_COUNT = re.compile(r"(?P<name>.+) [x×] ?(?P<count>\d{1,3})")
_LONGEST_CELL = 300
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Roster:
    """Each row's fighter with how many of them there are, and the headings and words that were not read."""

    rows: list[tuple[Fighter, int]]
    passed_over: list[str]
    slips: dict[str, str]

    def fighters(self) -> list[Fighter]:
        """List every fighter. Those with one name are numbered across rows: Goblin 1, Goblin 2 and so on."""
        every = [fighter for fighter, copies in self.rows for _ in range(copies)]
        namesakes = Counter(names.key(fighter.name) for fighter in every)
        taken = {key for key, many in namesakes.items() if many == 1}
        return [_numbered(f, taken) if namesakes[names.key(f.name)] > 1 else f for f in every]

    def kinds(self) -> list[Fighter]:
        """List one fighter of each kind. A second row called Goblin, with other figures, is Goblin 2."""
        distinct = dict.fromkeys(fighter for fighter, _ in self.rows)
        first = {names.key(fighter.name): fighter for fighter in reversed(distinct)}
        taken = set(first)
        return [f if f is first[names.key(f.name)] else _numbered(f, taken, start=2) for f in distinct]


def parse_roster(data: bytes, armoury: Armoury, default_side: Side) -> list[Fighter]:
    """Parse a roster into all of its fighters, or refuse and name the line."""
    return parse_rows(data, armoury, default_side).fighters()


def parse_rows(data: bytes, armoury: Armoury, default_side: Side, *, most_kinds: int | None = None) -> Roster:
    """Parse a roster's rows. With `most_kinds`, that many are allowed and their counts are ignored."""
    require_small(len(data))
    if data.startswith(_WORKBOOKS):
        raise Refused("This is a spreadsheet's own kind of file. Save it as CSV, and attach that.")
    table = parse_table(small_text(data), _COLUMNS, counts=not most_kinds)
    roster, most = Roster([], [*table.passed_over], table.slips), most_kinds or MOST_FIGHTERS
    for row in filterfalse(_is_total, table.rows):
        with at_line(row.line):
            cells = _cells(row, armoury, roster.passed_over)
            typed = _count(cells)
            copies = 1 if most_kinds else values.whole_number(typed, Phrase("The count"), 1, most)
            roster.rows.append((FighterDescription(**cells).fighter(armoury, default_side), copies))
            if sum(copies for _, copies in roster.rows) > most:
                raise Refused("A roster holds at most {most} fighters.", most=most)
    if not roster.rows:
        raise Refused("The roster has a header, but no fighters under it.")
    return replace(roster, passed_over=list(dict.fromkeys(roster.passed_over)))


def _is_total(row: Row) -> bool:
    return "weapon" not in row.cells and names.folded(row.cells.get("name", "")).rstrip(":") in _TOTAL


def _count(cells: dict[str, str]) -> str:
    """Remove the count from the cells, and give it: `4`, `x4`, `four`, or the end of `Goblin x4`."""
    if "count" not in cells and (both := _NAME_AND_COUNT.fullmatch(cells["name"])):
        cells.update(both.groupdict())
    typed = cells.pop("count", "1")
    return str(number_of(typed)) if re.fullmatch(SPELT, typed, re.IGNORECASE) else typed.strip("x× ") or typed


def _cells(row: Row, armoury: Armoury, passed_over: list[str]) -> dict[str, str]:
    """Turn a row's cells into the arguments of a `FighterDescription`."""
    if missing := [column for column in _REQUIRED if column not in row.cells]:
        raise Refused("The cell under {column} is empty.", column=missing[0])
    cells = {
        own: names.line(cell, _LONGEST_CELL)
        for own, cell in row.cells.items()
        if own in _REQUIRED or not values.is_blank(cell)
    }
    for column in ("wounds", "tough"):
        if values.is_nothing(cells.get(column, "")):
            cells.pop(column, None)
    if is_shield(cells.get("shield", "")):
        cells["shield"] = "yes"
    # A GM's column of traits may well say sneaky, too.
    traits = values.items(cells.get("traits", ""))
    known = [trait for trait in traits if parse_trait(trait) or is_temper(trait)]
    passed_over += [trait for trait in traits if trait not in known]
    cells |= {"traits": ", ".join(known)}
    return cells | _weapons(cells, armoury) | _armour(cells, armoury)


def _armour(cells: dict[str, str], armoury: Armoury) -> dict[str, str]:
    """Take a shield out of the armour cell, which may say `mail and shield` or only `shield`."""
    items = [*GearLine(armoury).items(cells.get("armour", ""))]
    worn = [item for item in items if not is_shield(item)]
    return {"armour": ", ".join(worn) or "none", "shield": "yes"} if worn != items else {}


def _weapons(cells: dict[str, str], armoury: Armoury) -> dict[str, str]:
    """Split the weapon cell, which may say `none`, `two daggers` or `sword and shield`."""
    typed, line = cells["weapon"], GearLine(armoury)
    if values.is_nothing(typed):
        return {"weapon": "unarmed"}
    try:
        for item in line.items(typed):
            line.add(item)
    except Refused:
        armoury.weapon(item)  # Its refusal lists the weapons.
        raise
    if line.armours or line.traits or not line.weapons:
        return {}
    first, *rest = (weapon.name for weapon in line.weapons)
    spare = ", ".join([*rest, cells.get("spare", "")])
    return {"weapon": first, "spare": spare} | ({"shield": "yes"} if line.shield else {})


def _numbered(fighter: Fighter, taken: set[str], start: int = 1) -> Fighter:
    """Add the first free number to a fighter's name, shortened if need be, and note it as taken."""
    numbered = (f"{fighter.name[: names.LONGEST_NAME - len(f' {n}')].rstrip()} {n}" for n in count(start))
    name = next(name for name in numbered if names.key(name) not in taken)
    taken.add(names.key(name))
    return replace(fighter, name=name)
