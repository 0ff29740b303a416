"""Long checks: rounds of rolls that race to a goal before an alarm reaches its limit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import Literal

from engine.checks import Check
from engine.dice import SPIKE_ON
from engine.odds import _other_ways, chance_to_match

Result = Literal["won", "lost"]
Size = Literal["short", "medium", "long"]

# For each person, the progress that is needed and the failures that can be borne.
_SIZES: dict[Size, tuple[int, float]] = {"short": (3, 1), "medium": (5, 1.5), "long": (8, 2)}


@dataclass(frozen=True, slots=True)
class Attempt:
    """One member's roll in a round, with the dice that they set aside to `press` on and to take `care`."""

    succeeded: bool
    press: int = 0
    care: int = 0

    @property
    def progress(self) -> int:
        return 1 + self.press if self.succeeded else 0

    @property
    def alarm(self) -> int:
        return -self.care if self.succeeded else 1


@dataclass(frozen=True, slots=True)
class Tracks:
    """How a long check stands: `progress` toward its `goal`, and `alarm` toward its `limit`."""

    goal: int
    limit: int
    progress: int = 0
    alarm: int = 0

    @property
    def result(self) -> Result | None:
        """How it has ended, or None while it goes on. The goal counts first."""
        if self.progress >= self.goal:
            return "won"
        return "lost" if self.alarm >= self.limit else None

    def after(self, attempts: Sequence[Attempt]) -> "Tracks":
        """Add up a round's results together, so that their order does not matter."""
        progress = self.progress + sum(each.progress for each in attempts)
        alarm = self.alarm + sum(each.alarm for each in attempts)
        return replace(self, progress=min(progress, self.goal), alarm=min(max(0, alarm), self.limit))


def sized(size: Size, people: int) -> Tracks:
    """The tracks of a ready size. They grow with the party, so that its rounds and chances stay alike."""
    progress, failures = _SIZES[size]
    return Tracks(progress * people, int(failures * people + 0.5) + 1)


def forecast(tracks: Tracks, people: int, check: Check, spike_on: int = SPIKE_ON) -> tuple[int, float]:
    """The median number of rounds and the chance to win, if everybody rolls `check` and presses on."""
    success, failure = Attempt(True, press=check.aside), Attempt(False)
    rounds = [
        ([success] * count + [failure] * (people - count), chance)
        for count, chance in enumerate(_successes(people, check, spike_on))
    ]
    going, won, median = {tracks: 1.0}, 0.0, 0
    while going:
        median += sum(going.values()) > 0.5
        reached: dict[Tracks, float] = defaultdict(float)
        for before, so_far in going.items():
            for attempts, chance in rounds:
                reached[before.after(attempts)] += so_far * chance
        won += sum(chance for each, chance in reached.items() if each.result == "won")
        going = {each: chance for each, chance in reached.items() if not each.result}
    return median, won


def _successes(people: int, check: Check, spike_on: int) -> list[float]:
    """The chance of each number of successes, when everybody is judged against one roll of the difficulty."""
    chances = [0.0] * (people + 1)
    for spikes, ways in enumerate(_other_ways(check, spike_on)):
        one = float(chance_to_match(check.dice, spikes, spike_on))
        for count in range(people + 1):
            exactly = comb(people, count) * one**count * (1 - one) ** (people - count)
            chances[count] += ways / 6**check.other * exactly
    return chances
