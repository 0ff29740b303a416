"""Every way that a pair's roll can go under given orders, with the strike that each fighter could make."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine import strike
from engine.exchange import Melee, Preference
from engine.guards import defence_of
from engine.movement import LONG_STEP_MARGIN
from engine.report import Blow, Exchange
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
        self._exchanges: dict[tuple[int, int, int], Exchange] = {}
        self._known: dict[tuple[int, int], dict[int, Clash]] = {}

    def by_lead(self, striker: int, target: int, least: int, most: int) -> dict[int, Clash]:
        """Lowest first. The first and the last also stand for any leads beyond them, which go alike."""
        if (striker, target) not in self._known:
            most = most if self.battle.rules.margin_counts else min(most, LONG_STEP_MARGIN)
            leads, landings = range(max(least, -LONG_STEP_MARGIN), most + 1), self._landings(striker, target)
            self._known[striker, target] = {n: self._clash(striker, target, n, landings) for n in leads}
        return self._known[striker, target]

    def shot(self, striker: int, target: int, margin: int) -> Landing:
        """At an enemy in another skirmish."""
        blow = strike.shot_in(self.melee, striker, target, margin, held=self.battle.is_held(target))
        return self._landed(striker, target, blow)

    def _clash(self, striker: int, target: int, lead: int, landings: dict[object, list[Landing]]) -> Clash:
        exchange = self._exchange(striker, target, min(lead, LONG_STEP_MARGIN))
        preference = self.melee.preference(striker, target, exchange)
        if preference is None:
            return Clash(exchange, None)
        key = (exchange.stepped, max(0, lead), exchange.held == target)
        if key not in landings:
            held = exchange.held == target or self.battle.is_held(target, except_by=striker)
            whole = replace(exchange, margin=lead) if lead > exchange.margin else exchange
            ways = (False, True) if self.battle.fighters[striker].sweep else (False,)
            blows = [
                strike.blow_in(self.melee, striker, target, whole, held=held, swept=swept) for swept in ways
            ]
            landings[key] = [self._landed(striker, target, blow) for blow in blows]
        return Clash(exchange, preference, *landings[key])

    def _exchange(self, one: int, other: int, lead: int) -> Exchange:
        key = (one, other, lead) if one < other else (other, one, -lead)
        if key not in self._exchanges:
            self._exchanges[key] = self.melee.exchange(*key)
        return self._exchanges[key]

    def _landed(self, striker: int, target: int, blow: Blow) -> Landing:
        struck, mercy = self.battle.fighters[target], self.melee.orders[striker].mercy
        return landing(self.battle.rules, blow, struck, mercy, self.damage_dice)

    def _landings(self, striker: int, target: int) -> dict[object, list[Landing]]:
        """Keyed by everything that a strike rests on, but for the exchange."""
        battle, melee, rules = self.battle, self.melee, self.battle.rules
        order, struck = melee.orders[striker], battle.fighters[target]
        attack = melee.weapons[striker], order.manoeuvre, order.manoeuvre_dice, order.mercy
        guard = defence_of(battle.fighters, melee.orders, target), struck.armour.value
        natural = struck.weapon.natural, melee.weapons[target].natural
        state = (
            battle.is_held(target, except_by=striker),
            rules.withstands(struck),
            rules.wounds_left(struck) <= 1,
        )
        when = rules, rules.fatigue_dice(battle.round), rules.are_winded(battle.round), self.damage_dice
        return _memory(when, attack, battle.fighters[striker].sweep, guard, natural, state)


@lru_cache(maxsize=1024)
def _memory(*alike: object) -> dict[object, list[Landing]]:
    return {}
