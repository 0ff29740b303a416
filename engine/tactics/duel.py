"""One round between two opponents: what each plan is worth against each plan of the other's."""

from collections.abc import Iterable
from math import fsum
from operator import mul

from engine import exchange
from engine.aftermath import lingering
from engine.fighter import Fighter
from engine.manoeuvres import Manoeuvre
from engine.orders import PLAIN
from engine.rules import Rules
from engine.tactics._equilibrium import equilibrium
from engine.tactics._memo import memoised
from engine.tactics.crowd import Crowd, _is_lone, front, settled
from engine.tactics.outlook import beside, exchanged, outlook
from engine.tactics.plans import Plan, Plans
from engine.tactics.rolls import margins
from engine.tactics.stance import Stance, fresh, stage, stance

_WIDENINGS = 3

_Mix = dict[Plan, float]
"""The odds of each of a fighter's plans."""


class Duel:
    """Rates plans for one round between two fighters, who are called seat 0 and seat 1.

    `held` is the seat of a fighter who is held, and `drawing` of one who spends a die on drawing a weapon.
    """

    def __init__(
        self,
        rules: Rules,
        fighters: tuple[Fighter, Fighter],
        distance: int,
        held: int | None,
        drawing: int | None = None,
        round_number: int = 1,
        crowd: Crowd | None = None,
    ) -> None:
        self.rules, self.distance, self.held, self.crowd = rules, distance, held, crowd
        later = stage(rules, round_number + 1)
        self.outlook = outlook(rules, fresh(fighters[0]), fresh(fighters[1]), later, crowd and settled(crowd))
        self.stances = [
            Stance(rules, fighter, fighters[1 - seat], 1, round_number, _is_lone(crowd, seat))
            if seat == drawing
            else stance(rules, fighter, fresh(fighters[1 - seat]), round_number, _is_lone(crowd, seat))
            for seat, fighter in enumerate(fighters)
        ]
        self.plans = [Plans(self.stances[seat], self.stances[1 - seat], distance) for seat in (0, 1)]
        self._everyone_strikes, self._ties_strike = rules.everyone_strikes, rules.ties_strike
        self._lingering = [
            (seat, condition, self._beats_no_flanker(seat))
            for seat, fighter in enumerate(fighters)
            for condition in lingering(rules, fighter, PLAIN, won=False)[-1:]
        ]

    def worth(self, seat: int, plan: Plan, against: Plan) -> float:
        """The chance that `seat` wins the duel, if this round is played with these two plans."""
        return 1 - self._value(against, plan) if seat else self._value(plan, against)

    @memoised  # Both fighters ask for the same replies.
    def reply(self, seat: int, against: Plan) -> Plan:
        """The best plan that the search finds for `seat` against this plan of the opponent's."""
        worths = self.plans[seat].climb(lambda plan: self.worth(seat, plan, against))
        return max(worths, key=worths.__getitem__)

    @memoised  # It serves both fighters.
    def _mixes(self) -> tuple[_Mix, _Mix]:
        """Each seat's equilibrium among the basic plans, widened a few times by the best answers to it."""
        mixes = [dict.fromkeys(plans._basics(plans.plain).values(), 0.0) for plans in self.plans]
        for _ in range(_WIDENINGS):
            first, second = self._solved(*mixes)
            mixes = [{self._best(0, second): 0.0} | first, {self._best(1, first): 0.0} | second]
            if mixes == [first, second]:
                return first, second
        return self._solved(*mixes)

    def _solved(self, first: Iterable[Plan], second: Iterable[Plan]) -> tuple[_Mix, _Mix]:
        rows, columns = equilibrium([[self._value(one, two) for two in second] for one in first])
        return dict(zip(first, rows, strict=True)), dict(zip(second, columns, strict=True))

    def _best(self, seat: int, against: _Mix) -> Plan:
        worths = self.plans[seat].climb(lambda plan: self._mean_worth(seat, plan, against))
        return max(worths, key=worths.__getitem__)

    def _mean_worth(self, seat: int, plan: Plan, against: _Mix) -> float:
        return sum([odds * self.worth(seat, plan, answer) for answer, odds in against.items() if odds])

    @memoised  # Both fighters' searches meet the same pairs of plans.
    def _value(self, first: Plan, second: Plan) -> float:
        one, two = self.stances
        distance = self.distance
        if first.move or second.move:
            moves = (
                one.moving(distance, first.move, first.wish),
                two.moving(distance, second.move, second.wish),
            )
            distance = exchange.moved(distance, self.held, moves[0], first.wish, moves[1], second.wish)
        if self.crowd:
            lone = self.crowd.lone
            return self._value_in_crowd(self.crowd, distance, *((second, first) if lone else (first, second)))
        dice, other_dice = one.dice(distance, first.aside), two.dice(distance, second.aside)
        wins = margins(dice, other_dice, self.rules.spike_on, one.widest)
        losses = margins(other_dice, dice, self.rules.spike_on, one.widest)
        return (
            sum(map(mul, wins, self._won(0, distance, first, second)))
            + sum(map(mul, losses, self._won(1, distance, second, first)))
            + (1 - sum(wins) - sum(losses)) * self._tied(distance, first, second)
        )

    def _value_in_crowd(self, crowd: Crowd, distance: int, plan: Plan, against: Plan) -> float:
        """Seat 0's chance to win in a crowd. `plan` is the lone fighter's, who may strike a flanker."""
        lone, spike_on = crowd.lone, self.rules.spike_on
        me, them = self.stances[lone], self.stances[1 - lone]
        flanked = front(me, crowd, plan.move, self._defence(lone, plan), self.held == lone)
        dice, other_dice = flanked.dice(them, distance, plan.aside), them.dice(distance, against.aside)
        wins = margins(dice, other_dice, spike_on, me.widest)
        losses = margins(other_dice, dice, spike_on, me.widest)
        chances = sum(wins), 1 - sum(wins) - sum(losses), sum(losses)
        first, second = (against, plan) if lone else (plan, against)

        def valued(way: int, spared: int | None) -> float:
            if way == 0:
                return fsum(map(mul, wins, self._won(lone, distance, plan, against, spared)))
            if way == 1:
                return chances[1] * self._tied(distance, first, second, spared)
            return fsum(map(mul, losses, self._won(1 - lone, distance, against, plan, spared)))

        total = 0.0
        for way, around in enumerate(flanked.around(dice, other_dice)):
            value, reaches = valued(way, None), False
            if (True, self._ties_strike, self._everyone_strikes)[way]:
                spared = valued(way, lone)
                value, reaches = spared + around.attention * (value - spared), spared != value
            gain, still_open = beside(around, lone, reaches)
            total += chances[way] * gain + still_open * value
        return total

    def _defence(self, seat: int, plan: Plan) -> int:
        """The defence dice that a plan adds to the shield's. A guard gives even the shield's away."""
        return -self.rules.shield_dice(self.stances[seat].fighter, 0) if plan.guards else plan.defence

    def _won(
        self, winner: int, distance: int, plan: Plan, against: Plan, spared: int | None = None
    ) -> list[float]:
        """The value for each margin by which `winner` wins the roll. The seat `spared` does not strike."""
        cover, own = (
            self._defence(1 - winner, against),
            self._defence(winner, plan) if self._everyone_strikes else 0,
        )
        return self._after_win(winner, distance, plan.wish, plan.manoeuvre, plan.stake, cover, own, spared)

    @memoised  # Plans that differ in their other dice share these values.
    def _after_win(
        self,
        winner: int,
        distance: int,
        wish: int,
        manoeuvre: Manoeuvre | None,
        stake: int,
        loser_defence: int,
        winner_defence: int,
        spared: int | None,
    ) -> list[float]:
        holding = self.held == 1 - winner
        held, values = self.held if holding else None, []
        wins = self.stances[winner].wins(distance, wish, manoeuvre, stake, loser_defence, holding)
        for to, dealt, lasting in wins:
            if spared == winner:
                dealt, lasting = 0.0, None
            if lasting and not holding:
                onward = self.outlook.value(to, 1 - winner, lasting)
            else:
                onward = self._future_value(to, held, winner)
            taken = (
                self._harm_without_a_win(1 - winner, to, -1, winner_defence, held, spared)
                if self._everyone_strikes
                else 0
            )
            gain, still_open = exchanged(taken, dealt) if winner else exchanged(dealt, taken)
            values.append(gain + still_open * onward)
        return values

    def _tied(self, distance: int, first: Plan, second: Plan, spared: int | None = None) -> float:
        onward = self._future_value(distance, self.held, None)
        if not self._ties_strike:
            return onward
        dealt = self._harm_without_a_win(0, distance, 0, self._defence(1, second), self.held, spared)
        taken = self._harm_without_a_win(1, distance, 0, self._defence(0, first), self.held, spared)
        gain, still_open = exchanged(dealt, taken)
        return gain + still_open * onward

    def _harm_without_a_win(
        self, seat: int, distance: int, lead: int, defence: int, held: int | None, spared: int | None
    ) -> float:
        """The harm of a strike by a fighter who did not win the roll."""
        return 0.0 if seat == spared else self.stances[seat].harm(distance, lead, defence, held == 1 - seat)

    def _future_value(self, distance: int, held: int | None, winner: int | None) -> float:
        """Seat 0's chance to win from the next round on, allowing for a hold or one lasting condition."""
        if held is not None:
            return self.outlook.held(distance, held)
        value = self.outlook.values[distance]
        for seat, condition, stays in self._lingering:
            if seat != winner:
                return value + stays * (self.outlook.value(distance, seat, condition) - value)
        return value

    def _beats_no_flanker(self, seat: int) -> float:
        """The chance that a fighter who has not beaten this opponent beats no other."""
        if self.crowd is None or seat != self.crowd.lone:
            return 1.0
        flanked, them = front(self.stances[seat], self.crowd, 0, 0, False), self.stances[1 - seat]
        return flanked.around(flanked.dice(them, self.distance, 0), them.dice(self.distance))[1].beats_none
