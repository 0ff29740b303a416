"""Shapes and text, measured in points."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.battle.render.picture.lettering import SCALE, fitted, font, length
from engine.fighter import Side

Point = tuple[float, float]

# The picture brings its own background, so that it reads the same in a dark and a light theme.
BACKGROUND = "#14161b"
PANEL = "#262a33"
RULE = "#4a505e"
FAINT = "#aab1bf"
INK = "#ffffff"
WOUND = "#ff7b7b"
CONDITION = "#ffe27a"
SIDE_COLOURS: dict[Side, str] = {"party": "#6cc4ff", "foes": "#ffa94d"}

_SMALLEST = 9


class Canvas:
    """Text is placed by its vertical middle."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "PNG", compress_level=4)
        return file.getvalue()

    def box(
        self, corner: Point, opposite: Point, fill: str | None, edge: str | None = None, radius: float = 0
    ) -> None:
        self._draw.rounded_rectangle(_scaled(corner, opposite), radius * SCALE, fill, edge, SCALE)

    def line(self, start: Point, end: Point, colour: str, width: float = 1) -> None:
        self._draw.line(_scaled(start, end), colour, round(width * SCALE))

    def polygon(self, *corners: Point, fill: str) -> None:
        self._draw.polygon(_scaled(*corners), fill)

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        self._draw.ellipse(_scaled((x - radius, y - radius), (x + radius, y + radius)), fill)

    def token(self, x: float, y: float, radius: float, side: Side, fill: str | None = None) -> None:
        """The party is round and the foes are diamonds, so that colour is not needed to tell them apart."""
        fill = fill or SIDE_COLOURS[side]
        if side == "party":
            self.disc(x, y, radius, fill)
        else:
            tip = radius * 1.2
            self.polygon((x - tip, y), (x, y - tip), (x + tip, y), (x, y + tip), fill=fill)

    def drop(self, x: float, y: float) -> None:
        """A wound."""
        self.disc(x, y + 2, 3.4, WOUND)
        self.polygon((x - 3, y + 0.5), (x, y - 5.5), (x + 3, y + 0.5), fill=WOUND)

    def text(
        self, at: Point, text: str, size: int, colour: str, bold: bool = False, anchor: str = "l"
    ) -> float:
        """Returns the length of what was written."""
        self._draw.text(_scaled(at)[0], text, colour, font(size, bold), anchor + "m")
        return length(text, size, bold)

    def text_within(
        self, room: float, at: Point, text: str, size: int, colour: str, bold: bool = False, anchor: str = "l"
    ) -> float:
        """Up to two sizes smaller if need be, and then cut."""
        sizes = range(size, max(_SMALLEST, size - 2) - 1, -1)
        size = next((smaller for smaller in sizes if length(text, smaller, bold) <= room), sizes[-1])
        return self.text(at, fitted(text, room, size, bold), size, colour, bold, anchor)


def _scaled(*points: Point) -> list[tuple[int, int]]:
    return [(round(x * SCALE), round(y * SCALE)) for x, y in points]
