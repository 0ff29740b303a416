"""Typed lengths of time, and counting around quiet hours."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.i18n.phrase import Refused
from bot.parsing import durations
from bot.parsing.lengths import DAY, HOUR
from bot.servers import quiet_hours
from bot.servers.settings import Settings

STOCKHOLM = ZoneInfo("Europe/Stockholm")
NIGHTS = Settings(quiet=(23 * 60, 7 * 60), time_zone="Europe/Stockholm")


def at(*moment):
    return int(datetime(*moment, tzinfo=STOCKHOLM).timestamp())


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90m", 5400),
        ("4 h", 4 * HOUR),
        ("1,5 timmar", 5400),
        ("1H 30 min.", 5400),
        ("2\u00a0days", 2 * DAY),
        (" Live", 120),
        ("none", None),
    ],
)
def test_a_pace_is_read_as_people_type_it(typed, seconds):
    assert durations.pace(typed) == seconds


@pytest.mark.parametrize(
    "typed", ["90", "1h 30", "-5m", "30s", "8 days", "fast", "", "5 miles", "1.000 m", "9" * 5000 + "h"]
)
def test_an_unclear_or_extreme_pace_is_refused(typed):
    with pytest.raises(Refused):
        durations.pace(typed)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("22-07", (1320, 420)),
        ("22.30 – 6:15", (1350, 375)),
        ("11pm to 7am", (1380, 420)),
        ("2200-2400", (1320, 0)),
        ("Off", None),
    ],
)
def test_quiet_hours_are_read_as_people_type_them(typed, minutes):
    assert durations.quiet_hours(typed) == minutes


@pytest.mark.parametrize("typed", ["22", "25-07", "7-7", "22:75-7", "13pm-7am", "8-7"])
def test_impossible_quiet_hours_are_refused(typed):
    with pytest.raises(Refused):
        durations.quiet_hours(typed)


@pytest.mark.parametrize(
    ("typed", "winter", "summer"),
    [
        ("new york", -5, -4),
        ("EST", -5, -4),
        ("edt", -5, -4),
        ("MST", -7, -6),
        ("PST", -8, -7),
        ("CEST", 1, 2),
        ("BST", 0, 1),
        ("AEST", 11, 10),
        ("UTC", 0, 0),
        ("UTC+2", 2, 2),
        ("gmt + 1", 1, 1),
        ("UTC−3", -3, -3),
        ("+05:30", 5.5, 5.5),
        ("UTC-0930", -9.5, -9.5),
        ("UTC+2 · UTC+02:00", 2, 2),
    ],
)
def test_a_time_zone_keeps_the_clock_of_those_who_call_it_that(typed, winter, summer):
    zone = Settings(time_zone=durations.time_zone(typed)).zone
    hours = [datetime(2026, month, 15, tzinfo=zone).utcoffset().total_seconds() / HOUR for month in (1, 7)]
    assert hours == [winter, summer]


@pytest.mark.parametrize("typed", ["UTC+15", "UTC-13", "UTC+2:61", "UTC+5.5", "2", "IST", "UTC+"])
def test_a_time_zone_that_is_not_clear_is_refused(typed):
    with pytest.raises(Refused):
        durations.time_zone(typed)


def test_an_abbreviation_that_was_stored_gets_its_summer_time():
    assert Settings(time_zone="EST").zone == ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    "day", [(2026, 1, 10), (2026, 3, 28), (2026, 10, 24)], ids=["winter", "to summer", "to winter"]
)
def test_the_clock_stops_for_the_night_whatever_summer_time_does(day):
    year, month, date = day
    assert quiet_hours.after(NIGHTS, at(*day, 22), 2 * HOUR) == at(year, month, date + 1, 8)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.integers(0, 1439),
    st.integers(1, 1200),
    st.integers(at(2026, 1, 1), at(2027, 1, 1)),
    st.integers(0, 7 * DAY),
)
def test_a_deadline_is_never_quiet_and_leaves_exactly_its_time(begins, minutes, start, seconds):
    server = Settings(quiet=(begins, (begins + minutes) % 1440), time_zone="Europe/Stockholm")
    deadline = quiet_hours.after(server, start, seconds)
    assert not quiet_hours.is_quiet(server, deadline)
    assert quiet_hours.between(server, start, deadline) == seconds
