"""Looking ahead: who is likely to win a duel from each distance, if it goes on with nothing set aside."""

from dataclasses import replace

from engine.exchange import HOLD_DISTANCE, still_held, winner_of
from engine.fighter import Condition, Fighter
from engine.gear import FARTHEST
from engine.rules import Rules
from engine.tactics.rolls import margins
from engine.tactics.stance import NO_EFFECT, Lasting, Stance

ROUNDS_AHEAD = 8
EVEN = 0.5
_LEADS = tuple((lead, winner_of(lead, 0, 1)) for lead in (2, 1, 0, -1, -2))

Course = tuple[float, list[tuple[float, int, bool]]]
"""The chance to win in one round, and each way for it to go on: its chance, the distance, and a hold."""


def exchanged(dealt: float, taken: float) -> tuple[float, float]:
    """The share of the duel that two strikes at once win outright, and the share still open."""
    return dealt * (1 - taken * EVEN), (1 - dealt) * (1 - taken)


class Outlook:
    """Values are the first fighter's chance to win, with a draw or an unfinished duel as half."""

    def __init__(self, rules: Rules, first: Fighter, second: Fighter) -> None:
        self.rules = rules
        first, second = (replace(f, conditions=()) if f.conditions else f for f in (first, second))
        self.fighters = (first, second)
        self.stances = (Stance(rules, first, second), Stance(rules, second, first))
        self.values = self._solved()
        self._hampered: dict[tuple[int, str], tuple[Stance, Stance]] = {}
        self._known: dict[tuple[int, int, str], float] = {}

    def value(self, distance: int, victim: int, lasting: Lasting) -> float:
        """From the start of the next round, when `victim` (0 or 1) suffers what a strike left behind."""
        if lasting is None:
            return self.values[distance]
        if lasting == "held":
            return self.held(HOLD_DISTANCE, victim)
        key = (distance, victim, lasting)
        if key not in self._known:
            won, onward = self._course(self._stances_with(victim, lasting), distance)
            self._known[key] = won + sum(chance * self.values[to] for chance, to, _ in onward)
        return self._known[key]

    def held(self, distance: int, victim: int) -> float:
        """A hold lasts until its victim wins a roll."""
        key = (distance, victim, "held")
        if key not in self._known:
            won, onward = self._course(self.stances, distance, held=victim)
            ends = won + sum(chance * self.values[to] for chance, to, held in onward if not held)
            lasts = sum(chance for chance, _, held in onward if held)
            value = EVEN
            for _ in range(ROUNDS_AHEAD):
                value = ends + lasts * value
            self._known[key] = value
        return self._known[key]

    def _stances_with(self, victim: int, condition: Condition) -> tuple[Stance, Stance]:
        if (victim, condition) not in self._hampered:
            fighter = replace(self.fighters[victim], conditions=(condition,))
            stance = Stance(self.rules, fighter, self.fighters[1 - victim])
            self._hampered[victim, condition] = (
                (self.stances[0], stance) if victim else (stance, self.stances[1])
            )
        return self._hampered[victim, condition]

    def _solved(self) -> list[float]:
        courses = [self._course(self.stances, distance) for distance in range(FARTHEST + 1)]
        values = [EVEN] * len(courses)
        for _ in range(ROUNDS_AHEAD):
            for distance, (value, onward) in enumerate(courses):
                for chance, to, _held in onward:
                    value += chance * values[to]
                values[distance] = value
        return values

    def _course(self, stances: tuple[Stance, Stance], distance: int, held: int | None = None) -> Course:
        first, second = stances
        dice, spike_on, everyone = first.dice(distance), self.rules.spike_on, self.rules.everyone_strikes
        other_dice = second.dice(distance)
        win, long_win = margins(dice, other_dice, spike_on, 2)
        loss, long_loss = margins(other_dice, dice, spike_on, 2)
        tie = 1 - win - long_win - loss - long_loss
        won, onward = 0.0, []
        for (lead, winner), chance in zip(_LEADS, (long_win, win, tie, loss, long_loss), strict=True):
            to, victim = distance, still_held(held, winner)
            if winner is not None:
                to = stances[winner].stepped(distance, stances[winner].wish, abs(lead), victim)
            dealt = taken = NO_EFFECT
            if lead > 0 or everyone:
                dealt = first.effect(to, max(0, lead), holding=victim == 1)
            if lead < 0 or everyone:
                taken = second.effect(to, max(0, -lead), holding=victim == 0)
            gain, still_open = exchanged(dealt.harm, taken.harm)
            won += chance * gain
            onward.append((chance * still_open, to, victim is not None))
        return won, onward
