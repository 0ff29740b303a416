"""What the game master may change by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.battle import Battle, Pair
from engine.claiming import is_lone, paired, restarted, unpaired
from engine.fighter import Condition, Fighter, Status
from engine.gear import FARTHEST, Armour, Weapon
from engine.illegal import Illegal, Reason

_OF_THE_FIGHTER = ("wounds", "status", "conditions", "pool", "weapon", "armour", "shield", "spare")


@dataclass(frozen=True, slots=True)
class Correction:
    """None leaves a thing as it is."""

    wounds: int | None = None
    status: Status | None = None
    conditions: tuple[Condition, ...] | None = None
    pool: int | None = None
    weapon: Weapon | None = None
    armour: Armour | None = None
    shield: bool | None = None
    spare: tuple[Weapon, ...] | None = None
    distances: Mapping[int, int] = field(default_factory=dict)
    held_by: tuple[int, ...] | None = None


def corrected_fighter(fighter: Fighter, correction: Correction) -> Fighter:
    """One who gets too many wounds is out, and only the standing keep conditions."""
    given: dict[str, Any] = {name: getattr(correction, name) for name in _OF_THE_FIGHTER}
    fighter = replace(fighter, **{name: value for name, value in given.items() if value is not None})
    if fighter.standing and fighter.wounds_left <= 0:
        if correction.status == "standing":
            raise Illegal(Reason.TOO_WOUNDED_TO_STAND, fighter=fighter)
        fighter = replace(fighter, status="out")
    return replace(fighter, conditions=tuple(sorted(set(fighter.conditions))) if fighter.standing else ())


def corrected(battle: Battle, who: int, correction: Correction) -> Battle:
    """Correct a fighter and their pairs. Claiming starts again if they leave or rejoin the fight."""
    before = battle.fighters[who]
    for opponent in (*correction.distances, *(correction.held_by or ())):
        if opponent not in battle.facing[who]:
            raise Illegal(Reason.NOT_AN_OPPONENT, fighter=before, other=battle.fighters[opponent])
    if any(not 0 <= distance <= FARTHEST for distance in correction.distances.values()):
        raise Illegal(Reason.OFF_THE_TRACK)
    fighter = corrected_fighter(before, correction)
    pairs = tuple(_corrected_pair(pair, who, correction) if pair.has(who) else pair for pair in battle.pairs)
    battle = replace(battle, fighters={**battle.fighters, who: fighter}, pairs=pairs)
    return battle if fighter.standing == before.standing else restarted(unpaired(battle, who))


def _corrected_pair(pair: Pair, who: int, correction: Correction) -> Pair:
    opponent = pair.opponent_of(who)
    if opponent in correction.distances:
        pair = replace(pair, distance=correction.distances[opponent], was=None)
    if correction.held_by is None:
        return pair
    if opponent in correction.held_by:
        return replace(pair, held=who)
    return replace(pair, held=None) if pair.held == who else pair


def moved(battle: Battle, who: int, whom: int) -> Battle:
    """Anybody left without an opponent claims again."""
    fighter, enemy = battle.require_standing(who), battle.require_standing(whom)
    if fighter.side == enemy.side:
        raise Illegal(Reason.SAME_SIDE, fighter=fighter, other=enemy)
    if battle.opponents(who) == (whom,):
        raise Illegal(Reason.ALREADY_FACING, fighter=fighter, other=enemy)
    battle = unpaired(battle, who)
    if battle.facing[whom] and not is_lone(battle, whom):
        raise Illegal(Reason.SEVERAL_AGAINST_SEVERAL, fighter=fighter, other=enemy)
    return restarted(paired(battle, fighter, enemy))


def removed(battle: Battle, who: int) -> Battle:
    """Without this fighter, as if they had never joined."""
    others = {number: fighter for number, fighter in battle.fighters.items() if number != who}
    without = replace(unpaired(battle, who), fighters=others)
    return restarted(without) if battle.fighters[who].standing else without
