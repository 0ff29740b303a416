"""One pair on the track of 0 to 8: two pieces, each with a weapon pointing at the other."""

from dataclasses import dataclass

from bot.battle.render.picture.canvas import BACKGROUND, FAINT, INK, PANEL, SIDE_COLOURS, Canvas
from bot.battle.render.picture.scene import Piece, Track
from engine.gear import FARTHEST


@dataclass(frozen=True, slots=True)
class Ruler:
    """`zero` is the first square's middle, `radius` a piece's, and `head` how thick optimal reach is."""

    zero: float
    square: float
    radius: float
    head: float
    digits: int

    def x(self, distance: float) -> float:
        return self.zero + distance * self.square


def draw_track(canvas: Canvas, ruler: Ruler, y: float, lone: Piece, track: Track) -> None:
    _squares(canvas, ruler, y, track)
    lane = ruler.radius + ruler.head / 2
    _weapon(canvas, ruler, y - lane, lone, start=0, direction=1)
    _weapon(canvas, ruler, y + lane, track.opponent, start=track.distance, direction=-1)
    if track.was is not None:
        _movement(canvas, ruler, y, track.was, track.distance)
    # At distance 0 the two share a square.
    apart = 0 if track.distance else ruler.radius * 0.8
    canvas.token(ruler.zero - apart, y, ruler.radius - 1, lone.side)
    x = ruler.x(track.distance) + apart / 2
    canvas.token(x, y, ruler.radius + 0.5, track.opponent.side, PANEL)
    canvas.token(x, y, ruler.radius - 0.5, track.opponent.side)
    canvas.text((x, y), str(track.distance), ruler.digits + 1, BACKGROUND, bold=True, anchor="m")


def arrow(canvas: Canvas, start: float, end: float, y: float) -> None:
    back = 5 if end < start else -5
    canvas.disc(start, y, 2.5, INK)
    canvas.line((start, y), (end + back, y), INK, 1.4)
    canvas.polygon((end, y), (end + back, y - 3.5), (end + back, y + 3.5), fill=INK)


def _squares(canvas: Canvas, ruler: Ruler, y: float, track: Track) -> None:
    ends = (track.distance, track.distance if track.was is None else track.was)
    half = ruler.radius - 1
    for distance in range(FARTHEST + 1):
        corners = (ruler.x(distance - 0.5) + 1, y - half), (ruler.x(distance + 0.5) - 1, y + half)
        canvas.box(*corners, BACKGROUND, radius=2)
        if distance and not min(ends) <= distance <= max(ends):
            canvas.text((ruler.x(distance), y), str(distance), ruler.digits, FAINT, anchor="m")


def _weapon(canvas: Canvas, ruler: Ruler, y: float, piece: Piece, start: int, direction: int) -> None:
    """A thin shaft for poorer reach and a thick head for optimal, cut off where they pass the opponent."""

    def x(distance: float) -> float:
        return ruler.x(max(-0.5, start + direction * distance))

    colour = SIDE_COLOURS[piece.side]
    canvas.line((x(0), y), (x(0), y + direction * ruler.radius), colour, 1.4)
    canvas.line((x(0), y), (x(piece.reach + 0.4), y), colour, 1.4)
    left, right = sorted((x(piece.optimal[0] - 0.45), x(piece.optimal[1] + 0.45)))
    if right > left:
        canvas.box((left, y - ruler.head / 2), (right, y + ruler.head / 2), colour, radius=1.5)


def _movement(canvas: Canvas, ruler: Ruler, y: float, was: int, distance: int) -> None:
    direction = 1 if distance > was else -1
    start = ruler.x(was) - direction * ruler.square / 5
    arrow(canvas, start, ruler.x(distance) - direction * ruler.radius * (1.1 if distance else 1.5), y)
