"""The words around a track: names, verdicts and the legend."""

from collections.abc import Iterator

from bot.battle.render.picture.canvas import BACKGROUND, CONDITION, FAINT, INK, SIDE_COLOURS, Canvas, Point
from bot.battle.render.picture.lettering import drawable, drawable_name, fitted, length
from bot.battle.render.picture.panels import WIDTH, Panel, Symbol
from bot.battle.render.picture.scene import Danger, Piece
from bot.battle.render.picture.track import arrow

LEGEND_LINE = 15
DROP = 9

_MARGIN = 10
_SYMBOL = 21
_PLATES: dict[Symbol, Danger] = {"hit": "optimal", "weak": "poorer", "step": "step"}


def plate(
    canvas: Canvas, left: float, right: float, y: float, danger: Danger, colour: str, half: float = 8.5
) -> str:
    """Filled within reach, with a striped end if poorly, and hollow a step away. Returns the ink for it."""
    top, bottom = y - half, y + half
    if danger == "optimal":
        canvas.box((left, top), (right, bottom), colour, radius=3)
    elif danger == "poorer":
        canvas.box((left, top), (right, bottom), colour, radius=3)
        for x in (right - 3, right - 7):
            canvas.line((x, top), (x, bottom), BACKGROUND, 1.7)
    elif danger == "step":
        canvas.box((left, top), (right, bottom), None, colour, radius=3)
    return BACKGROUND if danger in ("optimal", "poorer") else INK


def name_line(canvas: Canvas, at: Point, room: float, piece: Piece) -> None:
    """The name comes first, and the weapon gets what is left. Its optimal distance is never cut."""
    x, y = at
    best = "–".join(map(str, dict.fromkeys(piece.optimal)))
    weapon, after = drawable(piece.weapon), 21 + length(best, 11)
    room -= DROP * piece.wounds + after + 5
    name = drawable_name(piece.name, piece.number)
    used = canvas.text_within(room - min(60, length(weapon, 11)), at, name, 13, INK, bold=True)
    x += used + 4
    wounds(canvas, (x, y), piece)
    x += DROP * piece.wounds + 3
    x += canvas.text((x, y + 0.5), fitted(weapon, room - used + 0.5, 11), 11, FAINT) + 4
    canvas.box((x, y - 2), (x + 9, y + 3), SIDE_COLOURS[piece.side], radius=1.5)
    canvas.text((x + 12, y + 0.5), best, 11, FAINT)


def wounds(canvas: Canvas, at: Point, piece: Piece) -> None:
    for wound in range(piece.wounds):
        canvas.drop(at[0] + DROP * (wound + 0.5), at[1])


def conditions(canvas: Canvas, at: Point, room: float, piece: Piece, anchor: str = "l") -> float:
    return canvas.text_within(room, at, ", ".join(piece.conditions), 11, CONDITION, anchor=anchor)


def legend_height(panel: Panel) -> int:
    return max(y for _, y, _, _ in _legend_places(panel)) + LEGEND_LINE


def legend(canvas: Canvas, top: float, panel: Panel) -> None:
    for x, y, symbol, label in _legend_places(panel):
        middle = top + y + LEGEND_LINE / 2
        _symbol(canvas, x, middle, symbol)
        canvas.text_within(WIDTH - x - _SYMBOL, (x + _SYMBOL, middle), label, 10, FAINT)


def _legend_places(panel: Panel) -> Iterator[tuple[float, int, Symbol, str]]:
    x, y = float(_MARGIN), 0
    for symbol, label in panel.legend:
        width = _SYMBOL + length(label, 10)
        if x + width > WIDTH - _MARGIN:
            x, y = _MARGIN, y + LEGEND_LINE
        yield x, y, symbol, label
        x += width + _MARGIN


def _symbol(canvas: Canvas, x: float, y: float, symbol: Symbol) -> None:
    right = x + _SYMBOL - 4
    if symbol == "optimal":
        canvas.box((x, y - 2.5), (right, y + 2.5), FAINT, radius=1.5)
    elif symbol == "poorer":
        canvas.line((x, y), (right, y), FAINT, 1.4)
    elif symbol == "was":
        arrow(canvas, x + 2, right, y)
    elif symbol == "wound":
        canvas.drop(right - 4, y)
    else:
        plate(canvas, x, right, y, _PLATES[symbol], FAINT, half=5.5)
