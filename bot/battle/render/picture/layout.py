"""Where everything stands in a picture, in points."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.battle.render.picture import tiles
from bot.battle.render.picture.lettering import SCALE
from bot.battle.render.picture.scene import Panel, Piece, Track
from bot.battle.render.picture.tiles import Ink, Tile
from engine.gear import FARTHEST

WIDTH = 300
_EDGE = 6
_MOST_DROPS = 3
_DASH = 4


class Ruler(NamedTuple):
    """The measures of one pair's row. `zero` is the first square's middle, and `floor` is from the top."""

    height: int
    zero: int
    square: int
    floor: int
    figure: int
    blade: int

    def x(self, distance: float) -> float:
        return self.zero + distance * self.square


ROOMY = Ruler(height=68, zero=22, square=32, floor=50, figure=26, blade=4)
DENSE = Ruler(height=33, zero=87, square=16, floor=19, figure=16, blade=2)


class _Row:
    """One pair's strip of a picture."""

    def __init__(self, image: Image.Image, top: int, ruler: Ruler) -> None:
        self.image, self.top, self.ruler = image, top, ruler

    def put(self, tile: Tile, x: float, y: float, across: float = 0) -> float:
        """Paste a tile and return its width. `y` is its middle, and `x` is the share `across` along it."""
        left, top = x * SCALE - across * tile.width, (self.top + y) * SCALE - tile.height / 2
        self.image.paste(tile, (round(left), round(top)))
        return tile.width / SCALE

    def bar(self, ink: Ink, start: float, end: float, y: float, thickness: float) -> None:
        top, (left, right) = self.top + y - thickness / 2, sorted((start, end))
        box = (
            round(left * SCALE),
            round(top * SCALE),
            round(right * SCALE),
            round((top + thickness) * SCALE),
        )
        self.image.paste(tiles.solid(ink), box)


def drawn(panel: Panel) -> bytes:
    """Draw a panel as a PNG."""
    ruler = DENSE if panel.dense else ROOMY
    image = Image.new("L", (WIDTH * SCALE, (len(panel.tracks) * ruler.height + 2) * SCALE))
    for place, track in enumerate(panel.tracks):
        row = _Row(image, 1 + place * ruler.height, ruler)
        image.paste(_floor(ruler, track.distance), (0, (row.top + ruler.floor) * SCALE))
        _fighters(row, track)
        for piece, direction in ((track.left, 1), (track.right, -1)):
            (_side_label if panel.dense else _top_label)(row, piece, direction)
    return as_png(image)


def as_png(image: Image.Image) -> bytes:
    """Give a picture its colours, and compress it."""
    image.putpalette(tiles.PALETTE)
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


@lru_cache(maxsize=64)  # It is a third of the drawing, and there are few distances.
def _floor(ruler: Ruler, distance: int) -> Tile:
    """Draw the numbered squares, with those between the fighters and the distance's number lit."""
    size = 10 if ruler is ROOMY else 9
    row = _Row(Image.new("L", (WIDTH * SCALE, (size + 6) * SCALE)), -ruler.floor, ruler)
    for square in range(FARTHEST + 1):
        ink: Ink = "faint" if square <= distance else "floor"
        row.bar(ink, ruler.x(square - 0.5) + 1, ruler.x(square + 0.5) - 1, ruler.floor + 0.5, 1)
        if square == distance:
            digit = tiles.label(str(square), "white", size + 1, ruler.square, 0)
        else:
            digit = tiles.label(str(square), "floor", size, ruler.square)
        row.put(digit, ruler.x(square), ruler.floor + 1 + digit.height / SCALE / 2, 0.5)
    return row.image


def _fighters(row: _Row, track: Track) -> None:
    ruler = row.ruler
    apart = 0 if track.distance else ruler.square / 4  # At distance 0 the two share a square.
    for piece, x in ((track.left, ruler.zero - apart), (track.right, ruler.x(track.distance) + apart)):
        figure = tiles.figure(piece.side, ruler.figure, prone=piece.prone)
        row.put(figure, x, ruler.floor - figure.height / SCALE / 2, 0.5)
    if track.distance:
        _weapon(row, track.left, 0, 1, track.distance)
        _weapon(row, track.right, track.distance, -1, track.distance)


def _weapon(row: _Row, piece: Piece, square: int, direction: int, distance: int) -> None:
    """Draw a weapon out to the last square that it reaches, so that it touches an opponent in reach."""
    ruler, body = row.ruler, row.ruler.figure * 0.2
    y = ruler.floor - ruler.figure * (0.65 if direction > 0 else 0.27)
    start, squares = ruler.x(square) + direction * body, min(piece.reach, distance)
    if not squares:
        return
    end = ruler.x(square + direction * squares) - direction * body * (squares == distance)
    tip = 2 * ruler.blade
    neck = end - direction * tip
    if piece.ranged:
        for along in range(0, round(abs(neck - start)), 2 * _DASH):
            row.bar(piece.side, start + direction * along, start + direction * (along + _DASH), y, 1)
    else:
        # With a hilt, since an arrow would look like movement.
        guard = start + direction * ruler.blade
        row.bar(piece.side, start, guard, y, ruler.blade / 2)
        row.bar(piece.side, guard, neck, y, ruler.blade)
        row.bar(piece.side, guard, guard + direction * ruler.blade / 2, y, 2.5 * ruler.blade)
    row.put(tiles.blade_tip(piece.side, (tip, ruler.blade), direction), end, y, direction > 0)


def _top_label(row: _Row, piece: Piece, direction: int) -> None:
    """Write a name, wounds and weapon on half of the top line. The weapon gets the room that is left."""
    room, wounds = WIDTH // 2 - _EDGE - 6, _wounds(piece)
    name = tiles.label(piece.name, piece.side, 12, room - _width(wounds) - 44, piece.number)
    weapon = tiles.label(piece.weapon, "faint", 11, room - _width([name, *wounds]))
    _line(row, [name, *wounds, weapon], direction, 11)


def _side_label(row: _Row, piece: Piece, direction: int) -> None:
    room, wounds = DENSE.zero - DENSE.square // 2 - _EDGE - 4, _wounds(piece)
    _line(row, [tiles.label(piece.name, piece.side, 10, room, piece.number)], direction, 9)
    weapon = tiles.label(piece.weapon, "faint", 9, room - _width(wounds))
    _line(row, [*wounds, weapon], direction, 23)


def _wounds(piece: Piece) -> list[Tile]:
    if piece.wounds > _MOST_DROPS:
        return [tiles.blood_drop(), tiles.label(f"×{piece.wounds}", "wound", 10, 30)]
    return [tiles.blood_drop()] * piece.wounds


def _width(parts: list[Tile]) -> int:
    return sum(part.width // SCALE + 3 for part in parts)


def _line(row: _Row, parts: list[Tile], direction: int, y: float) -> None:
    x: float = _EDGE if direction > 0 else WIDTH - _EDGE + 3 - _width(parts)
    for part in parts:
        x += row.put(part, x, y) + 3
