"""One round between two opponents: what each plan is worth against each plan of the other's."""

from operator import mul

from engine import exchange
from engine.fighter import Fighter
from engine.rules import Rules
from engine.tactics.outlook import Outlook, exchanged
from engine.tactics.plans import Plan, Plans
from engine.tactics.rolls import margins
from engine.tactics.stance import NO_EFFECT, Stance

_WIDE_MARGIN = 4


class Duel:
    """The two are `seat` 0 and 1. `held` and `drawing` name the seat that is so, if either."""

    def __init__(
        self,
        rules: Rules,
        fighters: tuple[Fighter, Fighter],
        distance: int,
        held: int | None,
        drawing: int | None = None,
    ) -> None:
        self.rules, self.distance, self.held = rules, distance, held
        self.outlook = Outlook(rules, *fighters)
        self.stances = [
            Stance(rules, fighter, fighters[1 - seat], spent=seat == drawing)
            if fighter.conditions or seat == drawing
            else self.outlook.stances[seat]
            for seat, fighter in enumerate(fighters)
        ]
        self.plans = [Plans(self.stances[seat], self.stances[1 - seat], distance) for seat in (0, 1)]
        self._margins = range(1, 1 + (_WIDE_MARGIN if rules.margin_counts else 2))
        self._everyone = rules.everyone_strikes
        self._wins: dict[tuple[object, ...], list[float]] = {}
        self._values: dict[tuple[Plan, Plan], float] = {}
        self._replies: dict[tuple[int, Plan], Plan] = {}

    def worth(self, seat: int, plan: Plan, against: Plan) -> float:
        """The chance that `seat` wins the duel, if this round is played with these two plans."""
        key = (against, plan) if seat else (plan, against)
        value = self._values.get(key)
        if value is None:
            value = self._values[key] = self._value(*key)
        return 1 - value if seat else value

    def reply(self, seat: int, against: Plan) -> Plan:
        """The best plan found against this one."""
        if (seat, against) not in self._replies:
            worths = self.plans[seat].climb(lambda plan: self.worth(seat, plan, against))
            self._replies[seat, against] = max(worths, key=worths.__getitem__)
        return self._replies[seat, against]

    def _value(self, first: Plan, second: Plan) -> float:
        distance = exchange.moved(self.distance, self.held, first.move, first.wish, second.move, second.wish)
        dice, other_dice = (
            self.stances[0].dice(distance, first.aside),
            self.stances[1].dice(distance, second.aside),
        )
        wins = margins(dice, other_dice, self.rules.spike_on, len(self._margins))
        losses = margins(other_dice, dice, self.rules.spike_on, len(self._margins))
        tie = (
            self._after(0, 0, distance, first, second)
            if self._everyone
            else self._onward(distance, self.held)
        )
        return (
            sum(map(mul, wins, self._won(0, distance, first, second)))
            + sum(map(mul, losses, self._won(1, distance, second, first)))
            + (1 - sum(wins) - sum(losses)) * tie
        )

    def _won(self, winner: int, distance: int, plan: Plan, against: Plan) -> list[float]:
        """The value after each margin, which many pairs of plans share."""
        guard = self._everyone and plan.defence
        key = (winner, distance, plan.wish, plan.manoeuvre, plan.stake, against.defence, guard)
        values = self._wins.get(key)
        if values is None:
            values = self._wins[key] = [
                self._after(winner, m, distance, plan, against) for m in self._margins
            ]
        return values

    def _after(self, winner: int, margin: int, distance: int, plan: Plan, against: Plan) -> float:
        """The value once the roll is known. With a margin of 0, `winner` is only the first to be named."""
        loser, stance = 1 - winner, self.stances[winner]
        held = exchange.still_held(self.held, winner if margin else None)
        if margin:
            distance = stance.stepped(distance, plan.wish, margin, held)
        dealt = stance.effect(distance, margin, plan.manoeuvre, plan.stake, against.defence, held == loser)
        taken = NO_EFFECT
        if self._everyone:
            taken = self.stances[loser].effect(distance, 0, None, 0, plan.defence, held == winner)
        gain, still_open = exchanged(taken.harm, dealt.harm) if winner else exchanged(dealt.harm, taken.harm)
        if held is None:
            return gain + still_open * self.outlook.value(distance, loser, dealt.lasting)
        return gain + still_open * self.outlook.held(distance, held)

    def _onward(self, distance: int, held: int | None) -> float:
        return self.outlook.values[distance] if held is None else self.outlook.held(distance, held)
