"""Checks: plain, simple and opposed, with dice set aside, two at once, with help or in a group."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.dice import SPIKE_ON, Faces, is_fumble, spike_faces, spikes

Kind = Literal["plain", "simple", "opposed"]
Verdict = Literal["success", "deadlock", "failure"]
Need = Literal["all", "half", "any"]

MOST_HELPERS = 2


@dataclass(frozen=True, slots=True)
class Check:
    """A check that is yet to be rolled. `other` is the difficulty, or the dice that the opponent rolls."""

    pool: int
    kind: Kind = "plain"
    other: int = 0
    aside: int = 0

    @property
    def dice(self) -> int:
        """How many dice are rolled, once some have been set aside."""
        return self.pool - self.aside

    @property
    def may_be_tried(self) -> bool:
        """Whether the check is allowed. With no dice to roll, a simple check must have difficulty 0."""
        return self.dice > 0 or (self.dice == 0 and (self.kind != "simple" or self.other == 0))


@dataclass(frozen=True, slots=True)
class Outcome:
    """A rolled check. `other_faces` are the difficulty's, or the opponent's."""

    kind: Kind
    faces: Faces
    other_faces: Faces = ()
    spike_on: int = SPIKE_ON

    @property
    def fumble(self) -> bool:
        return is_fumble(self.faces)

    @property
    def other_fumble(self) -> bool:
        """Whether the opponent fumbled. Difficulty dice never do."""
        return self.kind == "opposed" and is_fumble(self.other_faces)

    @property
    def spikes(self) -> int:
        return spikes(self.faces, self.spike_on)

    @property
    def other_spikes(self) -> int:
        return 0 if self.other_fumble else spike_faces(self.other_faces, self.spike_on)

    @property
    def verdict(self) -> Verdict | None:
        """Whether the check succeeded. A plain check has no verdict."""
        if self.kind == "plain":
            return None
        return verdict(self.kind, self.spikes, self.other_spikes, fumble=self.fumble)


def verdict(kind: Kind, own: int, other: int, *, fumble: bool) -> Verdict:
    """Judge a check from the number of spikes that each side's roll counts as."""
    if kind == "simple":
        return "success" if own >= other and not fumble else "failure"
    if own == other:
        return "deadlock"
    return "success" if own > other else "failure"


def roll(check: Check, random: Random, spike_on: int = SPIKE_ON) -> Outcome:
    """Roll a check's own dice, and those against it."""
    faces = _faces(check.dice, random)
    return Outcome(check.kind, faces, _faces(check.other, random) if check.other else (), spike_on)


def shares(first: int, second: int) -> range:
    """The dice that the first of two actions at once may get. The second gets the rest of the larger pool."""
    return range(max(first, second) - second, first + 1)


def adjusted(pool: int, helpers: int = 0, wounds: int = 0) -> int:
    """A pool with a die for each helper who counts, and without one for each kept wound."""
    return max(0, pool + min(helpers, MOST_HELPERS) - wounds)


def group_succeeds(successes: Sequence[bool], need: Need = "half") -> bool:
    """Whether enough members of a group succeeded. A group of nobody fails."""
    least = {"all": len(successes), "half": (len(successes) + 1) // 2, "any": 1}[need]
    return sum(successes) >= max(1, least)


def group_is_settled(successes: Sequence[bool], need: Need) -> bool:
    """Whether no further member's roll can change the group's verdict, however many follow."""
    return {"all": not all(successes), "half": False, "any": any(successes)}[need]


def _faces(count: int, random: Random) -> Faces:
    """Roll all the dice as one number in base 6, since each draw of system randomness is a system call."""
    number, faces = random.randrange(6**count), []
    for _ in range(count):
        number, digit = divmod(number, 6)
        faces.append(digit + 1)
    return tuple(faces)
