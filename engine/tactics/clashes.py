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
    """What one lead in spikes lets a fighter do to an opponent. With no `preference` they cannot strike.

    The exchange is right in all but a margin beyond the long step. `swept` is for a target not picked.
    """

    exchange: Exchange
    preference: Preference | None
    picked: Landing = _MISS
    swept: Landing = _MISS


class Clashes:
    """Strikes are counted as if they all rolled `damage_dice`. A hold by a third fighter is taken to last."""

    def __init__(self, melee: Melee, damage_dice: int) -> None:
        self.melee, self.battle, self.damage_dice = melee, melee.battle, damage_dice

    @memoised  # A card asks for several chances of the same strikes.
    def by_lead(self, striker: int, target: int, least: int, most: int) -> dict[int, Clash]:
        """Lowest first. The first and the last also stand for any leads beyond them, which go alike."""
        most = most if self.battle.rules.margin_counts else min(most, LONG_STEP_MARGIN)
        return {n: self._clash(striker, target, n) for n in range(max(least, -LONG_STEP_MARGIN), most + 1)}

    def shot(self, striker: int, target: int, margin: int) -> Landing:
        """At an enemy in another skirmish."""
        blow = strike.shot_in(self.melee, striker, target, margin, held=self.battle.is_held(target))
        return self._landed(striker, target, blow)

    def _clash(self, striker: int, target: int, lead: int) -> Clash:
        exchange = self.melee.exchange(striker, target, lead)
        preference = self.melee.preference(striker, target, exchange)
        if preference is None:
            return Clash(exchange, None)
        held = exchange.held == target or self.battle.is_held(target, except_by=striker)
        ways = (False, True) if self.battle.fighters[striker].sweep else (False,)
        blows = (strike.blow_in(self.melee, striker, target, exchange, held=held, swept=way) for way in ways)
        return Clash(exchange, preference, *(self._landed(striker, target, blow) for blow in blows))

    def _landed(self, striker: int, target: int, blow: Blow) -> Landing:
        struck, mercy = self.battle.fighters[target], self.melee.orders[striker].mercy
        return landing(self.battle.rules, blow, struck, mercy, self.damage_dice)
