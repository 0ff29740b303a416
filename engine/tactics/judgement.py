"""Weighing a fighter's options against what the target is likely to do."""

from dataclasses import replace
from functools import lru_cache, partial
from math import prod

from engine import exchange
from engine.fighter import Fighter
from engine.gear import Weapon
from engine.rules import Rules
from engine.tactics.duel import Duel
from engine.tactics.plans import Plan
from engine.tactics.position import Flanker, Option, Position
from engine.tactics.rolls import margins
from engine.tactics.stance import Stance

PLAIN_SHARE = 0.75
"""How often an opponent is taken to set nothing aside. The rest of the time they think."""


class Judgement:
    """An option's worth is the fighter's chance to win, as far as looking ahead can tell."""

    def __init__(self, position: Position) -> None:
        self.position, self.seat = position, position.seat
        self.duel = duel = _duel(position.rules, position.fighters, position.distance, position.held)
        self._duels = {None: duel} | {spare: _drawing(position, spare) for spare in position.spares}
        me = position.fighters[self.seat]
        self._flankers = [(Stance(position.rules, f.fighter, me), f) for f in position.flankers]
        self._safety: dict[Option, float] = {}
        self.plain = duel.plans[1 - self.seat].plain
        # What the target would do against a plain fighter, and against one who takes them for plain.
        expected = (duel.plans[self.seat].plain, duel.reply(self.seat, self.plain))
        self.answers = list(dict.fromkeys(duel.reply(1 - self.seat, plan) for plan in expected))

    def ranked(self, wide: bool = False) -> dict[Option, float]:
        """Best first. `wide` adds the plans that do one thing only, even where they lead nowhere."""
        worths: dict[Option, float] = {}
        for draw, duel in self._duels.items():
            plans, worth = duel.plans[self.seat], partial(self._worth, draw)
            found = plans.climb(worth, passes=1 if draw else 2)
            if wide and not draw:
                found |= {plan: worth(plan) for vary in plans.variations() for plan in vary(plans.plain)}
            worths |= {Option(plan, draw): worth for plan, worth in found.items()}
        return dict(sorted(worths.items(), key=lambda item: (-item[1], item[0].plan.aside)))

    def against(self, option: Option, answer: Plan) -> float:
        """The worth if this is what the target does whenever they are not plain."""
        return self._worth(option.draw, option.plan, [answer])

    def _worth(self, draw: Weapon | None, plan: Plan, answers: list[Plan] | None = None) -> float:
        duel, answers = self._duels[draw], answers or self.answers
        clever = sum([duel.worth(self.seat, plan, answer) for answer in answers]) / len(answers)
        worth = PLAIN_SHARE * duel.worth(self.seat, plan, self.plain) + (1 - PLAIN_SHARE) * clever
        return worth * self._unharmed(Option(plan, draw)) if self._flankers else worth

    def _unharmed(self, option: Option) -> float:
        """The duel is only won by somebody whom the other opponents leave standing."""
        if option not in self._safety:
            me = self._duels[option.draw].stances[self.seat]
            self._safety[option] = prod(1 - _danger(me, option.plan, *flanker) for flanker in self._flankers)
        return self._safety[option]


# Enough for every duel of a full battle, whose second fighters then find the work done.
@lru_cache(maxsize=20)
def _duel(rules: Rules, fighters: tuple[Fighter, Fighter], distance: int, held: int | None) -> Duel:
    return Duel(rules, fighters, distance, held)


def _drawing(position: Position, spare: Weapon) -> Duel:
    seat, (first, second) = position.seat, position.fighters
    me = position.fighters[seat]
    me = replace(me, weapon=spare, conditions=tuple(c for c in me.conditions if c != "disarmed"))
    return Duel(position.rules, (first, me) if seat else (me, second), position.distance, position.held, seat)


def _danger(me: Stance, plan: Plan, them: Stance, flanker: Flanker) -> float:
    """The harm to expect this round from a flanker who sets nothing aside, with any hold left out."""
    distance = exchange.moved(flanker.distance, None, plan.move, flanker.wish, 0, them.wish)
    losses = margins(them.dice(distance), me.dice(distance, plan.aside), me.rules.spike_on, 2)
    danger = sum(
        chance * them.effect(them.stepped(distance, them.wish, margin), margin, defence=plan.defence).harm
        for margin, chance in enumerate(losses, 1)
    )
    if me.rules.everyone_strikes:
        danger += (1 - sum(losses)) * them.effect(distance, 0, defence=plan.defence).harm
    return danger
