"""Telling when a battle is as good as decided. It is a rough estimate, and no rule depends on it."""

from engine.battle import Battle
from engine.fighter import SIDES, Side, other

_HOPELESS = 8  # How many times stronger the enemy must be.
_HOPELESS_FOR_A_REMNANT = 2
_REMNANT_OUTNUMBERED = 3


def losing_side(battle: Battle) -> Side | None:
    """Return the side that is all but sure to lose, if there is one and the battle is not over."""
    for side in () if battle.winner else SIDES:
        odds = _HOPELESS_FOR_A_REMNANT if _is_remnant(battle, side) else _HOPELESS
        if _strength(battle, other(side)) >= odds * _strength(battle, side):
            return side
    return None


def _is_remnant(battle: Battle, side: Side) -> bool:
    """Say whether a side has had losses and is badly outnumbered. A lone monster is no remnant."""
    has_lost = any(fighter.side == side and not fighter.standing for fighter in battle.fighters.values())
    return has_lost and len(battle.standing(other(side))) >= _REMNANT_OUTNUMBERED * len(battle.standing(side))


def _strength(battle: Battle, side: Side) -> int:
    """Multiply what a side can deal by what it can take. Dice count twice, as they also ward off blows."""
    standing = battle.standing(side)
    deals = sum(max(1, f.pool - f.wounds) ** 2 * (f.weapon.damage + 1) for f in standing)
    return deals * sum(battle.rules.wounds_left(f) * (f.armour.value + 3) for f in standing)
