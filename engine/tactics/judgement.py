"""Weighing a fighter's options against what the target is likely to do."""

from dataclasses import replace
from functools import lru_cache, partial

from engine.fighter import Fighter
from engine.gear import Weapon
from engine.rules import Rules
from engine.tactics.crowd import Crowd
from engine.tactics.duel import Duel, _Mix
from engine.tactics.plans import Plan, Plans
from engine.tactics.position import Option, Position

PLAIN_SHARE = 0.75
"""How often an opponent is taken to set nothing aside, unless `stakes` makes that a poor guess."""
SHORTLIST = 6
_PLAIN_SHARE_IN_A_CROWD = 0.3
_GUARD_DISCOUNT = 0.7  # An ally may well defend too, so a guard's relief is not counted in full.


class Judgement:
    """Rates a fighter's options in a position by their estimated chance to win.

    `habit` is a plan that the target is known to keep to.
    """

    def __init__(self, position: Position, habit: Plan | None = None) -> None:
        self.position, self.seat = position, position.seat
        place = position.distance, position.held, position.round, position.crowd
        self.duel = duel = _duel(position.rules, position.fighters, *place)
        self._duels = {None: duel} | {spare: _duel_with_spare(position, spare) for spare in position.spares}
        self.plain = duel.plans[1 - self.seat].plain
        self._plain_share, self._mix = (0.0, {habit: 1.0}) if habit else self._guess()
        self.answers = list(self._mix)

    def _guess(self) -> tuple[float, _Mix]:
        """How often the target sets nothing aside, and the odds of the plans that they otherwise play."""
        duel, seat, position = self.duel, self.seat, self.position
        if position.crowd:
            # A target in a crowd does not tailor their order to this one opponent.
            likeliest = position.expected or self.plain
            if not position.rules.stakes:
                return _PLAIN_SHARE_IN_A_CROWD, {likeliest: 1.0}
            return 0.0, _evenly([likeliest, *duel.plans[1 - seat]._basics(likeliest).values()])
        if position.rules.stakes:
            return 0.0, duel._mixes()[1 - seat]
        # The target's best answers to the plain plan, and to the best answer to their own plain plan.
        expected = (duel.plans[seat].plain, duel.reply(seat, self.plain))
        return PLAIN_SHARE, _evenly([duel.reply(1 - seat, plan) for plan in expected])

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
        return self._worth(option.draw, option.plan, {answer: 1.0})

    def _plans(self, draw: Weapon | None) -> Plans:
        return self._duels[draw].plans[self.seat]

    def _search(self, draw: Weapon | None) -> list[Plan]:
        """Search for good plans, and list them best first. The search is shorter in a crowd."""
        plans, crowded = self._plans(draw), self.position.crowd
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

    def _worth(self, draw: Weapon | None, plan: Plan, mix: _Mix | None = None) -> float:
        duel, share = self._duels[draw], self._plain_share
        worth = duel._mean_worth(self.seat, plan, mix or self._mix)
        if share:
            worth = share * duel.worth(self.seat, plan, self.plain) + (1 - share) * worth
        return worth + self._relief(plan, worth) if plan.guards else worth

    def _relief(self, plan: Plan, worth: float) -> float:
        """What guarding adds to a plan's worth: the harm spared, times the ally's chance to win."""
        assert self.position.need
        relief, odds = self.position.need
        given = min(self._plans(None)._own_defence(plan.defence), len(relief))
        return _GUARD_DISCOUNT * relief[given - 1] * (worth if odds is None else odds)


def _evenly(plans: list[Plan]) -> _Mix:
    return dict.fromkeys(plans, 1 / len(set(plans)))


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
