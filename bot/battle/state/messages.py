"""Messages that wait in the outbox. They say what to tell, and are worded when they are sent."""

from dataclasses import dataclass
from typing import Literal

from bot.battle.state.notices import Notice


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


Personal = Card | Reminder | ToGm | ToJudge | Away
"""These are DMs, and go to the channel with a mention when the DM is refused."""
Message = News | RoundReport | Rest | Board | Personal


@dataclass(frozen=True)
class Posted:
    """The battle's messages that are edited or linked to."""

    channel: int = 0
    board: tuple[tuple[int, str], ...] = ()  # Each message, and a digest of what it shows.
    key: str = ""  # A board with another key is posted anew, at the bottom, rather than edited.
    pinged: int = 0  # The last question that the board notified anybody of.
    report: tuple[int, int] | None = None  # The latest round's position in the log, and its message.
