"""Choosing step, target and draw when the roll has already been shown."""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import NamedTuple

from engine import exchange
from engine.battle import Battle
from engine.gear import FARTHEST
from engine.orders import Order, legal_shots, require_ordering
from engine.tactics.matching import worth
from engine.tactics.outlook import exchanged, outlook
from engine.tactics.rolls import Rolls
from engine.tactics.stance import fresh, stage
from engine.tactics.survey import survey

_LEAST_DRAW_GAIN = 0.03  # A draw must add this much to the chance of winning.


class Stand(NamedTuple):
    """The result of one wish against one opponent.

    `striking` is the chance to win the pair if the fighter strikes this opponent, and `sparing` if not.
    """

    wish: int
    distance: int
    dealt: float
    taken: float
    striking: float
    sparing: float


class Shown:
    """Chooses one fighter's order. Opponents who won the roll are assumed to step to their best distance."""

    def __init__(self, battle: Battle, number: int, rolls: Rolls, solo: bool = False) -> None:
        require_ordering(battle)
        self.me, self.number, self.rolls, self.solo = battle.require_standing(number), number, rolls, solo
        self.battle, self.seen = battle, survey(battle)
        self.stands = {n: list(self._stands(n)) for n in battle.opponents(number)}

    def ranked(self) -> list[tuple[int, Order, Stand]]:
        """An order for each target and each step against them. Those that press the fight come first."""
        aside = {n: max(stands, key=lambda stand: stand.sparing) for n, stands in self.stands.items()}
        found = []
        for target, stands in self.stands.items():
            rest = prod(stand.sparing for n, stand in aside.items() if n != target)
            found += [
                (self._keeps_fighting(target, stand), stand.striking * rest, target, stand)
                for stand in stands
            ]
        found.sort(key=lambda each: each[:2], reverse=True)
        return [(n, self._order(n, aside | {n: stand}), stand) for _, _, n, stand in found]

    def _keeps_fighting(self, target: int, stand: Stand) -> bool:
        """Whether a step keeps the fight going. A fighter with allies need not walk into a one-sided blow."""
        if stand.taken and not stand.dealt and len(self.battle.facing[target]) > 1 and not self.solo:
            return False
        mine, theirs = (
            self.seen.stance(*two).weapon.reach for two in ((self.number, target), (target, self.number))
        )
        nearest = min(each.distance for each in self.stands[target])
        return stand.distance <= max(nearest, mine if mine >= theirs else theirs + 1)

    def _order(self, target: int, stands: dict[int, Stand]) -> Order:
        usual = self.seen.stance(self.number, target).wish
        named = self._shot(target, stands) or (target if len(stands) > 1 else None)
        wishes = {n: stand.wish for n, stand in stands.items() if stand.wish != usual}
        return Order(wish=wishes, target=named, draw=self._draw(target, stands[target].distance))

    def _stands(self, opponent: int) -> Iterator[Stand]:
        mine, theirs = self.seen.stance(self.number, opponent), self.seen.stance(opponent, self.number)
        lead, start = self._lead(opponent), self.battle.distance(self.number, opponent)
        winner = exchange.winner_of(lead, self.number, opponent)
        held = exchange.still_held(self.battle.facing[self.number][opponent].held, winner)
        if lead > 0:  # The default wish is last, so that it replaces others that end at its distance.
            wishes = sorted({*range(FARTHEST + 1)}, key=lambda wish: (wish == mine.wish, -abs(wish - start)))
            ends = {mine.stepped(start, wish, lead, held): wish for wish in wishes}
        else:
            ends = {theirs.stepped(start, theirs.wish, -lead, held) if lead else start: mine.wish}
        for distance, wish in ends.items():
            dealt, taken = (
                mine.harm(distance, lead),
                theirs.harm(distance, -lead) * self._chance_to_be_picked(opponent),
            )
            won, still_open = exchanged(dealt, taken)
            onward = self._outlook(opponent, self._draw(opponent, distance))[distance]
            yield Stand(wish, distance, dealt, taken, won + still_open * onward, (1 - taken) * onward)

    def _chance_to_be_picked(self, opponent: int) -> float:
        """The chance that an opponent, who may face several, picks this fighter to strike."""
        shared = not (self.solo or self.battle.fighters[opponent].sweep)
        return 1 / len(self.battle.facing[opponent]) if shared else 1

    def _lead(self, enemy: int) -> int:
        return self.rolls[self.number].spikes - self.rolls[enemy].spikes

    def _outlook(self, opponent: int, spare: str | None) -> list[float]:
        me, rules = fresh(self.seen.sketch(self.number, opponent)), self.battle.rules
        me = replace(me, weapon=next(w for w in self.me.spare if w.name == spare)) if spare else me
        them = fresh(self.seen.sketch(opponent, self.number))
        return outlook(rules, me, them, stage(rules, self.battle.round + 1), None).values

    def _draw(self, target: int, distance: int) -> str | None:
        values = {spare.name: self._outlook(target, spare.name)[distance] for spare in self.me.spare}
        best = max(values, key=values.__getitem__, default=None)
        return (
            best if best and values[best] > self._outlook(target, None)[distance] + _LEAST_DRAW_GAIN else None
        )

    def _shot(self, target: int, stands: dict[int, Stand]) -> int | None:
        """The enemy whom a shot would harm more than the strike would harm the target."""
        rules, fighters = self.battle.rules, self.battle.fighters
        near = [(self.seen.stance(n, self.number).weapon, stand.distance) for n, stand in stands.items()]
        harms: dict[int | None, float] = {None: stands[target].dealt * worth(rules, fighters[target])}
        for enemy in () if self.solo else legal_shots(self.battle, self.number):
            if not exchange.shot_failure(self._lead(enemy), near):
                effect = self.seen.stance(self.number, enemy).effect(0, self._lead(enemy), shot=True)
                harms[enemy] = effect.harm * worth(rules, fighters[enemy])
        return max(harms, key=harms.__getitem__)
