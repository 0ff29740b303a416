"""The exact chances of a check."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from engine.checks import Check, Verdict, verdict
from engine.dice import SPIKE_ON


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance of each verdict, all 0 for a plain check. A fumble is also counted under its verdict."""

    success: Fraction
    deadlock: Fraction
    failure: Fraction
    fumble: Fraction


def odds(check: Check, spike_on: int = SPIKE_ON) -> Odds:
    """The exact chance of each verdict, and of a fumble."""
    fumbles, sound = _ways(check.dice, spike_on)
    ways: Counter[Verdict] = Counter()
    for other, theirs in enumerate(_other_ways(check, spike_on)):
        ways[verdict(check.kind, 0, other, fumble=True)] += fumbles * theirs
        for own, ours in enumerate(sound):
            ways[verdict(check.kind, own, other, fumble=False)] += ours * theirs
    every = 6 ** (check.dice + check.other)
    return Odds(
        Fraction(ways["success"], every),
        Fraction(ways["deadlock"], every),
        Fraction(ways["failure"], every),
        Fraction(fumbles, 6**check.dice),
    )


def spike_chances(dice: int, spike_on: int = SPIKE_ON) -> list[Fraction]:
    """The chance that a roll counts as 0 spikes, 1 spike and so on."""
    return [Fraction(ways, 6**dice) for ways in _counted_ways(dice, spike_on)]


def chance_to_match(dice: int, spikes: int, spike_on: int = SPIKE_ON) -> Fraction:
    """The chance of success against a difficulty that has already been rolled, and shows these spikes."""
    return Fraction(sum(_ways(dice, spike_on)[1][spikes:]), 6**dice)


def with_dice_aside(check: Check) -> list[Check]:
    """The same check with 0 dice set aside, 1 die and so on, for as long as it may be tried."""
    checks = (replace(check, aside=aside) for aside in range(check.pool + 1))
    return [check for check in checks if check.may_be_tried]


def _other_ways(check: Check, spike_on: int) -> list[int]:
    if check.kind == "plain":
        return []
    if check.kind == "opposed":
        return _counted_ways(check.other, spike_on)
    dice, spike, blank = check.other, 7 - spike_on, spike_on - 1
    return [comb(dice, spikes) * spike**spikes * blank ** (dice - spikes) for spikes in range(dice + 1)]


def _counted_ways(dice: int, spike_on: int) -> list[int]:
    fumbles, (none, *some) = _ways(dice, spike_on)
    return [none + fumbles, *some]


def _ways(dice: int, spike_on: int) -> tuple[int, tuple[int, ...]]:
    """Count the 6ⁿ rolls: how many are fumbles, and how many of the others show each number of spikes."""
    spike, middle, most_ones = 7 - spike_on, spike_on - 2, dice // 2
    sound = []
    blanks = 1  # The ways for the `rest`, which are not spikes, to show no fumble.
    for rest in range(dice + 1):
        sound.append(comb(dice, rest) * spike ** (dice - rest) * blanks)
        one_from_fumbling = comb(rest, most_ones) * middle ** max(0, rest - most_ones)
        blanks = blanks * (middle + 1) - one_from_fumbling
    return 6**dice - sum(sound), tuple(reversed(sound))
