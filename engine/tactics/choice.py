"""Choosing an order at random, with odds that leave little to gain for an opponent who knows them."""

from dataclasses import replace
from functools import lru_cache
from math import exp
from operator import mul
from random import Random

from engine.battle import Battle
from engine.gear import FARTHEST
from engine.orders import Order
from engine.tactics._equilibrium import equilibrium
from engine.tactics._tempers import tempered
from engine.tactics.judgement import SHORTLIST, Judgement
from engine.tactics.matching import worth_switching
from engine.tactics.plans import _BASICS
from engine.tactics.position import Bearings, Option, Position, bearings
from engine.tactics.rolls import Rolls
from engine.tactics.shooting import with_shot
from engine.tactics.shown import Shown
from engine.tactics.survey import survey

_ITERATIONS = 12
_TEMPERATURE = 0.003  # In an even duel, an option this much worse is chosen about a third as often.
_MAX_PROBABILITY = 0.85
_LEAST_PROBABILITY = 0.15

_Lots = tuple[tuple[Option, ...], tuple[float, ...]]


def choose_order(battle: Battle, fighter: int, random: Random, rolls: Rolls | None = None) -> Order:
    """A legal order that presses the fight. It never flees, is busy or needs the game master.

    `rolls` are those that have been shown, where the roll comes first.
    """
    if rolls:
        return Shown(battle, fighter, rolls).ranked()[0][1]
    found = team_bearings(battle, fighter)
    order = _drawn(battle, fighter, found, random)
    return switch_order(battle, fighter) or with_shot(survey(battle), fighter, order)


def solo(battle: Battle, fighter: int, random: Random, rolls: Rolls | None = None) -> Order:
    """The autopilot's order for a fighter who takes no notice of their allies."""
    if rolls:
        return Shown(battle, fighter, rolls, solo=True).ranked()[0][1]
    return _drawn(battle, fighter, bearings(battle, fighter, solo=True), random)


def team_bearings(battle: Battle, fighter: int, *, any_ward: bool = False) -> Bearings:
    """The fighter's `bearings`, with a guess at the plan of a target who also faces their allies."""
    found = bearings(battle, fighter, any_ward=any_ward)
    if not found.position.allies:
        return found
    theirs = bearings(battle, found.target)
    plan = _weighted_options(theirs.position)[0][0].plan
    wish = plan.wish if theirs.target == fighter else survey(battle).wish(found.target, fighter)
    expected = plan._replace(wish=wish, defence=0 if plan.guards else plan.defence, guards=False)
    return replace(found, position=found.position._replace(expected=expected))


def switch_order(battle: Battle, fighter: int) -> Order | None:
    """An order to take on another enemy, if that is worthwhile. It sets no dice aside."""
    enemy = worth_switching(survey(battle), fighter)
    return (
        None if enemy is None else Order(wish=dict.fromkeys(battle.facing[fighter], FARTHEST), switch=enemy)
    )


def _drawn(battle: Battle, fighter: int, found: Bearings, random: Random) -> Order:
    option, temper = random.choices(*_weighted_options(found.position))[0], battle.fighters[fighter].temper
    return found.order(tempered(battle, temper, found, option, random) if temper else option)


@lru_cache(maxsize=1024)  # Alike fighters, and a forecast's battles, meet the same positions.
def _weighted_options(position: Position) -> _Lots:
    """The options to draw from and their weights: the best few, and counters to the target's best answers."""
    judgement, seat = Judgement(position), position.seat
    ranked = judgement.ranked()
    shortlist = list(ranked)[:SHORTLIST]
    if position.rules.stakes:
        return _unreadable(judgement, shortlist)
    best = ranked[shortlist[0]]
    # All options lie close together in a duel that is nearly decided, so the temperature shrinks with them.
    temperature = _TEMPERATURE * max(4 * best * (1 - best), 1e-6)
    if position.crowd:
        return tuple(shortlist), tuple(exp((ranked[option] - best) / temperature) for option in shortlist)
    answers = list(dict.fromkeys([*judgement.answers, judgement.duel.reply(1 - seat, shortlist[0].plan)]))
    counters = [Option(judgement.duel.reply(seat, answer)) for answer in answers]
    options = tuple(dict.fromkeys(shortlist + counters))
    worths = [[judgement.against(option, answer) / temperature for answer in answers] for option in options]
    return options, _capped(_fictitious_play(worths))


def _unreadable(judgement: Judgement, shortlist: list[Option]) -> _Lots:
    """The equilibrium against the target's answers, with the likeliest option first."""
    (plan, draw), duel = shortlist[0], judgement.duel
    basics = [Option(basic, draw) for basic in judgement._plans(draw)._basics(plan).values()]
    options = [*shortlist, *basics, *map(Option, () if duel.crowd else duel._mixes()[judgement.seat])]
    worths = {
        option: [judgement.against(option, answer) for answer in judgement.answers] for option in options
    }
    # A duellist who has all the basic options never rules one out. The other lots make up for that.
    least = _LEAST_PROBABILITY if len(basics) == len(_BASICS) and not duel.crowd else 0.0
    rest = 1 - least * len(basics)
    fixed = [least * sum(column) for column in zip(*(worths[basic] for basic in basics), strict=True)]
    solved, _ = equilibrium(
        [[rest * worth + more for worth, more in zip(row, fixed, strict=True)] for row in worths.values()]
    )
    odds = {
        option: rest * share + least * (option in basics)
        for option, share in zip(worths, solved, strict=True)
    }
    drawn = sorted(filter(odds.__getitem__, odds), key=lambda option: -odds[option])
    return tuple(drawn), tuple(odds[option] for option in drawn)


def _fictitious_play(worths: list[list[float]]) -> list[float]:
    """Weigh the rows of a payoff table by fictitious play, in which each side answers the other's habits."""
    columns = list(zip(*worths, strict=True))
    mine, theirs = [0.0] * len(worths), [1.0] * len(columns)
    for turn in range(1, _ITERATIONS + 1):
        total = sum(theirs)
        values = [sum(map(mul, row, theirs)) / total for row in worths]
        best = max(values)
        weights = [exp(value - best) for value in values]
        scale = turn / sum(weights)
        mine = [habit + scale * weight for habit, weight in zip(mine, weights, strict=True)]
        payoffs = [sum(map(mul, column, mine)) for column in columns]
        theirs[payoffs.index(min(payoffs))] += turn
    return mine


def _capped(weights: list[float]) -> tuple[float, ...]:
    """Limit the greatest weight, so that even a clear favourite is not certain to be chosen."""
    most = sum(sorted(weights)[:-1]) * _MAX_PROBABILITY / (1 - _MAX_PROBABILITY)
    return tuple(min(weight, most) if most else weight for weight in weights)
