"""Where a round's dice stand in their picture, in pixels. A row that is too long goes on below."""

from collections.abc import Iterator, Sequence

from PIL import Image

from bot.battle.render.picture import tiles
from bot.battle.render.picture.layout import WIDTH, as_png
from bot.battle.render.picture.lettering import SCALE
from bot.battle.render.picture.reveal import Aside, Name, Rolled, Row, Sheet, Struck
from bot.battle.render.picture.tiles import Tile

_EDGE, _LINE, _MARGIN = 7 * SCALE, 23 * SCALE, 4 * SCALE
_RIGHT = WIDTH * SCALE - _EDGE
_NEAR, _APART = 3 * SCALE, 5 * SCALE
_NAME_ROOM, _LABEL_ROOM = 84, 100  # In points, as labels take them.
_MOST_DRAWN = 4  # More dice of one use are shown as one die and a count.

Group = Sequence[Tile]
"""Tiles that stay on one line."""


def drawn(sheet: Sheet) -> bytes:
    """Draw a sheet as a PNG."""
    names = (_name(row.who).width for skirmish in sheet for row in skirmish)
    indent = _EDGE + max(names) + _APART
    placed: list[tuple[Tile, int, int]] = []
    top, rules = 0, []
    for skirmish in sheet:
        top += _MARGIN
        for row in skirmish:
            for line in _lines(row, indent):
                placed += [(tile, x, top + (_LINE - tile.height) // 2) for tile, x in line]
                top += _LINE
        top += _MARGIN
        rules.append(top)
    image = Image.new("L", (WIDTH * SCALE, top))
    for tile, x, y in placed:
        image.paste(tile, (x, y))
    for y in rules[:-1]:
        image.paste(tiles.solid("floor"), (_EDGE, y, _RIGHT, y + 1))
    return as_png(image)


def _lines(row: Row, indent: int) -> Iterator[list[tuple[Tile, int]]]:
    """Break a row into lines of tiles, each with its left edge. Rolls line up, to be compared."""
    if isinstance(row, Rolled):
        line, x, groups = [(_name(row.who), _EDGE)], indent, _of_roll(row)
    else:
        line, x, groups = [], _EDGE, _of_blow(row)
    for group, gap in groups:
        if x + sum(tile.width + _NEAR for tile in group) - _NEAR > _RIGHT:
            yield line
            line, x = [], indent
        for tile in group:
            line.append((tile, x))
            x += tile.width + _NEAR
        x += gap
    yield line


def _of_roll(row: Rolled) -> Iterator[tuple[Group, int]]:
    """Yield each group of a roll, with the gap that follows it."""
    for count, face in enumerate(row.faces, 1):
        spike = face >= row.spike_on
        die = tiles.die(face, row.who.side if spike else "faint", filled=spike, spike=spike)
        yield [die], _APART * (count == len(row.faces))
    yield from ((_aside(aside), _APART) for aside in row.aside)
    yield from (([tiles.label(remark, "faint", 11, _LABEL_ROOM)], _APART) for remark in row.remarks)


def _of_blow(row: Struck) -> Iterator[tuple[Group, int]]:
    yield [_name(row.who), tiles.label("→", "white", 12, _LABEL_ROOM), _name(row.whom)], _APART
    yield from ((_aside(aside), _APART * (aside is row.met[-1])) for aside in row.met)
    ink: tiles.Ink = "wound" if row.harms else "faint"
    die = [] if row.damage is None else [tiles.die(row.damage, ink, filled=row.harms, spike=False)]
    yield [*die, tiles.label(row.result, ink, 12, _LABEL_ROOM + 60)], 0


def _name(name: Name) -> Tile:
    return tiles.label(name.text, name.side, 12, _NAME_ROOM, name.number)


def _aside(aside: Aside) -> Group:
    die = tiles.aside_die(aside.use)
    dice = [die] * aside.dice
    if aside.dice > _MOST_DRAWN:
        dice = [die, tiles.label(f"×{aside.dice}", "white", 12, _LABEL_ROOM)]
    return [*dice, tiles.label(aside.label, "white", 11, _LABEL_ROOM)] if aside.label else dice
