"""A fighter's secret order, and the pool that pays for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import FARTHEST, UNARMED, Weapon
from engine.illegal import Illegal, Reason
from engine.rules import Rules

Manoeuvre = Literal["aim", "trip", "disarm", "grapple", "knock", "custom"]
Modifier = Literal["balance", "wounds", "prone", "staggered"]

COSTS: Mapping[Manoeuvre, int] = {"aim": 1, "trip": 1, "disarm": 1, "grapple": 1, "knock": 3, "custom": 1}


@dataclass(frozen=True, slots=True)
class Order:
    """Opponents are given by number, and `draw` is the name of a spare weapon."""

    move: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int = 0
    defence: int = 0
    wish: Mapping[int, int] = field(default_factory=dict)
    target: int | None = None
    draw: str | None = None
    mercy: bool = False
    flee: bool = False
    busy: bool = False
    note: str = ""

    @property
    def set_aside(self) -> int:
        return self.move + self.manoeuvre_dice + self.defence + (self.draw is not None)

    @property
    def strikes(self) -> bool:
        return not (self.flee or self.busy)


PLAIN = Order()


def cost(manoeuvre: Manoeuvre | None) -> int:
    """The dice that a manoeuvre gets when the order names no number."""
    return COSTS[manoeuvre] if manoeuvre else 0


def manoeuvres(rules: Rules) -> tuple[Manoeuvre, ...]:
    return ("aim",) if rules.round == "reach" else tuple(COSTS)


def spare_named(fighter: Fighter, name: str | None) -> Weapon | None:
    return next((weapon for weapon in fighter.spare if weapon.name == name), None)


def weapon_in_use(fighter: Fighter, order: Order = PLAIN) -> Weapon:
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
    return max(0, fighter.pool + sum(pool_modifiers(fighter, order).values()))


def regular_dice(fighter: Fighter, order: Order) -> int:
    """Before being cramped, which only movement decides."""
    return round_pool(fighter, order) - order.set_aside


def may_move(rules: Rules, fighter: Fighter) -> bool:
    return rules.round != "reach" and "prone" not in fighter.conditions


def wished(fighter: Fighter, order: Order, opponent: int) -> int:
    if order.flee:
        return FARTHEST
    return order.wish.get(opponent, weapon_in_use(fighter, order).optimal[1])


def require_ordering(battle: Battle) -> None:
    battle.require_going()
    if battle.turn is not None:
        raise Illegal(Reason.STILL_CLAIMING)


def check(battle: Battle, number: int, order: Order) -> None:
    """Raise `Illegal` unless this fighter may give this order now."""
    require_ordering(battle)
    fighter = battle.require_standing(number)
    _check_dice(battle.rules, fighter, order)
    for opponent in (*order.wish, *([] if order.target is None else [order.target])):
        if opponent not in battle.facing[number]:
            raise Illegal(Reason.NOT_AN_OPPONENT, fighter=fighter, other=battle.fighters[opponent])
    if any(not 0 <= distance <= FARTHEST for distance in order.wish.values()):
        raise Illegal(Reason.OFF_THE_TRACK)


def _check_dice(rules: Rules, fighter: Fighter, order: Order) -> None:
    if min(order.move, order.defence, order.manoeuvre_dice) < 0:
        raise Illegal(Reason.NEGATIVE_DICE)
    if rules.round == "reach" and (order.move or order.defence or order.manoeuvre not in (None, "aim")):
        raise Illegal(Reason.NOT_IN_REACH_ROUND)
    if order.move and "prone" in fighter.conditions:
        raise Illegal(Reason.MOVE_WHILE_PRONE, fighter=fighter)
    if order.manoeuvre is None and order.manoeuvre_dice:
        raise Illegal(Reason.DICE_WITHOUT_MANOEUVRE)
    if order.manoeuvre_dice < cost(order.manoeuvre):
        raise Illegal(Reason.BELOW_COST, manoeuvre=order.manoeuvre, cost=cost(order.manoeuvre))
    if order.draw is not None and not spare_named(fighter, order.draw):
        raise Illegal(Reason.NO_SUCH_SPARE, fighter=fighter, typed=order.draw)
    if regular_dice(fighter, order) < 0:
        pool = round_pool(fighter, order)
        raise Illegal(Reason.TOO_MANY_DICE, fighter=fighter, aside=order.set_aside, pool=pool)


def trimmed(battle: Battle, number: int, order: Order) -> Order:
    """The nearest legal order: what no longer applies is dropped, and the largest share gives way first."""
    fighter, facing = battle.fighters[number], battle.facing[number]
    manoeuvre = order.manoeuvre if order.manoeuvre in manoeuvres(battle.rules) else None
    order = replace(
        order,
        move=max(0, order.move) if may_move(battle.rules, fighter) else 0,
        manoeuvre=manoeuvre,
        manoeuvre_dice=max(order.manoeuvre_dice, cost(manoeuvre)) if manoeuvre else 0,
        defence=0 if battle.rules.round == "reach" else max(0, order.defence),
        wish={n: min(max(wish, 0), FARTHEST) for n, wish in order.wish.items() if n in facing},
        target=order.target if order.target in facing else None,
        draw=order.draw if spare_named(fighter, order.draw) else None,
    )
    while regular_dice(fighter, order) < 0:
        order = _one_die_less(order)
    return order


def _one_die_less(order: Order) -> Order:
    most = max(order.move, order.defence, order.manoeuvre_dice)
    if most == 0:
        return replace(order, draw=None)
    if order.move == most:
        return replace(order, move=most - 1)
    if order.defence == most:
        return replace(order, defence=most - 1)
    if most > cost(order.manoeuvre):
        return replace(order, manoeuvre_dice=most - 1)
    return replace(order, manoeuvre=None, manoeuvre_dice=0)


def repeated(battle: Battle, number: int, order: Order) -> Order:
    """An earlier order, given again. A weapon is drawn once, and a note is said once unless it explains."""
    explains = order.busy or order.manoeuvre == "custom"
    return trimmed(battle, number, replace(order, draw=None, note=order.note if explains else ""))
