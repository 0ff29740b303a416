"""How a roll of regular dice can fall, counted over every way and with fumbles as no spikes."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from operator import mul

from engine.odds import _counted_ways
from engine.report import Roll

Rolls = Mapping[int, Roll]
"""What everybody has been shown, when the roll comes first."""


def spike_ways(dice: int, spike_on: int) -> tuple[int, ...]:
    """For each number of spikes, how many of the 6 ** dice rolls count as that many."""
    return tuple(_counted_ways(dice, spike_on))


def ways_below(dice: int, spike_on: int) -> tuple[int, ...]:
    """For each number from 0 to one more than the dice, the rolls with fewer spikes than that."""
    # Kept for other programs. The autopilot reads `shares`.
    return (0, *accumulate(spike_ways(dice, spike_on)))


@lru_cache(maxsize=128)  # The other tables are all made from this one.
def shares(dice: int, spike_on: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The chance of each number of spikes, and of that many or more."""
    exactly = tuple(ways / 6**dice for ways in spike_ways(dice, spike_on))
    return exactly, tuple(accumulate(reversed(exactly)))[::-1]


@lru_cache(maxsize=1024)  # It is asked for every pair of plans.
def margins(dice: int, against: int, spike_on: int, widest: int) -> tuple[float, ...]:
    """The chance of winning by 1, by 2 and so on. The last is for `widest` or more."""
    mine, theirs = shares(dice, spike_on)[1], shares(against, spike_on)[0]
    at_least = [sum(map(mul, mine[margin:], theirs)) for margin in range(1, widest + 1)]
    return tuple(wide - wider for wide, wider in zip(at_least, [*at_least[1:], 0.0], strict=True))


def leads(dice: int, against: int, spike_on: int, widest: int) -> tuple[float, ...]:
    """The chance of each lead in spikes, from `-widest` or less to `widest` or more."""
    wins, losses = margins(dice, against, spike_on, widest), margins(against, dice, spike_on, widest)
    return (*reversed(losses), 1 - sum(wins) - sum(losses), *wins)


@lru_cache(maxsize=512)  # It is asked for every plan in a crowd.
def spikes_given(dice: int, against: int, spike_on: int) -> list[list[float]]:
    """The chance of each number of spikes, when the roll is won, when it is tied, and when it is lost."""
    mine = shares(dice, spike_on)[0]
    exactly, at_least = ((*row, *[0.0] * (dice + 1)) for row in shares(against, spike_on))
    ways = ([max(0.0, 1 - chance) for chance in at_least], exactly, at_least[1:])
    joint = [list(map(mul, mine, way)) for way in ways]
    return [[chance / (sum(row) or 1) for chance in row] for row in joint]
