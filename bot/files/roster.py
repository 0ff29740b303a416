"""A roster: fighters in a CSV file, one kind to a row. See docs/characters.md."""

from bot import names, typed
from bot.files.table import Row, at_line, read_table
from bot.files.text import decode
from bot.phrase import Phrase, Refused
from bot.state.game import MOST_FIGHTERS
from engine.fighter import Fighter, Side

LARGEST_FILE = 64 * 1024

_COLUMNS = {
    "name": ("namn", "fighter", "kämpe"),
    "pool": ("melee pool", "dice", "pöl", "tärningspöl", "närstridspöl", "tärningar"),
    "weapon": ("vapen",),
    "side": ("sida", "team"),
    "armour": ("armor", "rustning"),
    "shield": ("sköld",),
    "spare": ("spares", "spare weapon", "spare weapons", "reserv", "reservvapen"),
    "wounds": ("wound", "sår"),
    "count": ("quantity", "qty", "amount", "antal"),
}
_REQUIRED = ("name", "pool", "weapon")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def require_small(size: int) -> None:
    """For rosters and sheets alike. An attachment's size is known before it is fetched."""
    if size > LARGEST_FILE:
        raise Refused("That file is too large: the most is {most} KiB.", most=LARGEST_FILE // 1024)


def read_roster(
    data: bytes, armoury: typed.Armoury, default_side: Side, *, one_of_each: bool = False
) -> list[Fighter]:
    """All of the fighters, unnumbered, or a refusal that names the line. `one_of_each` passes over counts."""
    require_small(len(data))
    if data.startswith(_WORKBOOKS):
        raise Refused("This is a spreadsheet's own kind of file. Save it as CSV, and attach that.")
    fighters: dict[str, Fighter] = {}
    for row in read_table(decode(data), _COLUMNS, _REQUIRED):
        with at_line(row.line):
            described, count = _fighter(row, armoury, default_side)
            for fighter in typed.several(described, 1 if one_of_each else count):
                if names.key(fighter.name) in fighters:
                    raise Refused("{name} is in the roster twice.", name=fighter.name)
                fighters[names.key(fighter.name)] = fighter
            if len(fighters) > MOST_FIGHTERS:
                raise Refused("A roster holds at most {most} fighters.", most=MOST_FIGHTERS)
    if not fighters:
        raise Refused("The roster has a header, but no fighters under it.")
    return list(fighters.values())


def _fighter(row: Row, armoury: typed.Armoury, default_side: Side) -> tuple[Fighter, int]:
    cells = dict(row.cells)
    if missing := [column for column in _REQUIRED if column not in cells]:
        raise Refused("The cell under {column} is empty.", column=missing[0])
    count = typed.whole_number(cells.pop("count", 1), Phrase("The count"), 1, MOST_FIGHTERS)
    return typed.TypedFighter(**cells).fighter(armoury, default_side), count
