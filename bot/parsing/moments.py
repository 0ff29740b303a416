"""A moment to come, as people type it: `3 h`, `18:00`, `tomorrow`, `Monday 9am` or `3 January`."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo

from babel.dates import get_day_names, get_month_names

from bot.i18n.catalogue import LANGUAGES
from bot.i18n.phrase import Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import durations, names
from bot.parsing.lengths import DAY, HOUR, MINUTE

MOST_DAYS = 60
_MORNING = 8 * HOUR  # When a day that is given without a time begins.

_TOMORROW = Synonyms("day: tomorrow", "tomorrow")
_TODAY = Synonyms("day: today", "today")
_FILLER = Synonyms("before a day or a time", "until, till, for, in, on, at, next, the, of")
_FILLERS = re.compile(rf"\b{names.any_of(map(names.folded, _FILLER))}\b|[.,](?!\d)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_DISCORD_TIME = re.compile(r"<t:(\d{1,11})(?::\w)?>")


def moment(text: str, now: int, zone: tzinfo) -> int:
    """Parse the next moment that fits the text, reading days and times of day in this zone."""
    typed = _words(text)
    if stamp := _DISCORD_TIME.fullmatch(typed):
        fitting = [int(stamp[1])]
    elif (seconds := durations.seconds_in(typed)) is not None:
        fitting = [now + seconds]
    else:
        fitting = list(_fitting(typed, datetime.fromtimestamp(now, zone).date(), zone))
    coming = [moment for moment in fitting if now < moment <= now + MOST_DAYS * DAY]
    if not coming:
        raise Refused(
            "“{typed}” is no time in the next {days} days. Type one such as 3 h, 2 days, 18:00, "
            "Monday 9am or 3 January.",
            typed=text,
            days=MOST_DAYS,
        )
    return min(coming)


def _words(text: str) -> str:
    return " ".join(_FILLERS.sub(" ", _ORDINAL.sub("", names.folded(text))).split())


def _fitting(typed: str, today: date, zone: tzinfo) -> Iterator[int]:
    """Yield each moment that the text can mean, as a day, a time of day, or both in either order."""
    for ahead in range(MOST_DAYS + 1):
        day = today + timedelta(days=ahead)
        # A number by itself could as well be a date or a count of hours.
        for called in {*_names_of(day, ahead), *([] if typed.isdecimal() else [""])}:
            for rest in _rests(typed, called):
                minute = durations.time_of_day(rest) if rest else _MORNING // MINUTE
                if minute is not None and (rest or called):
                    yield int((datetime.combine(day, time(), zone) + timedelta(minutes=minute)).timestamp())


def _rests(typed: str, called: str) -> list[str]:
    """List what is left of the text if a day's name begins or ends it."""
    if not called:
        return [typed]
    padded, name = f" {typed} ", f" {called} "
    rests = {padded.removeprefix(name), padded.removesuffix(name)}
    return [rest.strip() for rest in rests if rest != padded]


def _names_of(day: date, ahead: int) -> set[str]:
    called = {day.isoformat(), *{0: _TODAY, 1: _TOMORROW}.get(ahead, ())}
    for language in LANGUAGES:
        for width in ("wide", "abbreviated"):
            weekday = get_day_names(width, locale=language)[day.weekday()]
            month = get_month_names(width, locale=language)[day.month]
            dates = [f"{day.day} {month}", f"{month} {day.day}"]
            called |= {weekday, *dates, *(f"{weekday} {each}" for each in dates)}
            called |= {f"{each} {day.year}" for each in dates}
    return set(map(_words, called))
