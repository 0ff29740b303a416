"""What a blow's damage dice can do: exactly, for a card, and as one rough figure, for the autopilot."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple, cast

from engine import strike
from engine._injury import Force, force_of, injury, puts_out
from engine.exchange import Melee
from engine.fighter import Fighter
from engine.report import Blow, Exchange, Harm
from engine.report.fighting import _wounds
from engine.rules import Rules

# A wound is worth a little less than its share of putting a fighter out, since one strike may yet do it all.
_WOUND_WORTH = 0.9
# About how many hurts it takes to fell somebody whom toughness no longer saves.
_HITS_TO_FELL = 1.3


class Landing(NamedTuple):
    """In how many damage rolls a strike is not parried, hurts, fells, and has its manoeuvre work.

    `doubles` counts the rolls that deal two wounds and leave the target standing.
    """

    hits: int = 0
    hurts: int = 0
    fells: int = 0
    works: int = 0
    doubles: int = 0


def landing(rules: Rules, blow: Blow, target: Fighter, mercy: bool, dice: int) -> Landing:
    """Count a blow's results among all rolls of so many dice. They are fractions if it rolls more."""
    if blow.parried:
        return Landing()
    every, spare = 6**dice, dice - strike.dice_to_roll(blow.damage_dice)
    unused = 6**spare if spare >= 0 else cast(int, Fraction(1, 6**-spare))  # It adds and multiplies alike.
    hurts, fells, doubles = (ways * unused for ways in _count_injuries(rules, force_of(blow), target, mercy))
    return Landing(every, hurts, fells, every * blow.works, doubles)


def most_damage_dice(melee: Melee, shown: int) -> int:
    """The most dice that any strike in this melee rolls. `shown` is the most spikes of any shown roll."""
    most = 0
    for striker, weapon in melee.weapons.items():
        at, margin = weapon.optimal[0], max(shown, melee.dice(striker))
        for target in (*melee.battle.facing[striker], melee.shoots_at(striker)):
            if target is not None:
                # Both extremes count, since a very weak blow also rolls many dice.
                won = Exchange(striker, target, at, at, at, striker, margin, None, False)
                strongest = strike.blow_in(melee, striker, target, won, held=True)
                weakest = strike.shot_in(melee, striker, target, 0, held=False)
                most = max(most, *(strike.dice_to_roll(blow.damage_dice) for blow in (strongest, weakest)))
    return most


def harm(rules: Rules, target: Fighter, damage_dice: int | None) -> float:
    """The chance to put the target out, with a wound counted as part of that. None means a knock-out."""
    return _expected_harm(rules, Force(damage_dice or 0, knocks_out=damage_dice is None), target)


def _expected_harm(rules: Rules, force: Force, target: Fighter, rival: Fighter | None = None) -> float:
    """Weigh a blow. `rival` is the striker, unless they have other opponents to fell as well."""
    every: int = 6 ** strike.dice_to_roll(force.damage_dice)
    if rules.stakes:
        rolls = _harm_ways(force.damage_dice, mercy=False).items()
        return sum(ways * _gain(rules, force, target, rival, rolled) for rolled, ways in rolls) / every
    hurts, fells, _ = (ways / every for ways in _count_injuries(rules, force, target, mercy=False))
    if rules.withstands(target):
        return hurts / (rules.toughness(target) - target.wounds + _HITS_TO_FELL)
    return fells + (hurts - fells) * (_WOUND_WORTH / max(1, rules.wounds_left(target)))


def _gain(rules: Rules, force: Force, target: Fighter, rival: Fighter | None, rolled: Harm) -> float:
    """The share of the target's chance to win that a strike takes, if the two began as equals."""
    done = injury(rules, force, target, rolled)
    wounds = _wounds(done.harm, done.extra_wound)
    if puts_out(rules, target, wounds, felled=done.fells):
        return 1.0
    if rival is None:  # One of several is nearly as much in the way when wounded.
        return _WOUND_WORTH * wounds / rules.wounds_left(target)
    mine, before, after = (
        _strength(rules, rival),
        _strength(rules, target),
        _strength(rules, target, wounds),
    )
    return 1 - after / (mine + after) * (mine + before) / before


def _strength(rules: Rules, fighter: Fighter, more: int = 0) -> float:
    """A fighter's odds against their unhurt self, after so many more wounds. Each also costs a die."""
    wounds, left = fighter.wounds + more, rules.wounds_left(fighter) - more
    dice = (max(0, fighter.pool - wounds) + 1) / (fighter.pool + 1)
    return (dice * left / (left + wounds)) ** 2  # The square fits duels that were solved exactly.


def _count_injuries(rules: Rules, force: Force, target: Fighter, mercy: bool) -> tuple[int, int, int]:
    """Count the damage rolls that hurt the target, that put them out, and that only wound them twice."""
    hurts = fells = doubles = 0
    for rolled, ways in _harm_ways(force.damage_dice, mercy).items():
        done = injury(rules, force, target, rolled)
        wounds = _wounds(done.harm, done.extra_wound)
        out = puts_out(rules, target, wounds, felled=done.fells)
        hurts += ways * (wounds > 0 or out)
        fells += ways * out
        doubles += ways * (wounds > 1 and not out)
    return hurts, fells, doubles


@lru_cache(maxsize=256)  # Every strike needs it, and it tries up to 63 sets of faces.
def _harm_ways(damage_dice: int, mercy: bool) -> Counter[Harm]:
    """Count the damage rolls that show each harm. Which die is kept depends only on which faces came up."""
    dice, ways = strike.dice_to_roll(damage_dice), Counter[Harm]()
    for size in range(1, min(dice, 6) + 1):
        # The rolls in which each of so many faces comes up and no other does, by inclusion and exclusion.
        rolls = sum((-1) ** n * comb(size, n) * (size - n) ** dice for n in range(size))
        for faces in combinations(range(1, 7), size):
            ways[strike.harm(strike.kept(faces, damage_dice, mercy))] += rolls
    return ways
