"""Time as a battle's time limit counts it: it stands still during a server's quiet hours."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count

from bot.servers.settings import Settings


def _waking_spans(settings: Settings, start: int) -> Iterator[tuple[int, float]]:
    """Yield each stretch of time outside quiet hours, from `start` on."""
    if settings.quiet is None:
        yield start, float("inf")
        return
    zone, (begins, ends) = settings.zone, settings.quiet
    midnight = datetime.combine(datetime.fromtimestamp(start, zone).date(), time(), zone)
    for day in count(-1):
        # Adding to a zoned time moves the wall clock, so summer time is taken care of.
        falls = int((midnight + timedelta(days=day, minutes=begins)).timestamp())
        lifts = int((midnight + timedelta(days=day + (ends < begins), minutes=ends)).timestamp())
        if falls > start:
            yield start, falls
        start = max(start, lifts)


def after(settings: Settings, start: int, seconds: int) -> int:
    """Find the moment when this many seconds have passed outside quiet hours."""
    for opens, closes in _waking_spans(settings, start):
        if opens + seconds < closes:
            break
        seconds -= int(closes) - opens
    return opens + seconds


def between(settings: Settings, start: int, end: int) -> int:
    """Count the seconds between two moments that are outside quiet hours."""
    seconds = 0
    for opens, closes in _waking_spans(settings, start):
        if opens >= end:
            break
        seconds += int(min(closes, end)) - opens
    return seconds


def is_quiet(settings: Settings, now: int) -> bool:
    return after(settings, now, 0) != now


def end(settings: Settings, now: int) -> int | None:
    """Find when the present quiet hours end, or give None outside them."""
    return after(settings, now, 0) if is_quiet(settings, now) else None
