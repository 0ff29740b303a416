"""Estimating how a lone fighter's other opponents, the flankers, affect one pair in a skirmish.

The lone fighter rolls once against all. So everything is first worked out for each number of their spikes,
and then weighed by how likely that number is when the pair's own roll is won, tied or lost.
"""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from engine import exchange
from engine.fighter import Fighter
from engine.tactics._memo import memoised
from engine.tactics.rolls import shares, spikes_given
from engine.tactics.stance import Stance, fresh, stance


class Flanker(NamedTuple):
    """One of the lone fighter's other opponents, and the distance that the lone fighter wishes against them.

    The lone fighter would sooner strike one who is `preferred` than the pair's own opponent.
    """

    fighter: Fighter
    distance: int
    wish: int
    preferred: bool = False


class Crowd(NamedTuple):
    """The rest of a skirmish. `lone` is the seat of the fighter who faces the flankers.

    `unweighed` counts further opponents within reach, who only add to the outnumbering.
    """

    lone: int
    flankers: tuple[Flanker, ...]
    unweighed: int = 0


class Around(NamedTuple):
    """The expected results of the fighting between the lone fighter and the flankers."""

    aid: float = 0.0  # Harm to the lone fighter.
    first: float = 0.0  # Harm to flankers, whatever happens in the pair.
    rest: float = 0.0  # Harm to flankers if the lone fighter cannot strike in the pair.
    attention: float = 1.0  # The chance that the lone fighter, if able, strikes in the pair.
    beats_none: float = 1.0  # The chance that the lone fighter beats no flanker.


class _FlankerRound(NamedTuple):
    """One flanker's round, for each number of the lone fighter's spikes."""

    presses: bool
    cramps: bool
    aid: list[float]
    struck: list[float]
    harm: list[float]
    unbeaten: list[float]


class Front:
    """Estimates the flankers' round against a lone fighter who has set these dice aside.

    The flankers are assumed to set dice aside only to come within reach.
    """

    def __init__(self, lone: Stance, crowd: Crowd, move: int, defence: int, held: bool) -> None:
        self.lone, self.rules = lone, lone.rules
        bouts = [
            _flanker_round(lone, f.fighter, f.distance, f.wish, move, defence, held) for f in crowd.flankers
        ]
        pressing = crowd.unweighed + sum(bout.presses for bout in bouts)
        self._lost = [exchange.outnumbered_by(self.rules, pressing + more) for more in (0, 1)]
        self._cramped = any(bout.cramps for bout in bouts)
        preferred = [flanker.preferred for flanker in crowd.flankers]
        rows = [self._around(bouts, preferred, spikes) for spikes in range(_most_spikes(lone) + 1)]
        self._columns = list(zip(*rows, strict=True))

    def dice(self, opponent: Stance, distance: int, aside: int) -> int:
        """How many dice the lone fighter rolls, after being cramped and outnumbered."""
        lost = self._lost[distance <= opponent.weapon.reach]
        return self.lone.dice(0 if self._cramped else distance, aside + lost)

    @memoised  # Many plans roll the same number of dice.
    def around(self, dice: int, other_dice: int) -> list[Around]:
        """The flankers' results if the lone fighter wins the pair's roll, ties it, and loses it."""
        return [
            Around(*[sum(map(mul, weights, column)) for column in self._columns])
            for weights in spikes_given(dice, other_dice, self.rules.spike_on)
        ]

    def _around(self, bouts: list[_FlankerRound], preferred: list[bool], spikes: int) -> Around:
        unhurt = idle = undiverted = beats_none = 1.0
        first = rest = 0.0
        for bout, sooner in zip(bouts, preferred, strict=True):
            unhurt *= 1 - bout.aid[spikes]
            beats_none *= bout.unbeaten[spikes]
            if self.lone.fighter.sweep:
                first += (1 - first) * bout.harm[spikes]
                continue
            harm, idle = idle * bout.harm[spikes], idle * (1 - bout.struck[spikes])
            first, rest, undiverted = (
                (first + harm, rest, idle) if sooner else (first, rest + harm, undiverted)
            )
        # `rest` and `attention` are conditional on the harm in `first` not being done.
        left = max(1 - first, 1e-9)
        attention = 1.0 if self.lone.fighter.sweep else min(1.0, undiverted / left)
        return Around(1 - unhurt, first, min(1.0, rest / left), attention, beats_none)


@lru_cache(maxsize=512)  # Many plans set the same dice aside for movement and defence.
def front(lone: Stance, crowd: Crowd, move: int = 0, defence: int = 0, held: bool = False) -> Front:
    """Make a `Front`, or reuse an equal one with the results that it has kept."""
    return Front(lone, crowd, move, defence, held)


def _is_lone(crowd: Crowd | None, seat: int) -> bool:
    return crowd is not None and crowd.lone == seat


def settled(crowd: Crowd) -> Crowd:
    """The crowd as it will be in later rounds, with everybody at their best distance and no conditions."""
    flankers = (
        f._replace(fighter=fresh(f.fighter), distance=f.fighter.weapon.optimal[1]) for f in crowd.flankers
    )
    return crowd._replace(flankers=tuple(flankers))


def _flanker_round(
    lone: Stance, fighter: Fighter, start: int, wish: int, move: int, defence: int, held: bool
) -> _FlankerRound:
    rules = lone.rules
    them = stance(rules, fighter, fresh(lone.fighter), lone.round)
    me, closing = stance(rules, lone.fighter, fresh(fighter), lone.round, lone=True), them.closing(start)
    distance = exchange.moved(start, None, me.moving(start, move, wish), wish, closing, them.wish)
    lost = [
        (to, harm, me.harm(to, -1)) for to, harm, _ in them._likely_wins(distance, them.wish, defence, held)
    ]
    tied = distance, them.harm(distance, 0, defence, held), me.harm(distance, 0)
    won = [(to, them.harm(to, -1, defence, held), harm) for to, harm, _ in me._likely_wins(distance, wish)]
    _, aid, harm = zip(*reversed(lost), tied, *won, strict=True)
    struck = tuple(map(bool, harm))
    unbeaten = (True,) * (me.widest + 1) + (False,) * me.widest
    roll = _most_spikes(lone), them.dice(distance, closing), rules.spike_on
    columns = [_by_spikes(by_lead, *roll) for by_lead in (aid, struck, harm, unbeaten)]
    return _FlankerRound(them.weapon.reaches(distance), distance < me.cramped_below, *columns)


def _most_spikes(lone: Stance) -> int:
    """The most spikes worth considering for the lone fighter. More are too unlikely to matter."""
    return max(0, min(lone.pool, 3 + lone.pool * (7 - lone.rules.spike_on) // 5))


@lru_cache(maxsize=4096)  # Different flankers often have the same values and dice.
def _by_spikes(by_lead: tuple[float, ...], most: int, other_dice: int, spike_on: int) -> list[float]:
    """Average a value that is given by lead, for each number of the lone fighter's spikes, up to `most`."""
    widest, rows = len(by_lead) // 2, [[0.0] * len(by_lead) for _ in range(most + 1)]
    for spikes, row in enumerate(rows):
        for theirs, chance in enumerate(shares(other_dice, spike_on)[0]):
            row[widest + max(-widest, min(spikes - theirs, widest))] += chance
    return [sum(map(mul, row, by_lead)) for row in rows]
