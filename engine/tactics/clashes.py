"""Every way that a pair's roll can go under given orders, with the strike that each fighter could make."""

from typing import NamedTuple

from engine import strike
from engine.exchange import Melee, Preference
from engine.movement import LONG_STEP_MARGIN
from engine.report import Blow, Exchange
from engine.tactics._memo import memoised
from engine.tactics.wounds import Landing, landing

_MISS = Landing()


class Clash(NamedTuple):
    """What a fighter can do to one opponent after one result of the roll.

    `preference` is None if they cannot strike. `picked` is the strike if this opponent is the chosen
    target, and `swept` the strike that a sweep gives them if somebody else is.
    """

    exchange: Exchange
    preference: Preference | None
    picked: Landing = _MISS
    swept: Landing = _MISS


class Clashes:
    """Works out a melee's strikes, counting each among all the rolls of `damage_dice` dice.

    A hold by a third fighter is assumed to last.
    """

    def __init__(self, melee: Melee, damage_dice: int) -> None:
        self.melee, self.battle, self.damage_dice = melee, melee.battle, damage_dice

    @memoised  # A card asks for several chances of the same strikes.
    def by_lead(self, striker: int, target: int, least: int, most: int) -> dict[int, Clash]:
        """The clash for each lead in spikes, lowest first. Leads beyond either end go the same way as it."""
        most = most if self.battle.rules.margin_counts else min(most, LONG_STEP_MARGIN)
        return {n: self._clash(striker, target, n) for n in range(max(least, -LONG_STEP_MARGIN), most + 1)}

    @memoised  # Many rolls give the same margin.
    def shot(self, striker: int, target: int, margin: int) -> Landing:
        """The results of a shot at an enemy in another skirmish. It is not made without a margin."""
        if margin <= 0:
            return _MISS
        blow = strike.shot_in(self.melee, striker, target, margin, held=self.battle.is_held(target))
        return self._landing(striker, target, blow)

    def _clash(self, striker: int, target: int, lead: int) -> Clash:
        exchange = self.melee.exchange(striker, target, lead)
        preference = self.melee.preference(striker, target, exchange)
        if preference is None:
            return Clash(exchange, None)
        held = exchange.held == target or self.battle.is_held(target, except_by=striker)
        ways = (False, True) if self.battle.fighters[striker].sweep else (False,)
        blows = (strike.blow_in(self.melee, striker, target, exchange, held=held, swept=way) for way in ways)
        return Clash(exchange, preference, *(self._landing(striker, target, blow) for blow in blows))

    def _landing(self, striker: int, target: int, blow: Blow) -> Landing:
        struck, mercy = self.battle.fighters[target], self.melee.orders[striker].mercy
        return landing(self.battle.rules, blow, struck, mercy, self.damage_dice)
