"""Dice, spikes, chances and lengths of time in words."""

from fractions import Fraction

from bot.i18n.words import Words


def dice(t: Words, count: int) -> str:
    return t.n("{n} die", "{n} dice", count)


def spikes(t: Words, count: int) -> str:
    return t.n("{n} spike", "{n} spikes", count)


def whole_percent(t: Words, chance: Fraction) -> str:
    """Word a chance as a whole percentage, which is 0 or 100 only if it is exactly that."""
    shown = str(round(chance * 100))
    if 0 < chance < 1 and shown in ("0", "100"):
        shown = t.text("<1" if shown == "0" else ">99")
    return t("{percent}%", percent=shown)


def roll_result(t: Words, count: int, fumble: bool) -> str:
    """How many spikes a roll gave, or that it was a fumble."""
    return t("a fumble") if fumble else spikes(t, count)
