"""Whether the game master's fighters hold when their side is losing."""

from collections.abc import Collection
from dataclasses import replace

from engine.battle import Battle
from engine.checks import Outcome
from engine.dice import Dice
from engine.fighter import SIDES, Fighter, Side, other
from engine.report import Morale

BASE_DIFFICULTY = 2


def is_shaken(battle: Battle, side: Side) -> bool:
    """Whether a side checks morale, after a round in which one of them was put out."""
    standing = len(battle.standing(side))
    return battle.rules.morale and standing <= min(
        _not_standing(battle, side), len(battle.standing(other(side)))
    )


def may_break(fighter: Fighter) -> bool:
    """Whether the fighter ever checks morale. Heroes and the fearless do not."""
    return not (fighter.is_hero or fighter.fearless)


def nerve(fighter: Fighter) -> int:
    """The dice that a fighter checks morale with."""
    return max(0, fighter.pool - fighter.wounds)


def dread(battle: Battle, side: Side) -> int:
    """The difficulty of this side's morale checks."""
    return BASE_DIFFICULTY + _not_standing(battle, side)


def checks(battle: Battle, bereaved: Collection[Side], dice: Dice) -> tuple[Morale, ...]:
    """Roll all morale checks at once. `bereaved` has the sides that had somebody put out in this round."""
    shaken = [side for side in SIDES if side in bereaved and is_shaken(battle, side)]
    return tuple(_check(battle, f, dice) for f in battle.standing() if f.side in shaken and may_break(f))


def applied(battle: Battle, made: Collection[Morale]) -> Battle:
    """Make those who failed their morale check yield or flee, and end their pairs."""
    broken = {
        check.who: replace(battle.fighters[check.who], status=check.status, conditions=())
        for check in made
        if check.status != "standing"
    }
    pairs = tuple(pair for pair in battle.pairs if pair.party not in broken and pair.foe not in broken)
    return replace(battle, fighters={**battle.fighters, **broken}, pairs=pairs) if broken else battle


def _not_standing(battle: Battle, side: Side) -> int:
    return sum(fighter.side == side and not fighter.standing for fighter in battle.fighters.values())


def _check(battle: Battle, fighter: Fighter, dice: Dice) -> Morale:
    number, roll = fighter.number, None
    if nerve(fighter):
        faces = dice(number, "nerve", nerve(fighter)), dice(number, "dread", dread(battle, fighter.side))
        roll = Outcome("simple", *faces, battle.rules.spike_on)
        if roll.verdict == "success":
            return Morale(number, roll, "standing")
    cornered = any(
        battle.fighters[n].weapon.reaches(battle.distance(number, n)) for n in battle.facing[number]
    )
    return Morale(number, roll, "yielded" if cornered else "fled")
