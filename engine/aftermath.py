"""A round's result: all strikes are applied together, and then those who flee may get away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.battle import Battle, Pair
from engine.claiming import decided
from engine.exchange import HOLD_DISTANCE
from engine.fighter import Fighter
from engine.orders import Order, spare_named
from engine.report import Exchange, Roll, Strike

ESCAPE_GAP = 2


def after(
    battle: Battle,
    orders: Mapping[int, Order],
    rolls: Mapping[int, Roll],
    exchanges: Mapping[Pair, Exchange],
    strikes: Sequence[Strike],
) -> Battle:
    """The battle right after the round, before any new pairing."""
    armed = {number: _armed(battle.fighters[number], order) for number, order in orders.items()}
    fighters = dict(battle.fighters)
    for number, fighter in armed.items():
        fighter = _struck(fighter, rolls[number], [made for made in strikes if made.target == number])
        gaps = (exchanges[pair].stepped - armed[n].weapon.reach for n, pair in battle.facing[number].items())
        if fighter.standing and orders[number].flee and min(gaps) >= ESCAPE_GAP:
            fighter = replace(fighter, status="fled", conditions=())
        fighters[number] = fighter
    pairs = tuple(
        _pair_after(pair, exchange, strikes)
        for pair, exchange in exchanges.items()
        if fighters[pair.party].standing and fighters[pair.foe].standing
    )
    battle = replace(battle, fighters=fighters, pairs=pairs, round=battle.round + 1)
    return replace(battle, winner=decided(battle))


def _armed(fighter: Fighter, order: Order) -> Fighter:
    """With any drawn weapon in hand."""
    drawn = spare_named(fighter, order.draw)
    if drawn is None:
        return fighter
    spare = list(fighter.spare)
    spare[spare.index(drawn)] = fighter.weapon
    return replace(fighter, weapon=drawn, spare=tuple(spare))


def _struck(fighter: Fighter, roll: Roll, taken: Sequence[Strike]) -> Fighter:
    """With this round's wounds, and its conditions in place of the last round's."""
    wounds = sum(made.harm == "wound" for made in taken)
    if wounds >= fighter.wounds_left or any(made.fells for made in taken):
        return replace(fighter, wounds=fighter.wounds + wounds, status="out", conditions=())
    conditions = {made.blow.condition for made in taken if made.blow.condition}
    if roll.fumble:
        conditions.add("staggered")
    return replace(fighter, wounds=fighter.wounds + wounds, conditions=tuple(sorted(conditions)))


def _pair_after(pair: Pair, exchange: Exchange, strikes: Sequence[Strike]) -> Pair:
    distance, held = exchange.stepped, exchange.held
    for made in strikes:
        if made.blow.effect.holds and pair.has(made.striker) and pair.has(made.target):
            distance, held = HOLD_DISTANCE, made.target
    return Pair(pair.party, pair.foe, distance, held, was=exchange.start)
