"""The exact chances that a card shows for an order, assuming that the opponents target the fighter."""

from dataclasses import dataclass, replace
from fractions import Fraction

from engine.battle import Battle
from engine.flight import escapes, hindrance
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, check, may_move, round_pool
from engine.report import Exchange
from engine.tactics.counting import Count, Measure
from engine.tactics.odds import FELLS, HURTS, WORKS, counted
from engine.tactics.rolls import Rolls as Rolls

FLEE = Order(flee=True)


@dataclass(frozen=True)
class Prospect:
    """An order's chances to hurt an enemy, to be hurt, and to put an enemy out.

    `works` is the chance of a manoeuvre other than aim, a flight, or a switch to an enemy who stays standing.
    `ally_hurt` is the chance that a guarded ally who is targeted is hurt: without the guard, and with it.
    `edge` is given against one opponent: the share of their remaining wounds that they can expect to lose,
    less the same for the fighter.
    """

    hurts: Fraction
    is_hurt: Fraction
    fells: Fraction = Fraction()
    works: Fraction | None = None
    ally_hurt: tuple[Fraction, Fraction] | None = None
    edge: Fraction | None = None


def prospect(battle: Battle, fighter: int, order: Order, rolls: Rolls | None = None) -> Prospect:
    """The chances of any legal order, if nobody else sets dice aside. `rolls` are those already shown."""
    check(battle, fighter, order)
    found = _prospect(counted(battle, {fighter: order}, fighter, rolls), fighter, order)
    if order.guard is None:
        return found
    return replace(found, ally_hurt=_ally_hurt(battle, fighter, order, order.guard))


def _prospect(count: Count, fighter: int, order: Order) -> Prospect:
    return Prospect(
        hurts=count.deals(fighter, HURTS),
        is_hurt=count.takes(fighter, HURTS),
        fells=count.deals(fighter, FELLS),
        works=_works(count, fighter, order),
        edge=_edge(count, fighter),
    )


def _edge(count: Count, fighter: int) -> Fraction | None:
    battle = count.battle
    opponent, *more = battle.facing[fighter]
    if more or battle.rules.rolls_first or any(map(count.melee.shoots_at, count.melee.orders)):
        return None

    def wounds(number: int) -> tuple[Measure, int]:
        left = battle.rules.wounds_left(battle.fighters[number])
        return lambda hit: hit.hurts + hit.doubles + hit.fells * (left - 1), left

    (dealt, theirs), (taken, mine) = wounds(opponent), wounds(fighter)
    return count.deals(fighter, dealt) / theirs - count.takes(fighter, taken) / mine


def flight_chance(
    battle: Battle, fighter: int, order: Order = FLEE, *, rolls: Rolls | None = None
) -> Fraction:
    """The chance to get away in this round with this order, if the opponents go for the fighter."""
    check(battle, fighter, order)
    return (
        _gets_away(counted(battle, {fighter: order}, fighter, rolls), fighter) if order.flee else Fraction()
    )


def flight(battle: Battle, fighter: int, rolls: Rolls | None = None) -> tuple[Order, Fraction] | None:
    """The likeliest way to flee, or else the one that gains most ground. None if flight can never succeed."""
    if hindrance(battle, fighter) == "reach":
        return None
    me = battle.fighters[fighter]
    # It takes two dice to gain any ground, so an odd one is better rolled.
    moves = range(0, round_pool(me) + 1, 2) if may_move(battle.rules, me) else [0]
    tries = {move: counted(battle, {fighter: replace(FLEE, move=move)}, fighter, rolls) for move in moves}
    odds = {move: _gets_away(count, fighter) for move, count in tries.items()}
    best = max(
        moves, key=lambda move: (odds[move], 0 if odds[move] else _total_distance(tries[move], fighter))
    )
    return replace(FLEE, move=best), odds[best]


def _works(count: Count, fighter: int, order: Order) -> Fraction | None:
    if order.flee:
        return _gets_away(count, fighter)
    if order.switch is not None:
        return count.stands(fighter, lambda opponent, exchange: exchange.winner != opponent)
    if order.manoeuvre is None or rule_of(order.manoeuvre).adds_damage:
        return None
    return count.deals(fighter, WORKS)


def _gets_away(count: Count, fighter: int) -> Fraction:
    def clear(opponent: int, exchange: Exchange) -> bool:
        weapon = count.battle.fighters[opponent].weapon
        return escapes(weapon, exchange.stepped, beaten=exchange.winner == opponent)

    return count.stands(fighter, clear)


def _total_distance(count: Count, fighter: int) -> int:
    return sum(count.melee.moved[pair] for pair in count.battle.facing[fighter].values())


def _ally_hurt(battle: Battle, fighter: int, order: Order, ally: int) -> tuple[Fraction, Fraction]:
    without, guarded = (
        counted(battle, {fighter: given, ally: PLAIN}, ally, None).takes(ally, HURTS)
        for given in (replace(order, guard=None), order)
    )
    return without, guarded
