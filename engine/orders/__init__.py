"""A fighter's secret order, and the pool that pays for it."""

from engine.manoeuvres import Manoeuvre
from engine.orders.legality import (
    check,
    legal_guards,
    legal_shots,
    legal_switches,
    manoeuvres,
    may_move,
    require_ordering,
)
from engine.orders.order import COSTS, PLAIN, Order, SideCheck, cost, in_effect
from engine.orders.pool import (
    Modifier,
    armed,
    check_cost,
    pool_modifiers,
    regular_dice,
    round_pool,
    spare_named,
    weapon_in_use,
    wished,
)
from engine.orders.trimming import repeated, trimmed

__all__ = [
    "COSTS",
    "PLAIN",
    "Manoeuvre",
    "Modifier",
    "Order",
    "SideCheck",
    "armed",
    "check",
    "check_cost",
    "cost",
    "in_effect",
    "legal_guards",
    "legal_shots",
    "legal_switches",
    "manoeuvres",
    "may_move",
    "pool_modifiers",
    "regular_dice",
    "repeated",
    "require_ordering",
    "round_pool",
    "spare_named",
    "trimmed",
    "weapon_in_use",
    "wished",
]
