"""Counting the ways that a round can go for one fighter, once all orders are given.

When a fighter's own spikes are known their pairs are independent, so ways simply multiply.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeVar

from engine.battle import Battle
from engine.exchange import Melee, Preference
from engine.orders import Order
from engine.report import Exchange
from engine.tactics._memo import memoised
from engine.tactics.clashes import Clash, Clashes
from engine.tactics.rolls import Rolls, spike_ways
from engine.tactics.wounds import Landing, most_damage_dice

T = TypeVar("T")
Ways = tuple[int, ...]
"""For each number of spikes, the rolls that give it."""
Measure = Callable[[Landing], int]
"""Which strikes count: the ways in which this one does."""


class _Opening(NamedTuple):
    """The ways for a strike to count if it is picked, and if it is not. No `preference`, no strike."""

    preference: Preference | None
    picked: int
    swept: int
    lets_shoot: bool


class Count:
    """`rolls` are those that have been shown."""

    def __init__(self, battle: Battle, orders: Mapping[int, Order], rolls: Rolls | None = None) -> None:
        self.battle, self.melee, self._rolls = battle, Melee(battle, orders), rolls
        # Every strike is counted as if it rolled this many damage dice, which keeps all numbers whole.
        widest = max(roll.spikes for roll in rolls.values()) if rolls else 0
        damage_dice = most_damage_dice(self.melee, widest)
        self._sure: int = 6**damage_dice
        self._clashes = Clashes(self.melee, damage_dice)

    def deals(self, striker: int, measure: Measure, among: Collection[int] | None = None) -> Fraction:
        """The chance that a strike of this fighter's counts, on anybody or on one of `among`."""
        shot = self.melee.shoots_at(striker)

        def opening(target: int, clash: Clash) -> _Opening:
            counts = among is None or target in among
            clear = shot is not None and not self.melee.shot_failure(1, {target: clash.exchange})
            return _Opening(
                clash.preference, counts * measure(clash.picked), counts * measure(clash.swept), clear
            )

        tables = {
            n: {lead: opening(n, clash) for lead, clash in self._by_lead(striker, n).items()}
            for n in self.battle.opponents(striker)
        }
        total, marks = 0, 1 if shot is None else sum(self._ways(shot))
        for spikes, ways, pairs in self._rolled(striker, tables, by_spikes=shot is not None):
            total += ways * marks * self._swings(pairs)
            if shot is not None:
                total += ways * self._shot_adds(striker, shot, spikes, pairs, measure)
        return Fraction(total, marks * self._every(striker))

    def takes(self, number: int, measure: Measure) -> Fraction:
        """The chance that at least one strike on this fighter counts."""
        first, *others = self.battle.facing[number]
        if not others and len(self.battle.facing[first]) > 1 and self.melee.orders[first].target != number:
            return self.deals(first, measure, [number])
        rolled = self._suffered(number, lambda _, clash: self._sure - measure(clash.picked))
        safe, every = sum(ways * prod(map(_total, pairs)) for _, ways, pairs in rolled), self._every(number)
        return Fraction(every - safe, every)

    def stands(self, number: int, allowed: Callable[[int, Exchange], bool]) -> Fraction:
        """The chance that each opponent's exchange is as allowed, and that none puts the fighter out."""

        def survived(opponent: int, clash: Clash) -> tuple[int, int]:
            hurts, fells = clash.picked.hurts, clash.picked.fells
            return (self._sure - hurts, hurts - fells) if allowed(opponent, clash.exchange) else (0, 0)

        total, left = 0, self.battle.rules.wounds_left(self.battle.fighters[number])
        for _, ways, pairs in self._suffered(number, survived):
            by_wounds = [1, *[0] * (left - 1)]
            for pair in pairs:
                missed, wounded = (sum(each[part] * n for each, n in pair.items()) for part in (0, 1))
                by_wounds = [
                    a * missed + b * wounded for a, b in zip(by_wounds, [0, *by_wounds], strict=False)
                ]
            total += ways * sum(by_wounds)
        return Fraction(total, self._every(number))

    @memoised  # Every chance needs it, and finding the dice goes through all opponents.
    def _ways(self, number: int) -> Ways:
        if self._rolls:
            return (*[0] * self._rolls[number].spikes, 1)
        return spike_ways(self.melee.dice(number), self.battle.rules.spike_on)

    def _by_lead(self, striker: int, target: int) -> dict[int, Clash]:
        return self._clashes.by_lead(
            striker, target, 1 - len(self._ways(target)), len(self._ways(striker)) - 1
        )

    def _every(self, number: int) -> int:
        """All the ways for a fighter's roll, their opponents' rolls and a strike in each pair."""
        return sum(self._ways(number)) * prod(
            sum(self._ways(n)) * self._sure for n in self.battle.facing[number]
        )

    def _swings(self, pairs: list[dict[_Opening, int]]) -> int:
        """The ways in which a strike counts. An opponent's rolls are used up by the strikes preferred."""
        sure = self._sure
        if len(pairs) == 1:
            return sum(opening.picked * ways for opening, ways in pairs[0].items())
        left = [sum((sure - opening.swept) * ways for opening, ways in pair.items()) for pair in pairs]
        openings = [(o, n, ways) for n, pair in enumerate(pairs) for o, ways in pair.items() if o.preference]
        openings.sort(key=lambda each: each[0].preference or (), reverse=True)  # Equals keep their order.
        misses = 0
        for opening, n, ways in openings:
            misses += prod(left[:n]) * prod(left[n + 1 :]) * ways * (sure - opening.picked)
            left[n] -= ways * (sure - opening.swept)
        return prod(sum(pair.values()) * sure for pair in pairs) - misses - prod(left)

    def _shot_adds(
        self, striker: int, target: int, spikes: int, pairs: list[dict[_Opening, int]], measure: Measure
    ) -> int:
        """A shot takes the place of the strike that would otherwise have been made."""
        clear = [{opening: ways for opening, ways in pair.items() if opening.lets_shoot} for pair in pairs]
        made = prod(sum(pair.values()) * self._sure for pair in clear) // self._sure
        instead = self._swings(clear)
        return sum(
            ways * (made * measure(self._clashes.shot(striker, target, spikes - theirs)) - instead)
            for theirs, ways in enumerate(self._ways(target)[:spikes])
        )

    def _suffered(
        self, number: int, outcome: Callable[[int, Clash], T]
    ) -> Iterator[tuple[int, int, list[dict[T, int]]]]:
        """As `_rolled`, with outcomes that follow from what each opponent can do to this fighter."""
        tables = {
            n: {-lead: outcome(n, clash) for lead, clash in reversed(self._by_lead(n, number).items())}
            for n in self.battle.facing[number]
        }
        return self._rolled(number, tables)

    def _rolled(
        self, number: int, tables: dict[int, dict[int, T]], *, by_spikes: bool = False
    ) -> Iterator[tuple[int, int, list[dict[T, int]]]]:
        """Each number of a fighter's spikes, its ways, and each opponent's rolls by the outcome they give.

        `tables` has each opponent's outcomes by the fighter's lead. One pair alone is counted at one go.
        """
        mine = self._ways(number)
        if len(tables) == 1 and not by_spikes:
            yield 0, 1, [_gathered(table, mine, self._ways(n)) for n, table in tables.items()]
            return
        for spikes, ways in enumerate(mine):
            if ways:
                known = (*[0] * spikes, 1)
                yield spikes, ways, [_gathered(table, known, self._ways(n)) for n, table in tables.items()]


def _gathered(by_lead: dict[int, T], mine: Ways, theirs: Ways) -> dict[T, int]:
    gathered: dict[T, int] = {}
    for lead, ways in _leads(mine, theirs, next(iter(by_lead)), next(reversed(by_lead))).items():
        gathered[by_lead[lead]] = gathered.get(by_lead[lead], 0) + ways
    return gathered


@lru_cache(maxsize=1024)  # The orders on a card lead to the same few pairs of rolls.
def _leads(mine: Ways, theirs: Ways, least: int, most: int) -> dict[int, int]:
    leads: dict[int, int] = {}
    for spikes, ways in enumerate(mine):
        for other_spikes, other_ways in enumerate(theirs if ways else ()):
            lead = max(least, min(spikes - other_spikes, most))
            leads[lead] = leads.get(lead, 0) + ways * other_ways
    return leads


def _total(ways: dict[int, int]) -> int:
    return sum(value * count for value, count in ways.items())
