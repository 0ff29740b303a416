"""Leaving out what matters least, until a card fits a phone's screen of 390 by 700 pixels.

The measures are pixels, taken from screenshots of the simulated Discord.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.i18n.signs import CHECK, DEFENCE, MANOEUVRE, MOVE, ROLL
from bot.ui.post import Menu, Post, Row

_TALLEST = 690  # Letters differ in width, so this leaves a little to spare.
_FRAME = 55  # The bot's name, and the margins of the message and its embed.
_LEAD_LINE, _LEAD_LETTERS = 22, 33
_LINE, _LETTERS = 19.25, 36
_WIDTH, _BUTTON, _MENU = 310, 42, 46
_BUTTON_EDGES, _BUTTON_LETTER = 33, 7.2
_ONE_PAIR, _EACH_OF_SEVERAL = 72, 34
_UNSEEN = re.compile(r"\*|\\|^-# |\]\(<[^>]*>\)")
_SIGN = re.compile("|".join((ROLL, MOVE, MANOEUVRE, DEFENCE, CHECK)))
_MOMENT = re.compile(r"<t:\d+:\w>")


class Detail(NamedTuple):
    """How many one-tap orders and opponents get a line, and whether the rules that apply are told."""

    orders: int = 4
    opponents: int = 3
    remarks: bool = True


def fitted(build: Callable[[Detail], Post], details: Sequence[Detail], pairs: int) -> Post:
    """Build the first of `details` that fits with a picture of `pairs` pairs, or else the last with none."""
    picture = _ONE_PAIR if pairs == 1 else _EACH_OF_SEVERAL * pairs
    for detail in details:
        if _height(post := build(detail)) + picture <= _TALLEST:
            return post
    return replace(post, files=())


def _height(post: Post) -> float:
    lead = sum(_wrapped(line, _LEAD_LETTERS) for line in post.lead.split("\n"))
    lines = sum(_wrapped(line, _LETTERS) for section in post.sections for line in section.lines)
    return _FRAME + lead * _LEAD_LINE + lines * _LINE + sum(map(_row_height, post.rows))


def _wrapped(line: str, letters: int) -> int:
    shown = _MOMENT.sub("ten minutes", _UNSEEN.sub("", line))
    return _rows((len(word) + 1 for word in shown.split(" ")), letters + 1)


def _row_height(row: Row) -> int:
    if isinstance(row, Menu):
        return _MENU
    return _BUTTON * _rows(
        (_BUTTON_EDGES + _BUTTON_LETTER * _letters(button.label) for button in row), _WIDTH
    )


def _letters(label: str) -> float:
    """Measure a label in letters. A sign is as wide as two and a half."""
    return len(_SIGN.sub("", label)) + 2.5 * len(_SIGN.findall(label))


def _rows(widths: Iterable[float], room: float) -> int:
    rows, used = 1, 0.0
    for width in widths:
        rows, used = (rows + 1, width) if used and used + width > room else (rows, used + width)
    return rows
