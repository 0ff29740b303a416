"""Lengths of time, hours of the day and time zones, as people type them."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from bot.parsing.lengths import DAY, HOUR, MINUTE, PACES
from bot.parsing.values import by_spelling, is_nothing

SHORTEST = MINUTE
LONGEST = 7 * DAY
LONGEST_QUIET = 20 * HOUR

PACE_NAMES = {"live": Phrase("live"), "day": Phrase("day"), "slow": Phrase("slow"), "none": Phrase("none")}
_UNITS = {
    1: Synonyms("unit: second", "s, sec, secs, second, seconds"),
    MINUTE: Synonyms("unit: minute", "m, min, mins, minute, minutes"),
    HOUR: Synonyms("unit: hour", "h, hr, hrs, hour, hours"),
    DAY: Synonyms("unit: day", "d, day, days"),
    7 * DAY: Synonyms("unit: week", "w, week, weeks"),
}
_SECONDS = {names.folded(word): seconds for seconds, words in _UNITS.items() for word in words}
_PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?) ?([^\W\d_]+)\.?,? ?")
_TO = names.any_of(map(names.folded, Synonyms("to, as in 22 to 7", "to")))
_HOUR = r"(\d{1,2})(?:[:.]?(\d\d))? ?(am|pm)?"
_HOURS = re.compile(rf"{_HOUR} ?(?:[-–—−]|{_TO}) ?{_HOUR}")
_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])(\d{1,2})(?:[:.]?(00|30|45))?")
# Whoever types EST means New York's clock, but the zone of that name has no summer time.
_ABBREVIATED = {
    abbreviation: zone
    for zone, abbreviations in {
        "America/New_York": "ET EST EDT",
        "America/Chicago": "CT CST CDT",
        "America/Denver": "MT MST MDT",
        "America/Los_Angeles": "PT PST PDT",
        "America/Anchorage": "AKST AKDT",
        "America/Halifax": "AST ADT",
        "Pacific/Honolulu": "HST",
        "Europe/London": "BST",
        "Europe/Lisbon": "WET WEST",
        "Europe/Berlin": "CET CEST MET",
        "Europe/Helsinki": "EET EEST",
        "Asia/Tokyo": "JST",
        "Australia/Perth": "AWST",
        "Australia/Adelaide": "ACST ACDT",
        "Australia/Sydney": "AEST AEDT",
        "Pacific/Auckland": "NZST NZDT",
    }.items()
    for abbreviation in abbreviations.split()
}


def seconds_in(text: str) -> int | None:
    """Parse `90m`, `4 h` or `1h 30m` into seconds, or return None. A bare number has no unit."""
    typed = names.folded(text)
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in _SECONDS for _, unit in parts):
        return None
    return round(sum(float(amount.replace(",", ".")) * _SECONDS[unit] for amount, unit in parts))


def length(text: str) -> int:
    """Parse the length of a time limit, in seconds."""
    seconds = seconds_in(text)
    if seconds is None:
        raise Refused("“{typed}” is not a length of time. Type one such as 90m, 4 h or 2 days.", typed=text)
    if not SHORTEST <= seconds <= LONGEST:
        raise Refused("The time must be from 1 minute to 7 days.")
    return seconds


def pace(text: str) -> int | None:
    """Parse a pace's name or a length into seconds for a round. None means no time limit."""
    for name, seconds in by_spelling(PACES, PACE_NAMES).items():
        if names.folded(name) == names.folded(text):
            return seconds
    if not re.search(r"\d", text):
        raise Refused("The pace is live, day, slow, none or a length such as 90m, not “{typed}”.", typed=text)
    return length(text)


def quiet_hours(text: str) -> tuple[int, int] | None:
    """Parse `22-07`, `22:30–6:30` or `10pm to 7am` into two times, in minutes after midnight."""
    if is_nothing(text):
        return None
    match = _HOURS.fullmatch(names.folded(text))
    begins, ends = (_minute(*match.groups()[at : at + 3]) if match else None for at in (0, 3))
    if begins is None or ends is None:
        raise Refused("Type quiet hours like 22:00-07:00, or off. “{typed}” is neither.", typed=text)
    if not 0 < (ends - begins) * MINUTE % DAY <= LONGEST_QUIET:
        raise Refused("Quiet hours must last from a minute to 20 hours.")
    return begins, ends


def time_of_day(text: str) -> int | None:
    """Parse `18:00` or `6pm` into minutes after midnight, or return None."""
    match = re.fullmatch(_HOUR, names.folded(text))
    return _minute(*match.groups()) if match else None


def _minute(hours: str, minutes: str | None, half: str | None) -> int | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute >= 60 or hour * 60 + minute > 24 * 60 or (half and not 1 <= hour <= 12):
        return None
    return (hour % 12 + 12 * (half == "pm") if half else hour % 24) * 60 + minute


@cache  # Listing them reads the disk for 10 ms, and autocomplete asks at every key.
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory", *_ABBREVIATED})


def time_zone(text: str) -> str:
    """Find a time zone by its full name, its city, an abbreviation such as EST or an offset such as UTC+2."""
    named = text.rpartition(" · ")[2]  # A choice that is pasted arrives as its label.
    if offset := _offset(named):
        return str(offset)
    typed = names.folded(named).replace(" ", "_")
    if typed.upper() in _ABBREVIATED:
        return _ABBREVIATED[typed.upper()]
    found = [zone for zone in time_zones() if typed == zone.lower()]
    found = found or [z for z in time_zones() if z.lower().endswith(f"/{typed}") and not z.startswith("Etc/")]
    if not found:
        raise Refused("Unknown time zone “{typed}”. Type one such as Europe/Stockholm or UTC+2.", typed=text)
    return found[0]


def zone_called(name: str) -> tzinfo:
    """Return the zone that `time_zone` has named. Older settings may hold an abbreviation."""
    return _offset(name) or ZoneInfo(_ABBREVIATED.get(name, name))


def _offset(text: str) -> timezone | None:
    match = _OFFSET.fullmatch("".join(text.lower().split()))
    if match is None:
        return None
    ahead = timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * (1 if match[1] == "+" else -1)
    return timezone(ahead) if timedelta(hours=-12) <= ahead <= timedelta(hours=14) else None
