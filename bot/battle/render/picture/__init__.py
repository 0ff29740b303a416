"""The melee as a picture: each pair on its distance track, with what each weapon reaches."""

import hashlib
import threading
from functools import partial

from bot.battle.render.picture.alt import alt_text
from bot.battle.render.picture.panels import Panel, panels
from bot.battle.render.picture.scene import skirmishes
from bot.i18n.words import Words
from bot.ui.post import File
from engine.battle import Battle

__all__ = ["pictures"]

_STYLE = 1  # Part of every file name: raise it when the same sheet comes to be drawn differently.
_DRAWING = threading.Lock()  # The fonts are shared, and FreeType serves one thread at a time.


def pictures(t: Words, battle: Battle, fighter: int | None = None) -> list[File]:
    """The board, or one fighter's pairs from their side. Nothing is drawn until `File.content` is called."""
    t = t.plain
    return [
        File(_name(panel), partial(_png, panel), alt_text(t, panel))
        for panel in panels(t, skirmishes(t, battle, fighter))
    ]


def _name(panel: Panel) -> str:
    return f"track-{hashlib.sha256(ascii((_STYLE, panel)).encode()).hexdigest()[:12]}.png"


def _png(panel: Panel) -> bytes:
    # Pillow is slow to import, and most commands never draw.
    from bot.battle.render.picture.layout import drawn

    with _DRAWING:
        return drawn(panel)
