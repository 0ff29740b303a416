"""The changes that a card's menus make to a draft."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.battle.change import Change
from engine.fighter import Fighter
from engine.orders import Manoeuvre, Order, cost, regular_dice, trimmed

Edit = Callable[[Change, Fighter, Order], Order]


def setting(**fields: Any) -> Edit:
    """Give these fields of the order these values."""
    return lambda change, fighter, order: replace(order, **fields)


def with_manoeuvre(manoeuvre: Manoeuvre | None) -> Edit:
    """Choose a manoeuvre. It takes over the last one's dice, and gets at least as many as it costs."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        dice = max(cost(manoeuvre), order.manoeuvre_dice) if manoeuvre else 0
        return replace(order, manoeuvre=manoeuvre, manoeuvre_dice=dice)

    return edit


def with_die_moved(field: str, *, aside: bool) -> Edit:
    """Set one die aside or take one back, if there is one. Quick taps add up, as it counts from the draft."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        if not (regular_dice(fighter, order) if aside else getattr(order, field)):
            return order
        dice = getattr(order, field) + (1 if aside else -1)
        if field != "manoeuvre_dice":
            return replace(order, **{field: dice})
        manoeuvre = order.manoeuvre or "aim"
        if dice < cost(manoeuvre):
            return replace(order, manoeuvre=None, manoeuvre_dice=0)
        return replace(order, manoeuvre=manoeuvre, manoeuvre_dice=dice)

    return edit


def with_wish(against: int, distance: int) -> Edit:
    """Set the distance wanted to one opponent, and keep the others."""
    return lambda change, fighter, order: replace(order, wish={**order.wish, against: distance})


def with_draw(spare: int | None) -> Edit:
    """Draw the spare at this place in the fighter's list, and trim the order if dice run short."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        drawing = replace(order, draw=None if spare is None else fighter.spare[spare].name)
        return trimmed(change.battle, fighter.number, drawing)

    return edit


def with_other(field: str, whom: int | None) -> Edit:
    """Guard, take on or shoot somebody, or nobody. A choice that it rules out is dropped."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        if field == "guard":
            # A guard with no dice to give would do nothing.
            needed = whom is not None and not fighter.shield and regular_dice(fighter, order) > 0
            return replace(order, guard=whom, defence=order.defence or int(needed))
        if field == "switch":
            return trimmed(
                change.battle, fighter.number, replace(order, switch=whom, flee=order.flee and whom is None)
            )
        opponent = order.target if order.target in change.battle.facing[fighter.number] else None
        return replace(order, target=opponent if whom is None else whom)

    return edit


def with_choices(against: int, chosen: Sequence[str]) -> Edit:
    """Set mercy, flight, busy and the target from the menu for one opponent. Another target stays."""

    def edit(change: Change, fighter: Fighter, order: Order) -> Order:
        target = against if "target" in chosen else None if order.target == against else order.target
        flee = "flee" in chosen
        flags = replace(order, mercy="mercy" in chosen, flee=flee, busy="busy" in chosen)
        flags = replace(flags, target=target, switch=None if flee else order.switch)
        # After a shown roll, a check is made instead of striking.
        return replace(flags, check=None) if change.battle.rules.rolls_first and flags.strikes else flags

    return edit
