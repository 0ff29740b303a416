"""The small shapes and words that a picture is made of. Lengths are in points, or pixels on a small phone.

A picture has one byte for each pixel, which gives an ink and its strength. That makes it cheap to put
together and to compress.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Literal, get_args

from PIL import Image, ImageColor, ImageDraw

from bot.battle.render.picture.lettering import SCALE, drawable, drawable_name, fitted, font, length
from bot.battle.render.picture.reveal import Use

Ink = Literal["party", "foes", "white", "faint", "floor", "wound", "defence"]
Tile = Image.Image

# The picture brings its own background, so that it reads the same in a dark and a light theme.
_BACKGROUND = "#1c1f26"
_COLOURS: dict[Ink, str] = {
    "party": "#6cc4ff",
    "foes": "#ffa94d",
    "white": "#ffffff",
    "faint": "#b4bbc8",
    "floor": "#6b7385",
    "wound": "#ff6b6b",
    "defence": "#7ee0a3",
}
_SHADES = 16
_FINE = 4 * SCALE  # Pixels to a point while a shape is drawn, before it is shrunk and so smoothed.
_DIE = (17, 23)  # It has room above for a spike.
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(x, y) for x in (-1, 1) for y in (-1, 1)],
    5: [(0, 0), *((x, y) for x in (-1, 1) for y in (-1, 1))],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def _shades(colour: str) -> list[int]:
    ends = list(zip(ImageColor.getrgb(_BACKGROUND), ImageColor.getrgb(colour), strict=True))
    return [
        dark + (light - dark) * shade // (_SHADES - 1) for shade in range(_SHADES) for dark, light in ends
    ]


PALETTE = bytes(part for ink in get_args(Ink) for part in _shades(_COLOURS[ink]))


def solid(ink: Ink) -> int:
    """The place in `PALETTE` of an ink at full strength. The background is 0."""
    return get_args(Ink).index(ink) * _SHADES + _SHADES - 1


def _palette_indexes(ink: Ink) -> list[int]:
    """Map each of the 256 levels of grey to the ink's shade in `PALETTE`."""
    first = solid(ink) - _SHADES + 1
    return [shade and first + shade for shade in range(_SHADES) for _ in range(256 // _SHADES)]


@lru_cache(maxsize=512)  # Words are half the cost of a picture, and the same ones come every round.
def label(text: str, ink: Ink, size: int, room: int, number: int | None = None) -> Tile:
    """Draw a text, shortened to fit `room`. If `number` is given it is that fighter's name, in bold."""
    bold = number is not None
    text = drawable(text) if number is None else drawable_name(text, number)
    text = fitted(text, room, size, bold)
    cover = Image.new("L", (ceil(length(text, size, bold) * SCALE) + 1, (size + 4) * SCALE))
    ImageDraw.Draw(cover).text((0, (size + 1) * SCALE), text, 255, font(size, bold), "ls")
    return cover.point(_palette_indexes(ink))


def _shape(
    size: tuple[int, int], box: tuple[int, int], ink: Ink, draw: Callable[[ImageDraw.ImageDraw], object]
) -> Tile:
    """Call `draw` on a canvas of `box` times `_FINE` pixels, and shrink the result to `size` points."""
    cover = Image.new("L", (box[0] * _FINE, box[1] * _FINE))
    draw(ImageDraw.Draw(cover))
    return cover.resize((size[0] * SCALE, size[1] * SCALE), Image.Resampling.BOX).point(_palette_indexes(ink))


def _fine(*numbers: float) -> list[float]:
    return [number * _FINE for number in numbers]


# The shapes are drawn large and shrunk, which would be a third of the cost of every picture.
@lru_cache(maxsize=16)
def figure(ink: Ink, height: int, *, prone: bool) -> Tile:
    """A person, who stands or lies."""

    def draw(on: ImageDraw.ImageDraw) -> None:
        on.ellipse(_fine(2.5, 0, 9.5, 7), 255)
        on.rounded_rectangle(_fine(1, 8, 11, 18), 2.5 * _FINE, 255)
        for left in (2, 6.6):
            on.rounded_rectangle(_fine(left, 15, left + 3.4, 26), _FINE, 255)

    standing = _shape((round(height * 12 / 26), height), (12, 26), ink, draw)
    return standing.transpose(Image.Transpose.ROTATE_90) if prone else standing


@lru_cache(maxsize=16)
def blade_tip(ink: Ink, size: tuple[int, int], direction: int) -> Tile:
    """A blade's tip, to the right for 1 and to the left for -1."""
    base, tip = (0, 8) if direction > 0 else (8, 0)
    return _shape(size, (8, 8), ink, lambda on: on.polygon(_fine(base, 0, tip, 4, base, 8), 255))


@lru_cache(maxsize=1)
def blood_drop() -> Tile:
    """A drop of blood, which stands for a wound."""

    def draw(on: ImageDraw.ImageDraw) -> None:
        on.ellipse(_fine(0.6, 4.2, 7.4, 11), 255)
        on.polygon(_fine(1, 6, 4, 0, 7, 6), 255)

    return _shape((8, 11), (8, 11), "wound", draw)


def _disc(on: ImageDraw.ImageDraw, x: float, y: float, radius: float, grey: int) -> None:
    on.ellipse(_fine(x - radius, y - radius, x + radius, y + radius), grey)


@lru_cache(maxsize=64)
def die(face: int, ink: Ink, *, filled: bool, spike: bool) -> Tile:
    """A rolled die. A spike has a point on top, so that it shows without colour."""

    def draw(on: ImageDraw.ImageDraw) -> None:
        on.rounded_rectangle(_fine(0, 4, 17, 21), 3 * _FINE, 255 * filled, 255, _FINE)
        if spike:
            on.polygon(_fine(4.5, 4.5, 8.5, 0, 12.5, 4.5), 255)
        for x, y in _PIPS[face]:
            _disc(on, 8.5 + 4.2 * x, 12.5 + 4.4 * y, 1.7, 0 if filled else 255)

    return _shape(_DIE, _DIE, ink, draw)


@lru_cache(maxsize=8)
def aside_die(use: Use) -> Tile:
    """A die that was set aside, as the sign that cards have for its use. A cancelled one is struck out."""

    def draw(on: ImageDraw.ImageDraw) -> None:
        if use == "move":
            for x, y in ((1.5, 8), (9.5, 4)):
                on.ellipse(_fine(x, y, x + 6, y + 9), 255)
                _disc(on, x + 3, y + 11.3, 2, 255)
        elif use == "defence":
            on.polygon(_fine(8.5, 4, 16, 6.5, 15.5, 13, 13, 18, 8.5, 21.5, 4, 18, 1.5, 13, 1, 6.5), 255)
        elif use == "other":
            on.rounded_rectangle(_fine(1, 5, 16, 20), 3 * _FINE, 0, 255, _FINE)
        else:
            for ring, radius in enumerate((8.5, 6.7, 4.9, 3.1, 1.6)):
                _disc(on, 8.5, 12.5, radius, 0 if ring % 2 else 255 if use == "manoeuvre" else 120)
        if use == "cancelled":
            for ends in ((1, 5, 16, 20), (1, 20, 16, 5)):
                on.line(_fine(*ends), 255, 2 * _FINE)

    return _shape(_DIE, _DIE, "defence" if use == "defence" else "white", draw)
