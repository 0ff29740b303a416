"""Which orders a fighter may give."""

from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import FARTHEST
from engine.illegal import Illegal, Reason
from engine.manoeuvres import MANOEUVRES, Manoeuvre
from engine.orders.order import PLAIN, Order, SideCheck, cost, in_effect
from engine.orders.pool import regular_dice, round_pool, spare_named, weapon_in_use
from engine.rules import Rules


def manoeuvres(rules: Rules) -> tuple[Manoeuvre, ...]:
    """The manoeuvres that these rules allow."""
    return tuple(filter(rules.allows, MANOEUVRES))


def legal_guards(battle: Battle, number: int) -> tuple[int, ...]:
    """The allies whom this fighter may guard."""
    allies = battle.standing(battle.fighters[number].side) if battle.rules.has_defence_dice else ()
    return tuple(ally.number for ally in allies if ally.number != number)


def legal_switches(battle: Battle, number: int) -> tuple[int, ...]:
    """The enemies whom this fighter may try to take on."""
    return battle.other_enemies(number)


def legal_shots(battle: Battle, number: int, order: Order = PLAIN) -> tuple[int, ...]:
    """The enemies in other skirmishes who may be this order's target."""
    weapon = weapon_in_use(battle.fighters[number], in_effect(battle.rules, order))
    return battle.other_enemies(number) if weapon.ranged else ()


def may_move(rules: Rules, fighter: Fighter) -> bool:
    """Whether this fighter may set dice aside for movement."""
    return rules.has_movement_dice and "prone" not in fighter.conditions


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
    _check_names(battle, fighter, order)
    if any(not 0 <= distance <= FARTHEST for distance in order.wish.values()):
        raise Illegal(Reason.OFF_THE_TRACK)


def _check_names(battle: Battle, fighter: Fighter, order: Order) -> None:
    number, facing = fighter.number, battle.facing[fighter.number]
    shot = order.target not in (None, *facing) and order.target in legal_shots(battle, number, order)
    for opponent in (*order.wish, *([] if order.target is None or shot else [order.target])):
        if opponent not in facing:
            raise Illegal(Reason.NOT_AN_OPPONENT, fighter=fighter, other=battle.fighters[opponent])
    if order.guard is not None and order.guard not in legal_guards(battle, number):
        if not battle.rules.has_defence_dice:
            raise Illegal(Reason.GUARD_IN_REACH_ROUND)
        raise Illegal(Reason.NOT_AN_ALLY, fighter=fighter, other=battle.require_standing(order.guard))
    if order.switch is not None and order.switch not in legal_switches(battle, number):
        reason = Reason.ALREADY_FACING if order.switch in facing else Reason.SAME_SIDE
        raise Illegal(reason, fighter=fighter, other=battle.require_standing(order.switch))
    if order.switch is not None and order.flee:
        raise Illegal(Reason.SWITCH_AND_FLEE)
    if order.check and order.check.on is not None:
        battle.require_standing(order.check.on)


def _check_side_check(rules: Rules, order: Order, side_check: SideCheck) -> None:
    if not 1 <= side_check.dice <= side_check.pool:
        raise Illegal(Reason.CHECK_SHARE, pool=side_check.pool)
    if any(dice < 0 for _, dice in side_check.effects) or (side_check.difficulty or 0) < 0:
        raise Illegal(Reason.NEGATIVE_DICE)
    if not side_check.as_check.may_be_tried:
        raise Illegal(Reason.CHECK_ALL_ASIDE, dice=side_check.dice, aside=side_check.as_check.aside)
    if rules.rolls_first and order.strikes:
        raise Illegal(Reason.CHECK_AFTER_ROLL)


def _check_dice(rules: Rules, fighter: Fighter, order: Order) -> None:
    if min(order.move, order.defence, order.manoeuvre_dice) < 0:
        raise Illegal(Reason.NEGATIVE_DICE)
    barred = (order.move and not rules.has_movement_dice) or (order.defence and not rules.has_defence_dice)
    if barred or not rules.allows(order.manoeuvre):
        raise Illegal(Reason.ALREADY_ROLLED if rules.rolls_first else Reason.NOT_IN_REACH_ROUND)
    if order.move and not may_move(rules, fighter):
        raise Illegal(Reason.MOVE_WHILE_PRONE, fighter=fighter)
    if order.manoeuvre is None and order.manoeuvre_dice:
        raise Illegal(Reason.DICE_WITHOUT_MANOEUVRE)
    if order.manoeuvre_dice < cost(order.manoeuvre):
        raise Illegal(Reason.BELOW_COST, manoeuvre=order.manoeuvre, cost=cost(order.manoeuvre))
    if order.draw is not None and not spare_named(fighter, order.draw):
        raise Illegal(Reason.NO_SUCH_SPARE, fighter=fighter, typed=order.draw)
    if order.check:
        _check_side_check(rules, order, order.check)
    if (left := regular_dice(fighter, in_effect(rules, order))) < 0:
        pool = round_pool(fighter, order)
        raise Illegal(Reason.TOO_MANY_DICE, fighter=fighter, aside=pool - left, pool=pool)
