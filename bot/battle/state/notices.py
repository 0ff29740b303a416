"""Things that happen around a battle, as they wait in the outbox."""

from dataclasses import dataclass
from typing import Literal

from bot.i18n.phrase import Phrase
from engine.fighter import Fighter

NoticeKind = Literal[
    "began",
    "latecomers",
    "latecomer_removed",
    "resolved_now",
    "extended",
    "paused",
    "resumed",
    "goes_on",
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
    "settings_lost",
    "pace",
    "latecomer_corrected",
    "played_out",
    "away_until",
    "handed_back",
    "unextended",
    "awaited_again",
    "gm_removed",
    "lapsed",
]


@dataclass(frozen=True)
class Notice:
    """Something that happened around the battle, not in it. `number` is a time, a pace or a channel."""

    what: NoticeKind
    seat: int | None = None
    names: tuple[str, ...] = ()
    number: int = 0


@dataclass(frozen=True)
class Remark:
    """What only the GM is told of their own deed. `removal` is the place of one that a tap can undo."""

    phrase: Phrase | None
    removal: int | None = None
    fighter: Fighter | None = None  # As they now are.
