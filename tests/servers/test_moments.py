"""The ways to say until when."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.i18n.phrase import Refused
from bot.parsing.moments import moment

ZONE = ZoneInfo("Europe/Stockholm")
NOW = int(datetime(2026, 3, 27, 14, 0, tzinfo=ZONE).timestamp())  # A Friday. Summer time begins on Sunday.


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 h", "03-27 17:00"),
        ("for 1h 30m", "03-27 15:30"),
        ("2 weeks", "04-10 15:00"),
        ("18:00", "03-27 18:00"),
        ("until 6 PM", "03-27 18:00"),
        ("9.30", "03-28 09:30"),
        ("today 18", "03-27 18:00"),
        ("tomorrow", "03-28 08:00"),
        ("7pm tomorrow", "03-28 19:00"),
        ("Monday at 9am", "03-30 09:00"),
        ("fri", "04-03 08:00"),
        ("Friday, 20:00", "03-27 20:00"),
        ("the 3rd of April", "04-03 08:00"),
        ("Apr 3 2026 12:15", "04-03 12:15"),
        ("2026-04-12", "04-12 08:00"),
        ("på söndag kl. 19", "03-29 19:00"),
        ("i morgon", "03-28 08:00"),
        ("5 maj", "05-05 08:00"),
        (f"<t:{NOW + 60}:F>", "03-27 14:01"),
    ],
)
def test_a_moment_is_the_next_that_fits(typed, meant):
    assert f"{datetime.fromtimestamp(moment(typed, NOW, ZONE), ZONE):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "until",
        "5",
        "3/4",
        "25:00",
        "today 9am",
        "26 March",
        "61 days",
        "0 h",
        "Monday 3 April",
        "18:00 EST",
    ],
)
def test_anything_else_is_refused_whole(typed):
    with pytest.raises(Refused):
        moment(typed, NOW, ZONE)
