"""Whose defence dice count for whom."""

from collections.abc import Mapping

from engine.fighter import Fighter
from engine.orders import Order
from engine.rules import Rules

WINDED_DEFENCE = 2
_CLASSIC = Rules()


def own_defence(fighter: Fighter, order: Order, rules: Rules = _CLASSIC) -> int:
    """The defence dice that a fighter provides: those set aside, and any for a shield."""
    return order.defence + rules.shield_dice(fighter, order.defence)


def guards_of(
    fighters: Mapping[int, Fighter], orders: Mapping[int, Order], ward: int, rules: Rules = _CLASSIC
) -> dict[int, int]:
    """Who guards this fighter, and with how many dice."""
    return {n: own_defence(fighters[n], order, rules) for n, order in orders.items() if order.guard == ward}


def defence_of(
    fighters: Mapping[int, Fighter], orders: Mapping[int, Order], number: int, rules: Rules = _CLASSIC
) -> int:
    """Every defence die that counts for this fighter: their own unless given away, and their guards'."""
    own = own_defence(fighters[number], orders[number], rules) if orders[number].guard is None else 0
    return own + sum(guards_of(fighters, orders, number, rules).values())


def counted(rules: Rules, round_number: int, defence: int) -> int:
    """How many of a struck fighter's defence dice count."""
    return min(defence, WINDED_DEFENCE) if rules.are_winded(round_number) else defence
