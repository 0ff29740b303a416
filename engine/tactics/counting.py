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
from engine.tactics.wounds import Landing

T = TypeVar("T")
Ways = tuple[int, ...]
"""For each number of spikes, how many rolls give it."""
Measure = Callable[[Landing], int]
"""Picks the count of interest from a strike's results, such as the rolls in which it hurts."""

# Every strike is counted as if it rolled this many damage dice, which keeps nearly all numbers whole.
_DAMAGE_DICE = 10


class _Option(NamedTuple):
    """A possible strike at one opponent: the rolls in which it counts if they are picked, and if not."""

    preference: Preference | None
    picked: int
    swept: int
    lets_shoot: bool


class Count:
    """Gives exact chances for a round whose orders are known. `rolls` are those that have been shown."""

    def __init__(self, battle: Battle, orders: Mapping[int, Order], rolls: Rolls | None = None) -> None:
        self.battle, self.melee, self._rolls = battle, Melee(battle, orders), rolls
        self._damage_rolls: int = 6**_DAMAGE_DICE
        self._clashes = Clashes(self.melee, _DAMAGE_DICE)

    def deals(self, striker: int, measure: Measure, among: Collection[int] | None = None) -> Fraction:
        """The chance that this fighter makes a strike that `measure` counts, at anybody or one of `among`."""
        shot = self.melee.shoots_at(striker)

        def option(target: int, clash: Clash) -> _Option:
            counts = among is None or target in among
            clear = shot is not None and not self.melee.shot_failure(1, {target: clash.exchange})
            return _Option(
                clash.preference, counts * measure(clash.picked), counts * measure(clash.swept), clear
            )

        tables = {
            n: {lead: option(n, clash) for lead, clash in self._by_lead(striker, n).items()}
            for n in self.battle.opponents(striker)
        }
        total, target_rolls = 0, 1 if shot is None else sum(self._ways(shot))
        for spikes, ways, pairs in self._outcomes_by_spikes(striker, tables, by_spikes=shot is not None):
            total += ways * target_rolls * self._count_strikes(pairs)
            if shot is not None:
                total += ways * self._count_shot(striker, shot, spikes, pairs, measure)
        return Fraction(total, target_rolls * self._all_outcomes(striker))

    def takes(self, number: int, measure: Measure) -> Fraction:
        """The chance that this fighter takes at least one strike or shot that `measure` counts."""
        first, *others = self.battle.facing[number]
        if not others and len(self.battle.facing[first]) > 1 and self.melee.orders[first].target != number:
            return self.deals(first, measure, [number])
        archers = [n for n in self.melee.orders if self.melee.shoots_at(n) == number]
        rolled = self._outcomes_against(
            number, lambda _, clash: self._damage_rolls - measure(clash.picked), by_spikes=bool(archers)
        )
        safe = sum(
            ways * prod(map(_total, pairs)) * self._spared(number, spikes, archers, measure)
            for spikes, ways, pairs in rolled
        )
        return 1 - Fraction(safe, self._all_outcomes(number))

    def stands(self, number: int, allowed: Callable[[int, Exchange], bool]) -> Fraction:
        """The chance that the fighter stays standing, and that `allowed` accepts each of their exchanges."""

        def survived(opponent: int, clash: Clash) -> tuple[int, int, int]:
            """Count the damage rolls that leave them standing with no, one and two new wounds."""
            hit = clash.picked
            ways = self._damage_rolls - hit.hurts, hit.hurts - hit.fells - hit.doubles, hit.doubles
            return ways if allowed(opponent, clash.exchange) else (0, 0, 0)

        total, left = 0, self.battle.rules.wounds_left(self.battle.fighters[number])
        for _, ways, pairs in self._outcomes_against(number, survived):
            by_wounds = [1, *[0] * (left - 1)]
            for pair in pairs:
                dealt = [sum(each[wounds] * n for each, n in pair.items()) for wounds in range(3)]
                by_wounds = [
                    sum(by_wounds[had - new] * n for new, n in enumerate(dealt[: had + 1]))
                    for had in range(left)
                ]
            total += ways * sum(by_wounds)
        return Fraction(total, self._all_outcomes(number))

    def _spared(self, number: int, spikes: int, archers: list[int], measure: Measure) -> Fraction | int:
        """The chance that no shot counts against a fighter who rolled so many spikes."""
        spared: Fraction | int = 1
        for lone, *others in dict.fromkeys(map(self.battle.skirmish, archers)):
            shooting, safe, every = [n for n in others if n in archers], 0, self._damage_rolls
            rolls = prod(sum(self._ways(n)) * (every if shooting else 1) for n in shooting or others)
            # A skirmish's pairs are independent once its lone fighter's spikes are known.
            for own, ways in enumerate(self._ways(lone)):
                if shooting:
                    safe += ways * prod(
                        sum(
                            count * (every - self._is_clear(n, lone, theirs - own) * measure(shot))
                            for theirs, count in enumerate(self._ways(n))
                            for shot in [self._clashes.shot(n, number, theirs - spikes)]
                        )
                        for n in shooting
                    )
                else:
                    clear = prod(
                        sum(k * self._is_clear(lone, n, own - got) for got, k in enumerate(self._ways(n)))
                        for n in others
                    )
                    shot = self._clashes.shot(lone, number, own - spikes)
                    safe += ways * (rolls * every - clear * measure(shot))
            spared *= Fraction(safe, sum(self._ways(lone)) * rolls * (1 if shooting else every))
        return spared

    @memoised  # It is asked for every roll of the archer's target.
    def _is_clear(self, archer: int, opponent: int, lead: int) -> bool:
        """Whether this opponent leaves the archer room to shoot."""
        return not self.melee.shot_failure(1, {opponent: self.melee.exchange(archer, opponent, lead)})

    @memoised  # Every chance needs it, and finding the dice goes through all opponents.
    def _ways(self, number: int) -> Ways:
        if self._rolls:
            return (*[0] * self._rolls[number].spikes, 1)
        return spike_ways(self.melee.dice(number), self.battle.rules.spike_on)

    @memoised  # Every chance goes through the same pairs.
    def _by_lead(self, striker: int, target: int) -> dict[int, Clash]:
        return self._clashes.by_lead(
            striker, target, 1 - len(self._ways(target)), len(self._ways(striker)) - 1
        )

    def _all_outcomes(self, number: int) -> int:
        """Count all outcomes of a fighter's roll, their opponents' rolls and one damage roll in each pair."""
        return sum(self._ways(number)) * prod(
            sum(self._ways(n)) * self._damage_rolls for n in self.battle.facing[number]
        )

    def _count_strikes(self, pairs: list[dict[_Option, int]]) -> int:
        """Count the outcomes in which a strike counts, going through the targets in order of preference."""
        damage_rolls = self._damage_rolls
        if len(pairs) == 1:
            return sum(option.picked * ways for option, ways in pairs[0].items())
        left = [sum((damage_rolls - option.swept) * ways for option, ways in pair.items()) for pair in pairs]
        options = [(o, n, ways) for n, pair in enumerate(pairs) for o, ways in pair.items() if o.preference]
        options.sort(key=lambda each: each[0].preference or (), reverse=True)  # Equals keep their order.
        misses = 0
        for option, n, ways in options:
            misses += prod(left[:n]) * prod(left[n + 1 :]) * ways * (damage_rolls - option.picked)
            left[n] -= ways * (damage_rolls - option.swept)
        return prod(sum(pair.values()) * damage_rolls for pair in pairs) - misses - prod(left)

    def _count_shot(
        self, striker: int, target: int, spikes: int, pairs: list[dict[_Option, int]], measure: Measure
    ) -> int:
        """How the count changes when a shot replaces the strike that would otherwise have been made."""
        clear = [{option: ways for option, ways in pair.items() if option.lets_shoot} for pair in pairs]
        made = prod(sum(pair.values()) * self._damage_rolls for pair in clear) // self._damage_rolls
        instead = self._count_strikes(clear)
        return sum(
            ways * (made * measure(self._clashes.shot(striker, target, spikes - theirs)) - instead)
            for theirs, ways in enumerate(self._ways(target)[:spikes])
        )

    def _outcomes_against(
        self, number: int, outcome: Callable[[int, Clash], T], *, by_spikes: bool = False
    ) -> Iterator[tuple[int, int, list[dict[T, int]]]]:
        """Like `_outcomes_by_spikes`, but `outcome` is given what each opponent can do to this fighter."""
        tables = {
            n: {-lead: outcome(n, clash) for lead, clash in reversed(self._by_lead(n, number).items())}
            for n in self.battle.facing[number]
        }
        return self._outcomes_by_spikes(number, tables, by_spikes=by_spikes)

    def _outcomes_by_spikes(
        self, number: int, tables: dict[int, dict[int, T]], *, by_spikes: bool = False
    ) -> Iterator[tuple[int, int, list[dict[T, int]]]]:
        """For each number of the fighter's spikes, yield it, its rolls, and each opponent's rolls by outcome.

        `tables` has each opponent's outcome for each lead. A single pair is counted in one go.
        """
        mine = self._ways(number)
        if len(tables) == 1 and not by_spikes:
            yield 0, 1, [_rolls_by_outcome(table, mine, self._ways(n)) for n, table in tables.items()]
            return
        for spikes, ways in enumerate(mine):
            if ways:
                known = (*[0] * spikes, 1)
                yield spikes, ways, [_rolls_by_outcome(t, known, self._ways(n)) for n, t in tables.items()]


def _rolls_by_outcome(by_lead: dict[int, T], mine: Ways, theirs: Ways) -> dict[T, int]:
    gathered: dict[T, int] = {}
    for lead, ways in _rolls_by_lead(mine, theirs, next(iter(by_lead)), next(reversed(by_lead))).items():
        gathered[by_lead[lead]] = gathered.get(by_lead[lead], 0) + ways
    return gathered


@lru_cache(maxsize=1024)  # The orders on a card lead to the same few pairs of rolls.
def _rolls_by_lead(mine: Ways, theirs: Ways, least: int, most: int) -> dict[int, int]:
    leads: dict[int, int] = {}
    for spikes, ways in enumerate(mine):
        for other_spikes, other_ways in enumerate(theirs if ways else ()):
            lead = max(least, min(spikes - other_spikes, most))
            leads[lead] = leads.get(lead, 0) + ways * other_ways
    return leads


def _total(ways: dict[int, int]) -> int:
    return sum(value * count for value, count in ways.items())
