"""Looking ahead: who is likely to win a duel from each distance, if the two only close in and strike.

With a crowd it is a race: the lone fighter wins by felling any opponent, and loses by falling first.
"""

from dataclasses import replace
from functools import lru_cache

from engine import exchange
from engine.aftermath import lingering
from engine.exchange import HOLD_DISTANCE, still_held, winner_of
from engine.fighter import Condition, Fighter
from engine.gear import FARTHEST
from engine.orders import PLAIN
from engine.rules import Rules
from engine.tactics._memo import memoised
from engine.tactics.crowd import Around, Crowd, _is_lone, front
from engine.tactics.rolls import leads
from engine.tactics.stance import Lasting, Stance, fresh, stance

ROUNDS_AHEAD = 8
EVEN = 0.5

Course = tuple[float, list[tuple[float, int, int | None, float]]]
"""The chance to win in one round, and each way for it to go on.

That is its chance, the distance, who won the roll, and the chance that a lone fighter beat no flanker.
"""


def exchanged(dealt: float, taken: float) -> tuple[float, float]:
    """For two strikes made at once: the chance that they win the duel, and that it goes on."""
    return dealt * (1 - taken * EVEN), (1 - dealt) * (1 - taken)


def beside(around: Around, lone: int, reaches: bool) -> tuple[float, float]:
    """Apply `exchanged` to the flankers. `reaches` is whether the lone fighter can strike within the pair."""
    threat = around.first if reaches else around.first + (1 - around.first) * around.rest
    return exchanged(around.aid, threat) if lone else exchanged(threat, around.aid)


class Outlook:
    """Estimates the first fighter's chance to win. A draw or an unfinished duel counts as half a win."""

    def __init__(
        self, rules: Rules, first: Fighter, second: Fighter, round_number: int = 1, crowd: Crowd | None = None
    ) -> None:
        self.rules, self.round, self.crowd = rules, round_number, crowd
        self.fighters = (fresh(first), fresh(second))
        self.stances = (
            stance(rules, *self.fighters, round_number, _is_lone(crowd, 0)),
            stance(rules, *self.fighters[::-1], round_number, _is_lone(crowd, 1)),
        )
        self.values = self._solve()

    def value(self, distance: int, victim: int, lasting: Lasting) -> float:
        """The chance to win from the next round, when seat `victim` suffers this effect of a strike."""
        if lasting is None:
            return self.values[distance]
        if lasting == "held":
            return self.held(HOLD_DISTANCE, victim)
        return self._value_with_condition(distance, victim, lasting)

    def held(self, distance: int, victim: int) -> float:
        """The chance to win when seat `victim` is held, which lasts until they win a roll."""
        won, onward = self._play_round(self.stances, distance, held=victim)
        ends = won + sum(chance * self.values[to] for chance, to, winner, _ in onward if winner == victim)
        return _value_of_repeating(ends, sum(way[0] for way in onward if way[2] != victim))

    @memoised  # Every plan with the same trick asks for it.
    def _value_with_condition(self, distance: int, victim: int, condition: Condition) -> float:
        fighter = replace(self.fighters[victim], conditions=(condition,))
        lone = _is_lone(self.crowd, victim)
        own = stance(self.rules, fighter, self.fighters[1 - victim], self.round, lone)
        stances = (self.stances[0], own) if victim else (own, self.stances[1])
        lingers = lingering(self.rules, fighter, PLAIN, won=False)
        ends, onward = self._play_round(stances, distance)
        lasts = 0.0
        for chance, to, winner, beats_none in onward:
            stays = chance * (beats_none if lone else 1) if lingers and winner != victim else 0
            ends += (chance - stays) * self.values[to]
            if to == distance:
                lasts += stays
            elif stays:  # The recursion ends, since only the victim's opponent steps, always one way.
                ends += stays * self.value(to, victim, condition)
        return _value_of_repeating(ends, lasts)

    def _solve(self) -> list[float]:
        choices = [self._choices(distance) for distance in range(FARTHEST + 1)]
        values = [EVEN] * len(choices)
        for _ in range(ROUNDS_AHEAD):
            for distance, courses in enumerate(choices):
                plain = best = 0.0
                for seat, (value, onward) in courses:
                    for chance, to in onward:
                        value += chance * values[to]
                    if seat is None:
                        plain = best = value
                    elif value < plain if seat else value > plain:
                        best += value - plain
                values[distance] = best
        return values

    def _choices(self, distance: int) -> list[tuple[int | None, tuple[float, list[tuple[float, int]]]]]:
        """The ways to play a round from here: with nothing set aside, and with either fighter closing in."""
        movers = [seat for seat in (0, 1) if self.stances[seat].closing(distance)]
        found = []
        for seat in (None, *movers):
            won, onward = self._play_round(self.stances, distance, mover=seat)
            ends: dict[int, float] = {}
            for chance, to, _, _ in onward:
                ends[to] = ends.get(to, 0.0) + chance
            found.append((seat, (won, [(chance, to) for to, chance in ends.items()])))
        return found

    def _play_round(
        self, stances: tuple[Stance, Stance], distance: int, held: int | None = None, mover: int | None = None
    ) -> Course:
        aside = [0, 0]
        if mover is not None:
            aside[mover] = move = stances[mover].closing(distance)
            distance = exchange.moved(distance, held, move, stances[mover].wish, 0, 0)
        dice = [stances[0].dice(distance, aside[0]), stances[1].dice(distance, aside[1])]
        if crowd := self.crowd:
            lone = crowd.lone
            flanked = front(stances[lone], crowd, 0, 0, held == lone)
            dice[lone] = flanked.dice(stances[1 - lone], distance, aside[lone])
            arounds = flanked.around(dice[lone], dice[1 - lone])
        won, onward = 0.0, []
        odds = leads(dice[0], dice[1], self.rules.spike_on, stances[0].widest)
        results = _results_by_lead(*stances, distance, held)
        for chance, (winner, to, dealt, taken) in zip(odds, results, strict=True):
            beats_none = 1.0
            if crowd:
                around = arounds[1 if winner is None else 0 if winner == lone else 2]
                gain, still_open = beside(around, lone, bool(taken if lone else dealt))
                won, chance, beats_none = won + chance * gain, chance * still_open, around.beats_none
                dealt, taken = (
                    (dealt, taken * around.attention) if lone else (dealt * around.attention, taken)
                )
            won += chance * dealt * (1 - taken * EVEN)
            onward.append((chance * (1 - dealt) * (1 - taken), to, winner, beats_none))
        return won, onward


@lru_cache(maxsize=256)  # A forecast's battles meet the same pairs at different distances.
def outlook(rules: Rules, first: Fighter, second: Fighter, round_number: int, crowd: Crowd | None) -> Outlook:
    """Make an `Outlook`, or reuse an equal one with the results that it has kept."""
    return Outlook(rules, first, second, round_number, crowd)


def _value_of_repeating(ends: float, lasts: float) -> float:
    value = EVEN
    for _ in range(ROUNDS_AHEAD):
        value = ends + lasts * value
    return value


@lru_cache(maxsize=2048)  # The look ahead plays the same round with and without closing in.
def _results_by_lead(
    first: Stance, second: Stance, distance: int, held: int | None
) -> list[tuple[int | None, int, float, float]]:
    """For each lead in spikes of the first fighter: the winner, distance, and harm dealt and taken."""
    ends = []
    for lead in range(-first.widest, first.widest + 1):
        winner = winner_of(lead, 0, 1)
        to, victim = distance, still_held(held, winner)
        if winner is not None:
            stepper = second if winner else first
            to = stepper.stepped(distance, stepper.wish, abs(lead), victim)
        dealt, taken = first.harm(to, lead, 0, victim == 1), second.harm(to, -lead, 0, victim == 0)
        ends.append((winner, to, dealt, taken))
    return ends
