"""A pace in words."""

from bot.i18n.words import Words
from bot.parsing.lengths import HOUR, MINUTE


def length(t: Words, seconds: int) -> str:
    """Word a length of time in hours, minutes and seconds."""
    hours, rest = divmod(seconds, HOUR)
    minutes, seconds = divmod(rest, MINUTE)
    parts = (
        (hours, t.n("{n} hour", "{n} hours", hours)),
        (minutes, t.n("{n} minute", "{n} minutes", minutes)),
        (seconds, t.n("{n} second", "{n} seconds", seconds)),
    )
    return " ".join(worded for amount, worded in parts if amount)


def pace(t: Words, seconds: int | None) -> str:
    """Word a round's time limit, or say that there is none."""
    return t("No deadlines") if seconds is None else t("Up to {length} a round", length=length(t, seconds))
