"""The weapon that an order is carried out with, and the pool that pays for it."""

from dataclasses import replace
from typing import Literal

from engine.checks import shares
from engine.fighter import Fighter
from engine.gear import FARTHEST, UNARMED, Weapon
from engine.orders.order import PLAIN, Order

Modifier = Literal["balance", "wounds", "prone", "staggered"]


def spare_named(fighter: Fighter, name: str | None) -> Weapon | None:
    """The first spare weapon of that name, if any."""
    return next((weapon for weapon in fighter.spare if weapon.name == name), None)


def armed(fighter: Fighter, order: Order) -> Fighter:
    """The fighter with the weapon that the order draws in hand, and the old one as a spare."""
    drawn = spare_named(fighter, order.draw)
    if drawn is None:
        return fighter
    spare = list(fighter.spare)
    spare[spare.index(drawn)] = fighter.weapon
    return replace(fighter, weapon=drawn, spare=tuple(spare))


def weapon_in_use(fighter: Fighter, order: Order = PLAIN) -> Weapon:
    """What a fighter strikes with this round: a drawn spare, bare hands if disarmed, or their weapon."""
    if order.draw is not None and (drawn := spare_named(fighter, order.draw)):
        return drawn
    return UNARMED if "disarmed" in fighter.conditions else fighter.weapon


def pool_modifiers(fighter: Fighter, order: Order = PLAIN) -> dict[Modifier, int]:
    """What makes the round pool differ from the melee pool."""
    modifiers: dict[Modifier, int] = {
        "balance": weapon_in_use(fighter, order).balance,
        "wounds": -fighter.wounds,
        "prone": -2 * ("prone" in fighter.conditions),
        "staggered": -("staggered" in fighter.conditions),
    }
    return {name: dice for name, dice in modifiers.items() if dice}


def round_pool(fighter: Fighter, order: Order = PLAIN) -> int:
    """The dice that a fighter has this round, to roll or to set aside."""
    return max(0, fighter.pool + sum(pool_modifiers(fighter, order).values()))


def check_cost(fighter: Fighter, order: Order) -> int:
    """What a check takes from the round pool, when the larger of the two pools is divided."""
    if order.check is None:
        return 0
    surplus = shares(order.check.pool, round_pool(fighter, order)).start
    return max(0, order.check.dice - surplus)


def regular_dice(fighter: Fighter, order: Order) -> int:
    """The dice that are left to roll, before any are lost to being cramped or outnumbered."""
    return round_pool(fighter, order) - check_cost(fighter, order) - order.set_aside


def wished(fighter: Fighter, order: Order, opponent: int) -> int:
    """The distance that an order wants against this opponent."""
    if order.flee:
        return FARTHEST
    return order.wish.get(opponent, weapon_in_use(fighter, order).optimal[1])
