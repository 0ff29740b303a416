"""A server's settings."""

from dataclasses import dataclass, field

from bot.catalogue import Language
from engine.rules import Rules

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

LIVE = 2 * MINUTE
PACES: dict[str, int | None] = {"live": LIVE, "day": 2 * HOUR, "slow": DAY, "none": None}
"""Seconds for a round."""


@dataclass(frozen=True)
class Settings:
    """Without a `language`, the server's own in Discord is used. `quiet` is minutes after midnight."""

    language: Language | None = None
    rules: Rules = field(default_factory=Rules)
    pace: int | None = PACES["day"]
    quiet: tuple[int, int] | None = None
    time_zone: str = "UTC"
    gm_role: int | None = None
