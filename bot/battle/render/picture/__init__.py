"""The melee as a picture: each pair on a numbered floor, with weapons as long as they reach."""

import hashlib
import threading
from collections.abc import Collection
from functools import partial

from bot.battle.render.picture.alt import alt_text
from bot.battle.render.picture.scene import Panel, panels, tracks
from bot.i18n.words import Words
from bot.ui.post import File
from engine.battle import Battle
from engine.orders import PLAIN, Order

__all__ = ["pictures"]

_STYLE = 3  # Part of every file name: raise it when the same panel comes to be drawn differently.
_DRAWING = threading.Lock()  # The fonts are shared, and FreeType serves one thread at a time.


def pictures(
    t: Words,
    battle: Battle,
    fighter: int | None = None,
    order: Order = PLAIN,
    against: Collection[int] | None = None,
    *,
    small: bool = False,
) -> list[File]:
    """The board, or one fighter's pairs with the weapon that their order uses.

    `against` keeps only those opponents, and `small` draws the board as for a card.
    Nothing is drawn until `File.content` is called.
    """
    t = t.plain
    shown = [
        track
        for track in tracks(t, battle, fighter, order)
        if against is None or track.right.number in against
    ]
    return [
        File(_name(panel), partial(_png, panel), alt_text(t, panel))
        for panel in panels(shown, on_a_card=small or fighter is not None)
    ]


def _name(panel: Panel) -> str:
    return f"track-{hashlib.sha256(ascii((_STYLE, panel)).encode()).hexdigest()[:12]}.png"


def _png(panel: Panel) -> bytes:
    # Pillow is slow to import, and most commands never draw.
    from bot.battle.render.picture.layout import drawn

    with _DRAWING:
        return drawn(panel)
