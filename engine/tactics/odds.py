"""The exact chances of an order, if nobody else in the skirmish sets anything aside."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import NamedTuple

from engine import strike
from engine.battle import Battle
from engine.exchange import Melee, Preference
from engine.orders import PLAIN, Order, check
from engine.report import Blow
from engine.tactics.rolls import spike_ways, ways_below

_ANY_LEAD = 10**6


class _Opening(NamedTuple):
    """With a lead in spikes from `least` to `most`, the striker is able to strike `target`."""

    preference: Preference
    target: int
    least: int
    most: int
    lands: Fraction | int


def chances(battle: Battle, fighter: int, order: Order, *, harm: bool = False) -> tuple[Fraction, Fraction]:
    """The chance to make a strike that is not parried, and the chance to take at least one.

    With `harm`, only strikes that wound or put out count, and a hold by a third fighter is taken to last.
    """
    check(battle, fighter, order)
    skirmish, opponents = _Skirmish(battle, fighter, order, harm), battle.opponents(fighter)
    to_hit = skirmish.hits(fighter, opponents)
    if len(opponents) == 1:
        return to_hit, skirmish.hits(opponents[0], [fighter])
    return to_hit, 1 - skirmish.untouched(fighter)


class _Skirmish:
    """Once the lone fighter's spikes are known the pairs are independent, so ways simply multiply."""

    def __init__(self, battle: Battle, fighter: int, order: Order, harm: bool) -> None:
        self.battle, self.rules, self.harm = battle, battle.rules, harm
        self.orders = {number: order if number == fighter else PLAIN for number in battle.skirmish(fighter)}
        self.melee = Melee(battle, self.orders)
        self.dice = {number: self.melee.dice(number) for number in self.orders}

    def hits(self, striker: int, among: Collection[int]) -> Fraction:
        """The chance that the striker's one strike lands on one of these."""
        opponents = self.battle.opponents(striker)
        openings = [opening for target in opponents for opening in self._openings(striker, target)]
        openings.sort(key=lambda opening: opening.preference, reverse=True)  # Equals keep their order.
        rolls = {opponent: 6 ** self.dice[opponent] for opponent in opponents}
        every, hits = prod(rolls.values()), Fraction()
        for spikes, ways in enumerate(spike_ways(self.dice[striker], self.rules.spike_on)):
            # Rolls are used up by the openings that the striker prefers.
            left, all_left = dict(rolls), every
            for opening in openings:
                if all_left and (
                    taken := self._ways(opening.target, spikes - opening.most, spikes - opening.least)
                ):
                    share = all_left // left[opening.target] * taken
                    left[opening.target] -= taken
                    all_left -= share
                    hits += ways * share * opening.lands if opening.target in among else 0
        return Fraction(hits, every * 6 ** self.dice[striker])

    def untouched(self, lone: int) -> Fraction:
        """The chance that no strike lands on a fighter who is every opponent's only target."""
        landing = {n: [o for o in self._openings(n, lone) if o.lands] for n in self.battle.facing[lone]}

        def misses(striker: int, spikes: int) -> Fraction | int:
            hits = sum(
                o.lands * self._ways(striker, spikes + o.least, spikes + o.most) for o in landing[striker]
            )
            return int(6 ** self.dice[striker]) - hits

        rolls = enumerate(spike_ways(self.dice[lone], self.rules.spike_on))
        safe = sum(ways * prod(misses(striker, spikes) for striker in landing) for spikes, ways in rolls)
        return Fraction(safe, 6 ** sum(self.dice.values()))

    def _ways(self, fighter: int, least: int, most: int) -> int:
        """This fighter's rolls that count as between so many spikes."""
        dice = self.dice[fighter]
        if most < 0 or least > dice:
            return 0
        below = ways_below(dice, self.rules.spike_on)
        return below[min(most, dice) + 1] - below[max(least, 0)]

    def _openings(self, striker: int, target: int) -> Iterator[_Opening]:
        """Beyond the long step and the widest parry, a greater lead can only add damage."""
        last = 2 + (self.orders[target].defence if self.rules.defence_parries else 0)
        if self.harm and self.rules.margin_damage:
            last = max(last, self.dice[striker])
        leads = range(-2 if self.rules.everyone_strikes else 1, last + 1)
        for outcome, run in groupby(leads, key=lambda lead: self._outcome(striker, target, lead)):
            if outcome:
                same, (preference, lands) = list(run), outcome
                least, most = (
                    -_ANY_LEAD if same[0] == -2 else same[0],
                    _ANY_LEAD if same[-1] == last else same[-1],
                )
                yield _Opening(preference, target, least, most, lands)

    def _outcome(self, striker: int, target: int, lead: int) -> tuple[Preference, Fraction | int] | None:
        """How much the striker wants this strike, and its chance to count. None if there is none."""
        exchange = self.melee.exchange(striker, target, lead)
        preference = self.melee.preference(striker, target, exchange)
        if preference is None:
            return None
        if not (self.harm or self.rules.defence_parries):
            return preference, 1
        held = exchange.held == target or self.battle.is_held(target, except_by=striker)
        blow = strike.blow_in(self.melee, striker, target, exchange, held=held)
        if blow.parried:
            return preference, 0
        return preference, _harms(blow, self.orders[striker].mercy) if self.harm else 1


def _harms(blow: Blow, mercy: bool) -> Fraction | int:
    """The chance to wound or put out. A third each of a die's faces mean nothing, a wound and out."""
    if blow.effect.fells:
        return 1
    third, dice = Fraction(1, 3), strike.dice_to_roll(blow.damage_dice)
    if strike.keeps_lowest(blow.damage_dice):
        return (2 * third) ** dice
    # Mercy keeps a wound if any die shows one, and puts out only if every die does.
    return 1 - (2 * third) ** dice + third**dice if mercy else 1 - third**dice
