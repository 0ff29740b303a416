"""Weighing a fighter's options against what the target is likely to do."""

from dataclasses import replace
from functools import lru_cache, partial

from engine.fighter import Fighter
from engine.gear import Weapon
from engine.rules import Rules
from engine.tactics.crowd import Crowd
from engine.tactics.duel import Duel
from engine.tactics.plans import Plan
from engine.tactics.position import Option, Position

PLAIN_SHARE = 0.75
"""How often an opponent is taken to set nothing aside. The rest of the time they think."""
SHORTLIST = 6
_PLAIN_IN_A_CROWD = 0.3
_ALLY = 0.7  # An ally may well defend too, so a guard's relief is not counted in full.


class Judgement:
    """An option's worth is the fighter's chance to win, as far as looking ahead can tell."""

    def __init__(self, position: Position) -> None:
        self.position, self.seat = position, position.seat
        place = position.distance, position.held, position.round, position.crowd
        self.duel = duel = _duel(position.rules, position.fighters, *place)
        self._duels = {None: duel} | {spare: _drawing(position, spare) for spare in position.spares}
        self.plain = duel.plans[1 - self.seat].plain
        self._plain_share = _PLAIN_IN_A_CROWD if position.crowd else PLAIN_SHARE
        self.answers = [
            position.expected or self.plain
        ]  # In a crowd, no order is made to answer one opponent's.
        if not position.crowd:
            # What the target would do against a plain fighter, and against one who takes them for plain.
            expected = (duel.plans[self.seat].plain, duel.reply(self.seat, self.plain))
            self.answers = list(dict.fromkeys(duel.reply(1 - self.seat, plan) for plan in expected))

    def ranked(self, wide: bool = False) -> dict[Option, float]:
        """Best first. `wide` adds the plans that do one thing only, even where they lead nowhere."""
        worths: dict[Option, float] = {}
        for draw, duel in self._duels.items():
            plans, found = duel.plans[self.seat], self._found(draw)
            if wide and not draw:
                found += [plan for vary in plans.variations() for plan in vary(plans.plain)]
            elif self.position.crowd:
                found = found[:SHORTLIST]
            worths |= {Option(plan, draw): self._worth(draw, plan) for plan in dict.fromkeys(found)}
        return dict(sorted(worths.items(), key=lambda item: (-item[1], item[0].plan.aside)))

    def against(self, option: Option, answer: Plan) -> float:
        """The worth if this is what the target does whenever they are not plain."""
        return self._worth(option.draw, option.plan, [answer])

    def _found(self, draw: Weapon | None) -> list[Plan]:
        """The plans that a search comes upon, best first. In a crowd it is a quicker one."""
        plans, crowded = self._duels[draw].plans[self.seat], self.position.crowd
        worth = partial(self._likeliest if crowded else self._worth, draw)
        found = plans.climb(worth, passes=1 if draw or crowded else 2)
        if self.position.need and not draw:
            best = max(found, key=found.__getitem__)
            starts = dict.fromkeys([best, Plan(plans.plain.wish, best.move), plans.plain])
            found |= {plan: worth(plan) for start in starts for plan in plans.guardings(start)}
        return sorted(found, key=lambda plan: -found[plan])

    def _likeliest(self, draw: Weapon | None, plan: Plan) -> float:
        """The worth against the first answer alone."""
        worth = self._duels[draw].worth(self.seat, plan, self.answers[0])
        return worth + self._relief(plan, worth) if plan.guards else worth

    def _worth(self, draw: Weapon | None, plan: Plan, answers: list[Plan] | None = None) -> float:
        duel, answers = self._duels[draw], answers or self.answers
        clever = sum([duel.worth(self.seat, plan, answer) for answer in answers]) / len(answers)
        worth = self._plain_share * duel.worth(self.seat, plan, self.plain) + (1 - self._plain_share) * clever
        return worth + self._relief(plan, worth) if plan.guards else worth

    def _relief(self, plan: Plan, worth: float) -> float:
        """An ally's fall costs the chance that they had."""
        assert self.position.need
        relief, odds = self.position.need
        given = min(plan.defence + self.position.fighters[self.seat].shield, len(relief))
        return _ALLY * relief[given - 1] * (worth if odds is None else odds)


# Enough for every duel of a full battle, whose second fighters then find the work done.
@lru_cache(maxsize=20)
def _duel(
    rules: Rules,
    fighters: tuple[Fighter, Fighter],
    distance: int,
    held: int | None,
    round_number: int,
    crowd: Crowd | None,
) -> Duel:
    return Duel(rules, fighters, distance, held, None, round_number, crowd)


def _drawing(position: Position, spare: Weapon) -> Duel:
    seat, (first, second) = position.seat, position.fighters
    me = position.fighters[seat]
    me = replace(me, weapon=spare, conditions=tuple(c for c in me.conditions if c != "disarmed"))
    fighters = (first, me) if seat else (me, second)
    return Duel(
        position.rules, fighters, position.distance, position.held, seat, position.round, position.crowd
    )
