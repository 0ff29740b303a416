"""The pictures: each pair on a numbered floor, with weapons as long as they reach, and a round's dice."""

import hashlib
import threading
from collections.abc import Collection, Sequence
from functools import lru_cache, partial

from bot.battle.render.picture import reveal
from bot.battle.render.picture.alt import alt_text, within_limit
from bot.battle.render.picture.scene import Panel, panels, tracks
from bot.i18n.words import Words
from bot.ui.post import File
from engine.battle import Battle
from engine.orders import PLAIN, Order
from engine.report import Report

__all__ = ["dice_pictures", "pictures"]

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

    `against` keeps only those opponents, in that order, and `small` draws the board as for a card.
    Nothing is drawn until `File.content` is called.
    """
    t = t.plain
    shown = [
        track
        for track in tracks(t, battle, fighter, order)
        if against is None or track.right.number in against
    ]
    if against is not None:
        shown.sort(key=lambda track: list(against).index(track.right.number))
    return [
        File(_name("track", panel), partial(_png, panel), alt_text(t, panel))
        for panel in panels(shown, on_a_card=small or fighter is not None)
    ]


def dice_pictures(
    t: Words, before: Battle, report: Report, skirmishes: Sequence[Sequence[int]]
) -> list[File]:
    """What everybody in these skirmishes set aside and rolled. It is drawn by `File.content`."""
    shown = [reveal.rows(t.plain, before, report, skirmish) for skirmish in skirmishes]
    return [
        File(
            _name("dice", sheet),
            partial(_dice_png, sheet),
            _dice_alt(t.plain, [row for skirmish in sheet for row in skirmish]),
            fallback=[reveal.small_line(t, skirmish) for skirmish in sheet],
        )
        for sheet in reveal.sheets(shown)
    ]


def _dice_alt(t: Words, rows: Sequence[reveal.Row]) -> str:
    return within_limit(
        [reveal.in_full(t, row) for row in rows],
        [reveal.in_brief(t, row) for row in rows],
        lambda _: t("Show the dice has the rest."),
    )


def _name(kind: str, shown: Panel | reveal.Sheet) -> str:
    return f"{kind}-{hashlib.sha256(ascii((_STYLE, shown)).encode()).hexdigest()[:12]}.png"


@lru_cache(maxsize=64)  # A card is sent again with the same picture when its order or its news changes.
def _png(panel: Panel) -> bytes:
    # Pillow is slow to import, and most commands never draw.
    from bot.battle.render.picture.layout import drawn

    with _DRAWING:
        return drawn(panel)


def _dice_png(sheet: reveal.Sheet) -> bytes:
    from bot.battle.render.picture.reveal_layout import drawn

    with _DRAWING:
        return drawn(sheet)
