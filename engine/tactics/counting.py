"""Counting the ways that a round can go for one fighter, once all orders are given.

When a fighter's own spikes are known their pairs are independent, so ways simply multiply.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple, TypeVar

from engine import strike
from engine.battle import Battle
from engine.exchange import Melee, Preference
from engine.movement import LONG_STEP_MARGIN
from engine.orders import Order
from engine.report import Blow, Exchange
from engine.tactics.rolls import Rolls, spike_ways
from engine.tactics.wounds import Landing, landing, most_damage_dice

T = TypeVar("T")
Measure = Callable[[Landing], int]
"""Which strikes count: the ways in which this one does."""


class _Opening(NamedTuple):
    """The ways for a strike to count if it is picked, and if it is not. No `preference`, no strike."""

    preference: Preference | None
    picked: int
    swept: int
    lets_shoot: bool


class Count:
    """`rolls` are those that have been shown. A hold by a third fighter is taken to last."""

    def __init__(self, battle: Battle, orders: Mapping[int, Order], rolls: Rolls | None = None) -> None:
        self.battle, self.melee, spike_on = battle, Melee(battle, orders), battle.rules.spike_on
        self.ways: dict[int, Sequence[int]] = {
            n: (*[0] * rolls[n].spikes, 1) if rolls else spike_ways(self.melee.dice(n), spike_on)
            for n in orders
        }
        # Every strike is counted as if it rolled this many damage dice, which keeps all numbers whole.
        self._damage_dice = most_damage_dice(self.melee, widest=max(map(len, self.ways.values())))
        self._sure: int = 6**self._damage_dice
        self._exchanges: dict[tuple[int, int], dict[int, Exchange]] = {}
        self._landings: dict[tuple[int, int, int | None, int, bool], Landing] = {}

    def deals(self, striker: int, measure: Measure, among: Collection[int] | None = None) -> Fraction:
        """The chance that a strike of this fighter's counts, on anybody or on one of `among`."""
        sweeps, shot = self.battle.fighters[striker].sweep, self.melee.shoots_at(striker)

        def opening(target: int, exchange: Exchange) -> _Opening:
            counts = among is None or target in among
            return _Opening(
                self.melee.preference(striker, target, exchange),
                counts and measure(self._landing(striker, target, exchange)),
                counts and sweeps and measure(self._landing(striker, target, exchange, swept=True)),
                shot is not None and not self.melee.shot_failure(1, {target: exchange}),
            )

        total, marks = 0, 1 if shot is None else sum(self.ways[shot])
        for spikes, ways, pairs in self._rolled(striker, opening):
            total += ways * marks * self._swings(pairs)
            if shot is not None:
                total += ways * self._shot_adds(striker, shot, spikes, pairs, measure)
        return Fraction(total, marks * self._every(striker))

    def takes(self, number: int, measure: Measure) -> Fraction:
        """The chance that at least one strike on this fighter counts."""
        first, *others = self.battle.opponents(number)
        if not others and len(self.battle.facing[first]) > 1 and self.melee.orders[first].target != number:
            return self.deals(first, measure, [number])
        rolled = self._rolled(number, lambda n, e: self._sure - measure(self._landing(n, number, e)))
        safe = sum(ways * prod(map(_total, pairs)) for _, ways, pairs in rolled)
        return 1 - Fraction(safe, self._every(number))

    def stands(self, number: int, allowed: Callable[[int, Exchange], bool]) -> Fraction:
        """The chance that each opponent's exchange is as allowed, and that none puts the fighter out."""

        def survived(opponent: int, exchange: Exchange) -> tuple[int, int]:
            made = self._landing(opponent, number, exchange)
            return (
                (self._sure - made.hurts, made.hurts - made.fells) if allowed(opponent, exchange) else (0, 0)
            )

        total, left = 0, self.battle.rules.wounds_left(self.battle.fighters[number])
        for _, ways, pairs in self._rolled(number, survived):
            by_wounds = [1, *[0] * (left - 1)]
            for pair in pairs:
                missed, wounded = (sum(each[part] * n for each, n in pair.items()) for part in (0, 1))
                by_wounds = [
                    a * missed + b * wounded for a, b in zip(by_wounds, [0, *by_wounds], strict=False)
                ]
            total += ways * sum(by_wounds)
        return Fraction(total, self._every(number))

    def _every(self, number: int) -> int:
        """All the ways for a fighter's roll, their opponents' rolls and a strike in each pair."""
        return sum(self.ways[number]) * prod(
            sum(self.ways[n]) * self._sure for n in self.battle.facing[number]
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
        instead, held, gained = self._swings(clear), self.battle.is_held(target), 0
        for theirs, ways in enumerate(self.ways[target][:spikes]):
            blow = strike.shot_in(self.melee, striker, target, spikes - theirs, held=held)
            gained += ways * (made * measure(self._landed(striker, target, blow)) - instead)
        return gained

    def _rolled(
        self, number: int, outcome: Callable[[int, Exchange], T]
    ) -> Iterator[tuple[int, int, list[dict[T, int]]]]:
        """Each number of a fighter's spikes, its ways, and each opponent's rolls by the outcome they give."""
        tables = {
            n: {lead: outcome(n, exchange) for lead, exchange in self._by_lead(number, n).items()}
            for n in self.battle.opponents(number)
        }
        for spikes, ways in enumerate(self.ways[number]):
            if ways:
                yield spikes, ways, [_gathered(table, spikes, self.ways[n]) for n, table in tables.items()]

    def _by_lead(self, number: int, opponent: int) -> dict[int, Exchange]:
        """Lowest first. Unless the margin bears on a strike, all leads from the long step on go alike."""
        if (number, opponent) not in self._exchanges:
            least, most = 1 - len(self.ways[opponent]), len(self.ways[number]) - 1
            if not self.battle.rules.margin_counts:
                least, most = max(least, -LONG_STEP_MARGIN), min(most, LONG_STEP_MARGIN)
            leads = range(least, most + 1)
            self._exchanges[number, opponent] = {n: self.melee.exchange(number, opponent, n) for n in leads}
        return self._exchanges[number, opponent]

    def _landing(self, striker: int, target: int, exchange: Exchange, *, swept: bool = False) -> Landing:
        """Of the strike that this exchange allows, if the striker prefers nobody else."""
        key = (striker, target, exchange.winner, exchange.margin, swept)
        if key not in self._landings:
            self._landings[key] = Landing()
            if self.melee.preference(striker, target, exchange):
                held = exchange.held == target or self.battle.is_held(target, except_by=striker)
                blow = strike.blow_in(self.melee, striker, target, exchange, held=held, swept=swept)
                self._landings[key] = self._landed(striker, target, blow)
        return self._landings[key]

    def _landed(self, striker: int, target: int, blow: Blow) -> Landing:
        struck, mercy = self.battle.fighters[target], self.melee.orders[striker].mercy
        return landing(self.battle.rules, blow, struck, mercy, self._damage_dice)


def _gathered(by_lead: dict[int, T], spikes: int, their_ways: Sequence[int]) -> dict[T, int]:
    least, most = next(iter(by_lead)), next(reversed(by_lead))
    gathered: dict[T, int] = {}
    for theirs, ways in enumerate(their_ways):
        outcome = by_lead[max(least, min(spikes - theirs, most))]
        gathered[outcome] = gathered.get(outcome, 0) + ways
    return gathered


def _total(ways: dict[int, int]) -> int:
    return sum(value * count for value, count in ways.items())
