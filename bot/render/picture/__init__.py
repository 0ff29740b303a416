"""The melee as a picture: each pair on its distance track, with what each weapon reaches."""

import hashlib
import threading
from functools import partial

from bot.render.picture.alt import alt_text
from bot.render.picture.scene import skirmishes
from bot.render.picture.sheets import Sheet, sheets
from bot.render.post import File
from bot.render.words import Words
from engine.battle import Battle

__all__ = ["pictures"]

_STYLE = 1  # Part of every file name: raise it when the same sheet comes to be drawn differently.
_DRAWING = threading.Lock()  # The fonts are shared, and FreeType serves one thread at a time.


def pictures(t: Words, battle: Battle, fighter: int | None = None) -> list[File]:
    """The board, or one fighter's pairs from their side. Nothing is drawn until `File.content` is called."""
    t = t.plain
    return [
        File(_name(sheet), partial(_png, sheet), alt_text(t, sheet))
        for sheet in sheets(t, skirmishes(t, battle, fighter))
    ]


def _name(sheet: Sheet) -> str:
    return f"track-{hashlib.sha256(ascii((_STYLE, sheet)).encode()).hexdigest()[:12]}.png"


def _png(sheet: Sheet) -> bytes:
    # Pillow is slow to import, and most commands never draw.
    from bot.render.picture.layout import drawn

    with _DRAWING:
        return drawn(sheet)
