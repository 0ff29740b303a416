"""A fighter's secret order, and the pool that pays for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import FARTHEST, UNARMED, Weapon
from engine.illegal import Illegal, Reason
from engine.manoeuvres import MANOEUVRES, rule_of
from engine.manoeuvres import Manoeuvre as Manoeuvre
from engine.rules import Rules

Modifier = Literal["balance", "wounds", "prone", "staggered"]

COSTS: Mapping[Manoeuvre, int] = {name: rule.cost for name, rule in MANOEUVRES.items()}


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
        """The dice that are not rolled, a draw's included."""
        return self.move + self.manoeuvre_dice + self.defence + (self.draw is not None)

    @property
    def strikes(self) -> bool:
        """Whether the fighter strikes if they can."""
        return not (self.flee or self.busy)


PLAIN = Order()


def cost(manoeuvre: Manoeuvre | None) -> int:
    """The dice that a manoeuvre gets when the order names no number."""
    return rule_of(manoeuvre).cost


def manoeuvres(rules: Rules) -> tuple[Manoeuvre, ...]:
    """The manoeuvres that these rules allow."""
    return tuple(filter(rules.allows, MANOEUVRES))


def spare_named(fighter: Fighter, name: str | None) -> Weapon | None:
    """The first spare weapon of that name, if any."""
    return next((weapon for weapon in fighter.spare if weapon.name == name), None)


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


def regular_dice(fighter: Fighter, order: Order) -> int:
    """Before being cramped, which only movement decides."""
    return round_pool(fighter, order) - order.set_aside


def may_move(rules: Rules, fighter: Fighter) -> bool:
    """Whether this fighter may set dice aside for movement."""
    return rules.has_movement_dice and "prone" not in fighter.conditions


def wished(fighter: Fighter, order: Order, opponent: int) -> int:
    """The distance that an order wants against this opponent."""
    if order.flee:
        return FARTHEST
    return order.wish.get(opponent, weapon_in_use(fighter, order).optimal[1])


def require_ordering(battle: Battle) -> None:
    """Raise `Illegal` unless orders may be given now."""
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
    barred = (order.move and not rules.has_movement_dice) or (order.defence and not rules.has_defence_dice)
    if barred or not rules.allows(order.manoeuvre):
        raise Illegal(Reason.NOT_IN_REACH_ROUND)
    if order.move and not may_move(rules, fighter):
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
        defence=max(0, order.defence) if battle.rules.has_defence_dice else 0,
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
    explains = order.busy or rule_of(order.manoeuvre).judged
    return trimmed(battle, number, replace(order, draw=None, note=order.note if explains else ""))
