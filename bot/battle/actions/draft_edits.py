"""The changes that a card's menus make to a draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.battle.actions.change import Change
from engine.fighter import Fighter
from engine.orders import Manoeuvre, Order, cost

Edit = Callable[[Change, Fighter, Order], Order]


def setting(**fields: Any) -> Edit:
    """Give these fields of the order these values."""
    return lambda change, fighter, order: replace(order, **fields)


def with_manoeuvre(manoeuvre: Manoeuvre | None) -> Edit:
    """A new manoeuvre starts at its cost."""
    return setting(manoeuvre=manoeuvre, manoeuvre_dice=cost(manoeuvre))


def with_wish(against: int, distance: int) -> Edit:
    """Set the distance wanted to one opponent, and keep the others."""
    return lambda change, fighter, order: replace(order, wish={**order.wish, against: distance})


def with_draw(spare: int | None) -> Edit:
    """By the spare's place in the fighter's list."""
    return lambda change, fighter, order: replace(
        order, draw=None if spare is None else fighter.spare[spare].name
    )


def with_choices(against: int, chosen: Sequence[str]) -> Edit:
    """The menu speaks of one opponent, so a target among the others is left alone."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        target = against if "target" in chosen else None if order.target == against else order.target
        return replace(
            order, target=target, mercy="mercy" in chosen, flee="flee" in chosen, busy="busy" in chosen
        )

    return edit
