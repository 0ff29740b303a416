"""Messages that wait in the outbox. They say what to tell, and are worded when they are sent."""

from dataclasses import dataclass
from typing import Literal

from bot.battle.state.notices import Notice
from engine.fighter import Side


@dataclass(frozen=True)
class News:
    """Notices, and steps by their position in the log, as one post."""

    items: tuple[Notice | int, ...]
    kind: Literal["news"] = "news"


@dataclass(frozen=True)
class RoundReport:
    position: int
    kind: Literal["round"] = "round"


@dataclass(frozen=True)
class Rest:
    """The steps that were played out when no person had a fighter left. `position` is the last round's."""

    positions: tuple[int, ...]
    position: int
    kind: Literal["rest"] = "rest"


@dataclass(frozen=True)
class Board:
    """Bring the board up to date."""

    kind: Literal["board"] = "board"


@dataclass(frozen=True)
class Card:
    """What a seat is asked, or how things stand for it. A `quiet` one asks nothing of its reader."""

    seat: int
    kind: Literal["card"] = "card"
    quiet: bool = False
    taken: tuple[str, ...] = ()  # Fighters of theirs whom a GM has just removed or handed on.
    since: tuple[int, ...] = ()  # The positions of rulings and other such steps that no card has told yet.
    again: bool = False  # The reader has had a card since the last round.
    if_changed: bool = False  # It is dropped unless those steps changed what it shows.


@dataclass(frozen=True)
class Reminder:
    """Reminds a seat of a deadline. It is dropped unless the seat is still awaited for that deadline."""

    seat: int
    deadline: int
    kind: Literal["reminder"] = "reminder"


@dataclass(frozen=True)
class ToGm:
    seat: int
    notice: Notice
    kind: Literal["to_gm"] = "to_gm"


@dataclass(frozen=True)
class ToJudge:
    """Asks a GM for the pending ruling with the id `matter`, about the round at `position` in the log."""

    seat: int
    matter: int
    position: int
    kind: Literal["to_judge"] = "to_judge"
    quiet: bool = False


@dataclass(frozen=True)
class Away:
    """Tells somebody that they are no longer waited for. Dropped if they are back."""

    seat: int
    kind: Literal["away"] = "away"


@dataclass(frozen=True)
class Outcome:
    """Tells a GM which heroes have fallen and whether that was the end. `position` is that of any round."""

    seat: int
    fallen: tuple[int, ...]
    ended: bool
    position: int | None
    kind: Literal["outcome"] = "outcome"


@dataclass(frozen=True)
class Decided:
    """Asks a GM what to do now that `side` has as good as lost."""

    seat: int
    side: Side
    quiet: bool = False
    kind: Literal["decided"] = "decided"


Personal = Card | Reminder | ToGm | ToJudge | Away | Outcome | Decided
"""These are DMs, and go to the channel with a mention when the DM is refused."""
Message = News | RoundReport | Rest | Board | Personal


@dataclass(frozen=True)
class Posted:
    """The battle's messages that are edited or linked to."""

    channel: int = 0
    board: tuple[tuple[int, str], ...] = ()  # Each message, and a digest of what it shows.
    key: str = ""  # A board with another key is posted anew, at the bottom, rather than edited.
    report: tuple[int, int] | None = None  # The latest round's position in the log, and its message.
