"""Things that happen around a battle, as they wait in the outbox."""

from dataclasses import dataclass
from typing import Literal

NoticeKind = Literal[
    "began",
    "latecomers",
    "latecomer_removed",
    "resolved_now",
    "extended",
    "paused",
    "resumed",
    "marked_away",
    "missed_twice",
    "left",
    "handed",
    "gm_added",
    "taken_over",
    "moved_here",
    "moved_away",
    "forgotten",
    "stalemate",
    "fault",
    "unreadable",
    "stalled",
    "restored",
]


@dataclass(frozen=True)
class Notice:
    """Something that happened around the battle rather than in it. `number` is a time or a channel."""

    what: NoticeKind
    seat: int | None = None
    names: tuple[str, ...] = ()
    number: int = 0
