"""What is left to choose when the roll comes first."""

from collections.abc import Mapping
from typing import Literal

from engine import flight, strike
from engine.battle import Battle
from engine.exchange import Melee, shot_failure
from engine.gear import FARTHEST
from engine.orders import PLAIN, Order, legal_shots, legal_switches
from engine.report import Exchange, Roll

Choice = Literal["step", "target", "mercy", "draw", "switch", "flee"]


def choices(battle: Battle, number: int, rolls: Mapping[int, Roll]) -> list[Choice]:
    """The parts of this fighter's order that can still matter. If there are none, nobody need wait for it."""
    fighter, melee = battle.fighters[number], Melee(battle, dict.fromkeys(rolls, PLAIN))
    ends = {n: _possible_ends(battle, number, n, rolls) for n in battle.opponents(number)}
    blows = _damage_dice(melee, number, ends, rolls)
    found: dict[Choice, bool] = {
        "step": any(len(possible) > 1 and possible[0].winner == number for possible in ends.values()),
        "target": len(blows) > 1 or not blows.keys() <= ends.keys(),
        "mercy": any(dice > 1 for dice in blows.values()),
        "draw": any(spare != melee.weapons[number] for spare in fighter.spare),
        "switch": bool(legal_switches(battle, number)) and all(e[0].winner != n for n, e in ends.items()),
        "flee": all(_gets_away_from(battle, n, possible) for n, possible in ends.items()),
    }
    return [choice for choice, matters in found.items() if matters]


def _gets_away_from(battle: Battle, opponent: int, possible: list[Exchange]) -> bool:
    """Whether flight from this opponent can succeed, assuming that one who won does not step back."""
    beaten = possible[0].winner == opponent
    return flight.escapes(
        battle.fighters[opponent].weapon, possible[0 if beaten else -1].stepped, beaten=beaten
    )


def _possible_ends(battle: Battle, number: int, opponent: int, rolls: Mapping[int, Roll]) -> list[Exchange]:
    """The pair's exchange for each distance that its winner can step to, nearest first."""
    lead, skirmish = rolls[number].spikes - rolls[opponent].spikes, battle.skirmish(number)
    start, ends = battle.distance(number, opponent), {}
    for wish in sorted({0, max(0, start - 1), start, min(FARTHEST, start + 1), FARTHEST}):
        orders = dict.fromkeys(skirmish, Order(wish={number: wish, opponent: wish}))
        exchange = Melee(battle, orders).exchange(number, opponent, lead)
        ends[exchange.stepped] = exchange
    return list(ends.values())


def _damage_dice(
    melee: Melee, number: int, ends: Mapping[int, list[Exchange]], rolls: Mapping[int, Roll]
) -> dict[int, int]:
    """The most damage dice that the fighter can get against each enemy whom they may be able to strike."""
    battle = melee.battle
    most: dict[int, int] = {}
    for n, possible in ends.items():
        for e in possible:
            if melee.preference(number, n, e):
                dice = strike.blow_in(melee, number, n, e, held=battle.is_held(n)).damage_dice
                most[n] = max(dice, most.get(n, dice))
    farthest = [(melee.weapons[n], possible[-1].stepped) for n, possible in ends.items()]
    for n in legal_shots(battle, number):
        if not shot_failure(lead := rolls[number].spikes - rolls[n].spikes, farthest):
            most[n] = strike.shot_in(melee, number, n, lead, held=battle.is_held(n)).damage_dice
    return most
