"""The font, and making any name drawable in it and short enough."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

SCALE = 2  # Pixels to a point: sharp on a phone, and cheap to compress.

_NO_SUCH_CHARACTER = "\U0010ffff"
_KEPT_ENDING = 3


@lru_cache(maxsize=16)  # Each call would otherwise read the font file.
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    path = (
        files("bot.battle.render.picture") / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    )
    return ImageFont.truetype(BytesIO(path.read_bytes()), size * SCALE)


def length(text: str, size: int, bold: bool = False) -> float:
    return font(size, bold).getlength(text) / SCALE


def fitted(text: str, room: float, size: int, bold: bool = False) -> str:
    """Shorten a text to fit `room`, keeping its ending so that “Bandit 12” differs from “Bandit 13”."""
    if length(text, size, bold) <= room:
        return text
    start, ending = text[:-_KEPT_ENDING], text[-_KEPT_ENDING:].rpartition(" ")[2]
    cuts = (f"{start[:kept].rstrip()}…{ending}" for kept in range(len(start), 0, -1))
    return next((cut for cut in cuts if length(cut, size, bold) <= room), "")


def drawable(text: str) -> str:
    """Remove the characters that the font lacks, and marks that could pile up into the line above."""
    return " ".join("".join(char for char in _unmarked(text) if _in_font(char)).split())


def drawable_name(name: str, number: int) -> str:
    """A name that loses characters gains the fighter's number, so that no two look alike."""
    left = drawable(name)
    if left and all(map(_in_font, _unmarked(name))):
        return left
    return f"{left or _emoji_in_words(name)} #{number}".lstrip()


def _unmarked(text: str) -> str:
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(char for char in composed if unicodedata.category(char) not in ("Mn", "Me", "Cf", "Cc"))


def _emoji_in_words(name: str) -> str:
    symbols = (char for char in name if unicodedata.category(char) == "So")
    return unicodedata.name(next(symbols, "\0"), "").capitalize()


@lru_cache(maxsize=4096)  # The test draws four glyphs.
def _in_font(char: str) -> bool:
    """Whether the font has a character. Pillow draws the same box for every one that is missing."""
    return char.isascii() or all(
        _glyph(char, bold) != _glyph(_NO_SUCH_CHARACTER, bold) for bold in (False, True)
    )


def _glyph(char: str, bold: bool) -> bytes:
    return bytes(font(12, bold).getmask(char))
