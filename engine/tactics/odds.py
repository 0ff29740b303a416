"""The exact chances of an order, if nobody else sets anything aside."""

from collections.abc import Mapping
from fractions import Fraction
from operator import attrgetter

from engine.battle import Battle
from engine.orders import PLAIN, Order, check
from engine.tactics.counting import Count
from engine.tactics.rolls import Rolls

HITS, HURTS, FELLS, WORKS = map(attrgetter, ("hits", "hurts", "fells", "works"))


def chances(
    battle: Battle,
    fighter: int,
    order: Order,
    *,
    harm: bool = False,
    targeted: bool = False,
    rolls: Rolls | None = None,
) -> tuple[Fraction, Fraction]:
    """The chance to make a strike that is not parried, and the chance to take at least one from an opponent.

    With `harm`, only strikes that wound or put out count, and a hold by a third fighter is taken to last.
    With `targeted`, the opponents name this fighter as their target. `rolls` are those that have been shown.
    """
    check(battle, fighter, order)
    count = counted(battle, {fighter: order}, fighter if targeted else None, rolls)
    measure = HURTS if harm else HITS
    return count.deals(fighter, measure), count.takes(fighter, measure)


def counted(battle: Battle, given: Mapping[int, Order], targeted: int | None, rolls: Rolls | None) -> Count:
    """Count the skirmishes that these orders affect. Others set nothing aside, and strike `targeted`."""
    concerned = {
        *given,
        *(n for order in given.values() for n in (order.target, order.guard) if n is not None),
    }
    orders = {number: PLAIN for each in concerned for number in battle.skirmish(each)}
    if targeted is not None:
        orders |= dict.fromkeys(battle.facing[targeted], Order(target=targeted))
    return Count(battle, {**orders, **given}, rolls)
