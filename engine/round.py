"""Playing a round in two halves: movement and the roll, then step, strike and result."""

from collections.abc import Mapping

from engine import aftermath, strike
from engine.aftermath import ESCAPE_GAP as ESCAPE_GAP
from engine.battle import Battle
from engine.dice import Dice, is_fumble, spikes
from engine.exchange import Melee
from engine.illegal import Illegal, Reason
from engine.orders import Order, check, require_ordering
from engine.report import Exchange, Report, Roll, Strike


def resolve(battle: Battle, orders: Mapping[int, Order], dice: Dice) -> Report:
    """Play one whole round. Follow it with `claiming.restarted(report.after)` to go on."""
    melee = _checked(battle, orders)
    return _finished(melee, _rolls(melee, dice), dice)


def roll(battle: Battle, orders: Mapping[int, Order], dice: Dice) -> dict[int, Roll]:
    """The first half of a round: everybody moves, and rolls their regular dice."""
    return _rolls(_checked(battle, orders), dice)


def finish(battle: Battle, orders: Mapping[int, Order], rolls: Mapping[int, Roll], dice: Dice) -> Report:
    """The second half, which rolls only damage. Choices that cost no dice may have changed since `roll`."""
    return _finished(_checked(battle, orders), rolls, dice)


def _checked(battle: Battle, orders: Mapping[int, Order]) -> Melee:
    require_ordering(battle)
    for fighter in battle.standing():
        if fighter.number not in orders:
            raise Illegal(Reason.ORDER_MISSING, fighter=fighter)
    for number, order in orders.items():
        check(battle, number, order)
    return Melee(battle, orders)


def _rolls(melee: Melee, dice: Dice) -> dict[int, Roll]:
    def rolled(number: int) -> Roll:
        faces = dice(number, "roll", melee.dice(number))
        return Roll(faces, spikes(faces, spike_on), is_fumble(faces), melee.is_cramped(number))

    spike_on = melee.battle.rules.spike_on
    return {fighter.number: rolled(fighter.number) for fighter in melee.battle.standing()}


def _finished(melee: Melee, rolls: Mapping[int, Roll], dice: Dice) -> Report:
    battle = melee.battle
    exchanges = {
        pair: melee.exchange(pair.party, pair.foe, rolls[pair.party].spikes - rolls[pair.foe].spikes)
        for pair in battle.pairs
    }
    held, strikes = {exchange.held for exchange in exchanges.values()}, []
    for number in (fighter.number for fighter in battle.standing()):
        theirs = {n: exchanges[battle.facing[number][n]] for n in battle.opponents(number)}
        if (target := melee.target(number, theirs)) is not None:
            strikes.append(_strike(melee, number, target, theirs[target], dice, held=target in held))
    after = aftermath.after(battle, melee.orders, rolls, exchanges, strikes)
    return Report(dict(melee.orders), dict(rolls), tuple(exchanges.values()), tuple(strikes), after)


def _strike(melee: Melee, striker: int, target: int, exchange: Exchange, dice: Dice, *, held: bool) -> Strike:
    blow, beaten = strike.blow_in(melee, striker, target, exchange, held=held), exchange.winner == striker
    if blow.parried:
        return Strike(striker, target, beaten, blow, (), None, "nothing")
    faces = dice(striker, "damage", strike.dice_to_roll(blow.damage_dice))
    kept = strike.kept(faces, blow.damage_dice, melee.orders[striker].mercy)
    return Strike(striker, target, beaten, blow, faces, kept, strike.harm(kept))
