"""Lengths of time in seconds, and the named paces: how long a round may take."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LIVE = 2 * MINUTE
PACES: dict[str, int | None] = {"live": LIVE, "day": 2 * HOUR, "slow": DAY, "none": None}
"""Seconds for a round."""
