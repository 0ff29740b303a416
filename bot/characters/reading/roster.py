"""A roster: fighters in a CSV file, one kind to a row. See docs/characters.md."""

from bot.characters.state.armoury import Armoury
from bot.characters.state.description import MOST_FIGHTERS, FighterDescription, several
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.csv_table import Row, at_line, read_table
from bot.parsing.text import decode, require_small
from engine.fighter import Fighter, Side

_COLUMNS = {
    "name": Synonyms("column: name", "name, fighter"),
    "pool": Synonyms("column: pool", "pool, melee pool, dice"),
    "weapon": Synonyms("column: weapon", "weapon"),
    "side": Synonyms("column: side", "side, team"),
    "armour": Synonyms("column: armour", "armour, armor"),
    "shield": Synonyms("column: shield", "shield"),
    "spare": Synonyms("column: spare", "spare, spares, spare weapon, spare weapons"),
    "wounds": Synonyms("column: wounds", "wounds, wound"),
    "count": Synonyms("column: count", "count, quantity, qty, amount"),
}
_REQUIRED = ("name", "pool", "weapon")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_roster(
    data: bytes, armoury: Armoury, default_side: Side, *, one_of_each: bool = False
) -> list[Fighter]:
    """All of the fighters, unnumbered, or a refusal that names the line. `one_of_each` passes over counts."""
    require_small(len(data))
    if data.startswith(_WORKBOOKS):
        raise Refused("This is a spreadsheet's own kind of file. Save it as CSV, and attach that.")
    fighters: dict[str, Fighter] = {}
    for row in read_table(decode(data), _COLUMNS, _REQUIRED):
        with at_line(row.line):
            described, count = _fighter(row, armoury, default_side)
            for fighter in several(described, 1 if one_of_each else count):
                if names.key(fighter.name) in fighters:
                    raise Refused("{name} is in the roster twice.", name=fighter.name)
                fighters[names.key(fighter.name)] = fighter
            if len(fighters) > MOST_FIGHTERS:
                raise Refused("A roster holds at most {most} fighters.", most=MOST_FIGHTERS)
    if not fighters:
        raise Refused("The roster has a header, but no fighters under it.")
    return list(fighters.values())


def _fighter(row: Row, armoury: Armoury, default_side: Side) -> tuple[Fighter, int]:
    cells = dict(row.cells)
    if missing := [column for column in _REQUIRED if column not in cells]:
        raise Refused("The cell under {column} is empty.", column=missing[0])
    count = values.whole_number(cells.pop("count", 1), Phrase("The count"), 1, MOST_FIGHTERS)
    return FighterDescription(**cells).fighter(armoury, default_side), count
