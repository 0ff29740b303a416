"""Cutting an order to fit, when things have changed since it was given."""

from dataclasses import replace

from engine.battle import Battle
from engine.gear import FARTHEST
from engine.manoeuvres import rule_of
from engine.orders.legality import legal_guards, legal_shots, legal_switches, manoeuvres, may_move
from engine.orders.order import Order, SideCheck, cost, in_effect
from engine.orders.pool import regular_dice, spare_named


def trimmed(battle: Battle, number: int, order: Order) -> Order:
    """The nearest legal order. What no longer applies is dropped, and the largest share loses dice first."""
    fighter, facing = battle.fighters[number], battle.facing[number]
    manoeuvre = order.manoeuvre if order.manoeuvre in manoeuvres(battle.rules) else None
    order = replace(
        order,
        move=max(0, order.move) if may_move(battle.rules, fighter) else 0,
        manoeuvre=manoeuvre,
        manoeuvre_dice=max(order.manoeuvre_dice, cost(manoeuvre)) if manoeuvre else 0,
        defence=max(0, order.defence) if battle.rules.has_defence_dice else 0,
        wish={n: min(max(wish, 0), FARTHEST) for n, wish in order.wish.items() if n in facing},
        draw=order.draw if spare_named(fighter, order.draw) else None,
        guard=order.guard if order.guard in legal_guards(battle, number) else None,
        switch=order.switch if order.switch in legal_switches(battle, number) and not order.flee else None,
        check=_trim_check(battle, order.check),
    )
    if battle.rules.rolls_first and order.check and order.strikes:
        order = replace(order, busy=True)
    while regular_dice(fighter, in_effect(battle.rules, order)) < 0:
        order = _one_die_less(order)
    may_aim = order.target in facing or order.target in legal_shots(battle, number, order)
    return order if may_aim else replace(order, target=None)


def _trim_check(battle: Battle, tried: SideCheck | None) -> SideCheck | None:
    if tried is None or (dice := min(tried.dice, tried.pool)) < 1:
        return None
    stands = any(fighter.number == tried.on for fighter in battle.standing())
    tried = replace(tried, dice=dice, on=tried.on if stands else None)
    while tried.effects and not tried.as_check.may_be_tried:
        tried = replace(tried, effects=tried.effects[:-1])
    return tried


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


def repeated(battle: Battle, number: int, order: Order, *, with_check: bool = False) -> Order:
    """An earlier order, given again without its draw, and by default without its check.

    Its note stays if the game master needs it.
    """
    if with_check and (tried := order.check):
        wounds = battle.fighters[number].wounds
        again = replace(tried, pool=tried.pool + tried.wounds - wounds, wounds=wounds)
        return trimmed(battle, number, replace(order, draw=None, note="", check=again))
    busy = order.busy and not order.check  # It was the check that kept the fighter busy.
    note = order.note if busy or rule_of(order.manoeuvre).judged else ""
    return trimmed(battle, number, replace(order, draw=None, check=None, busy=busy, note=note))
