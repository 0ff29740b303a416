"""A server's settings."""

from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Literal

from bot.i18n.catalogue import Language
from bot.parsing.durations import zone_called
from bot.parsing.lengths import PACES
from engine.rules import Rules

ReportKind = Literal["story", "dice"]


@dataclass(frozen=True)
class Settings:
    """A server's choices. `language` overrides Discord's. `quiet` is minutes after midnight."""

    language: Language | None = None
    rules: Rules = field(default_factory=Rules)
    pace: int | None = PACES["day"]
    quiet: tuple[int, int] | None = None
    time_zone: str = "UTC"
    gm_role: int | None = None
    report: ReportKind = "story"
    keep_wounds: bool = False
    style_version: int = 0  # Goes up whenever the style is set, which outdates what each GM has picked.

    @property
    def zone(self) -> tzinfo:
        return zone_called(self.time_zone)
