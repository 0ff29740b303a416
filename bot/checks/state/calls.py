"""A check that a GM has called for, and each person's part in it."""

from dataclasses import dataclass

from bot.checks.state.rolls import Request
from bot.i18n.catalogue import Language
from engine.checks import Need, Outcome, group_succeeds
from engine.dice import SPIKE_ON, Faces

MOST_PEOPLE = 25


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


@dataclass(frozen=True, slots=True)
class SavedCall:
    """A stored call, made by `user`. `parts` are by user id, in the order in which people joined."""

    id: int
    guild: int
    user: int
    call: Call
    parts: dict[int, Part]

    @property
    def rolled(self) -> list[Part]:
        return [part for part in self.parts.values() if part.request]

    @property
    def waiting(self) -> list[int]:
        """List the people who are known to be in the call, and have neither rolled nor helped."""
        return [user for user, part in self.parts.items() if not part.request and not self.helped_by(part)]

    @property
    def is_open_ended(self) -> bool:
        """Tell whether people may roll who have not been named."""
        return self.call.anybody or bool(self.call.roles)

    @property
    def over(self) -> bool:
        return self.call.closed or not (self.is_open_ended or self.waiting)

    @property
    def succeeds(self) -> bool:
        """Tell whether the group succeeds, counting those who have rolled."""
        return group_succeeds([part.succeeded for part in self.rolled], self.call.need)

    def helped_by(self, helper: Part) -> int | None:
        """Find the user whom this helper helps."""
        return next((user for user, part in self.parts.items() if part.place == helper.helps), None)

    def helpers_of(self, user: int) -> list[int]:
        return [helper for helper, part in self.parts.items() if self.helped_by(part) == user]
