"""A check that a GM has called for, and each person's part in it."""

from dataclasses import dataclass, field
from typing import Literal

from bot.checks.state.effects import ListedEffect, listed
from bot.checks.state.rolls import Request
from bot.i18n.catalogue import Language
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from engine.checks import Need, Outcome, group_is_settled, group_succeeds
from engine.dice import SPIKE_ON, Faces
from engine.long_checks import Attempt, Tracks

MOST_PEOPLE = 25

Ending = Literal["won", "lost", "off"]
CallMessage = Literal["show", "remind", "ask", "decided"]
"""What is queued about a call: its own message anew, its reminder, or one of the two DMs for its caller."""

PRESS = ListedEffect(Phrase("press on"), 1, also=Synonyms("effect: press on", "press, pressing on, progress"))
CARE = ListedEffect(Phrase("take care"), 1, also=Synonyms("effect: take care", "care, taking care, careful"))


def set_aside_for(request: Request, effect: ListedEffect) -> int:
    """Count the dice that a roll sets aside for one effect."""
    return sum(each.dice for each in request.bought if listed(each.name, [effect]) is effect)


@dataclass(frozen=True, slots=True)
class Long:
    """What makes a call one round of a long check. `tracks` are as they stand before its rolls.

    A round that the GM has `cut` short is not added up. After the last comes a closed call with the `ending`.
    """

    tracks: Tracks
    goal_name: str = ""
    alarm_name: str = ""
    stakes: str = ""
    round: int = 1
    next_difficulty: int | None = None
    moved: bool = False
    cut: bool = False
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Call:
    """Everybody's pool is their own `traits` plus `dice`. `faces` is the one roll of the difficulty.

    Besides those who were called by name, it is for whoever has one of the `roles`, or for `anybody`.
    """

    traits: tuple[str, ...] = ()
    dice: int = 0
    difficulty: int | None = None
    label: str = ""
    hidden: bool = False
    need: Need = "half"
    roles: tuple[int, ...] = ()
    anybody: bool = False
    faces: Faces = ()
    spike_on: int = SPIKE_ON
    language: Language = "en"
    closed: bool = False
    caller_language: Language = "en"
    channel: int = 0
    message: int = 0  # It is 0 until the message has been posted.
    remind_at: int | None = None
    deadline: int | None = None
    asked: bool = False  # The caller has been asked what to do about the absent.
    told: bool = False  # The caller knows that it is decided.
    long: Long | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """One person's part in a call. `helps` is another's `place`, and `lacks` are traits that they lack.

    Somebody who had no dice to try with has a `request`, but no `outcome`.
    """

    place: int
    name: str = ""
    called: bool = False
    helps: int | None = None
    request: Request | None = None
    outcome: Outcome | None = None
    lacks: tuple[str, ...] = ()
    by_gm: bool = False

    @property
    def succeeded(self) -> bool:
        return self.outcome is not None and self.outcome.verdict == "success"

    @property
    def attempt(self) -> Attempt:
        """Give what somebody's roll counts as in a long check."""
        assert self.request
        return Attempt(self.succeeded, set_aside_for(self.request, PRESS), set_aside_for(self.request, CARE))


@dataclass(frozen=True, slots=True)
class SavedCall:
    """A stored call, made by `user`. `parts` are by user id, in the order in which people joined.

    `away` says until when each of them is away, if they were when it was loaded.
    """

    id: int
    guild: int
    user: int
    call: Call
    parts: dict[int, Part]
    away: dict[int, int] = field(default_factory=dict)

    @property
    def rolled(self) -> list[Part]:
        return [part for part in self.parts.values() if part.request]

    @property
    def waiting(self) -> list[int]:
        """List the people who are known to be in the call, and have neither rolled nor helped."""
        free = (user for user, part in self.parts.items() if not part.request and not self.helped_by(part))
        return [user for user in free if self.parts[user].called or self.helpers_of(user)]

    @property
    def awaited(self) -> list[int]:
        """List those who have yet to act, and are not away."""
        return [user for user in self.waiting if user not in self.away]

    @property
    def is_group(self) -> bool:
        """Tell whether several may roll. A helper does not."""
        return self.is_open_ended or len(self.rolled) + len(self.waiting) > 1

    @property
    def shows_difficulty(self) -> bool:
        """Tell whether the difficulty's dice are out. In a long check, waiting for them must gain nothing."""
        return bool(self.rolled) and not self.call.hidden and (self.over or not self.call.long)

    @property
    def gathering(self) -> bool:
        """Tell whether it is a long check's first round, and it is not yet known who takes part."""
        return self.is_open_ended and self.call.long is not None and self.call.long.round == 1

    @property
    def needs_caller(self) -> bool:
        """Tell whether only the caller can move it on, if time runs out as it stands."""
        missing = not self.rolled if self.call.long else any(self.parts[user].called for user in self.waiting)
        return missing and not self.over

    @property
    def decided(self) -> bool:
        """Tell whether it is over, or no further roll can change the group's verdict."""
        return self.over or group_is_settled([part.succeeded for part in self.rolled], self.call.need)

    @property
    def tracks_after(self) -> Tracks:
        """Give a long check's tracks with this round's rolls added up."""
        assert self.call.long
        return self.call.long.tracks.after([part.attempt for part in self.rolled])

    @property
    def is_open_ended(self) -> bool:
        """Tell whether people may roll who have not been named."""
        return self.call.anybody or bool(self.call.roles)

    @property
    def over(self) -> bool:
        return self.call.closed or not (self.call.long or self.is_open_ended or self.waiting)

    @property
    def succeeds(self) -> bool:
        """Tell whether the group succeeds, counting those who have rolled."""
        return group_succeeds([part.succeeded for part in self.rolled], self.call.need)

    def helped_by(self, helper: Part) -> int | None:
        """Find the user whom this helper helps."""
        return next((user for user, part in self.parts.items() if part.place == helper.helps), None)

    def helpers_of(self, user: int) -> list[int]:
        return [helper for helper, part in self.parts.items() if self.helped_by(part) == user]
