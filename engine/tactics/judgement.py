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
"""How often an opponent is taken to set nothing aside. Otherwise they play their best answer."""
SHORTLIST = 6
_PLAIN_SHARE_IN_A_CROWD = 0.3
_GUARD_DISCOUNT = 0.7  # An ally may well defend too, so a guard's relief is not counted in full.


class Judgement:
    """Rates a fighter's options in a position by their estimated chance to win."""

    def __init__(self, position: Position) -> None:
        self.position, self.seat = position, position.seat
        place = position.distance, position.held, position.round, position.crowd
        self.duel = duel = _duel(position.rules, position.fighters, *place)
        self._duels = {None: duel} | {spare: _duel_with_spare(position, spare) for spare in position.spares}
        self.plain = duel.plans[1 - self.seat].plain
        self._plain_share = _PLAIN_SHARE_IN_A_CROWD if position.crowd else PLAIN_SHARE
        # A target in a crowd does not tailor their order to this one opponent.
        self.answers = [position.expected or self.plain]
        if not position.crowd:
            # The target's best answers to the plain plan, and to the best answer to their own plain plan.
            expected = (duel.plans[self.seat].plain, duel.reply(self.seat, self.plain))
            self.answers = list(dict.fromkeys(duel.reply(1 - self.seat, plan) for plan in expected))

    def ranked(self, wide: bool = False) -> dict[Option, float]:
        """Each option's worth, best first. `wide` adds all plans that differ from plain in one way."""
        worths: dict[Option, float] = {}
        for draw, duel in self._duels.items():
            plans, found = duel.plans[self.seat], self._search(draw)
            if wide and not draw:
                found += [plan for vary in plans.variations() for plan in vary(plans.plain)]
            elif self.position.crowd:
                found = found[:SHORTLIST]
            worths |= {Option(plan, draw): self._worth(draw, plan) for plan in dict.fromkeys(found)}
        return dict(sorted(worths.items(), key=lambda item: (-item[1], item[0].plan.aside)))

    def against(self, option: Option, answer: Plan) -> float:
        """An option's worth if the target plays `answer` whenever they do not play the plain plan."""
        return self._worth(option.draw, option.plan, [answer])

    def _search(self, draw: Weapon | None) -> list[Plan]:
        """Search for good plans, and list them best first. The search is shorter in a crowd."""
        plans, crowded = self._duels[draw].plans[self.seat], self.position.crowd
        worth = partial(self._worth_against_likeliest if crowded else self._worth, draw)
        found = plans.climb(worth, passes=1 if draw or crowded else 2)
        if self.position.need and not draw:
            best = max(found, key=found.__getitem__)
            starts = dict.fromkeys([best, Plan(plans.plain.wish, best.move), plans.plain])
            found |= {plan: worth(plan) for start in starts for plan in plans.guardings(start)}
        return sorted(found, key=lambda plan: -found[plan])

    def _worth_against_likeliest(self, draw: Weapon | None, plan: Plan) -> float:
        """A plan's worth against the target's likeliest answer only."""
        worth = self._duels[draw].worth(self.seat, plan, self.answers[0])
        return worth + self._relief(plan, worth) if plan.guards else worth

    def _worth(self, draw: Weapon | None, plan: Plan, answers: list[Plan] | None = None) -> float:
        duel, answers = self._duels[draw], answers or self.answers
        clever = sum([duel.worth(self.seat, plan, answer) for answer in answers]) / len(answers)
        worth = self._plain_share * duel.worth(self.seat, plan, self.plain) + (1 - self._plain_share) * clever
        return worth + self._relief(plan, worth) if plan.guards else worth

    def _relief(self, plan: Plan, worth: float) -> float:
        """What guarding adds to a plan's worth: the harm spared, times the ally's chance to win."""
        assert self.position.need
        relief, odds = self.position.need
        given = min(plan.defence + self.position.fighters[self.seat].shield, len(relief))
        return _GUARD_DISCOUNT * relief[given - 1] * (worth if odds is None else odds)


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


def _duel_with_spare(position: Position, spare: Weapon) -> Duel:
    seat, (first, second) = position.seat, position.fighters
    me = position.fighters[seat]
    me = replace(me, weapon=spare, conditions=tuple(c for c in me.conditions if c != "disarmed"))
    fighters = (first, me) if seat else (me, second)
    return Duel(
        position.rules, fighters, position.distance, position.held, seat, position.round, position.crowd
    )
