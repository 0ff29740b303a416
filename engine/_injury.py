"""What a strike does to its target once the damage die is known."""

from typing import NamedTuple

from engine.fighter import Fighter
from engine.report import Blow, Harm
from engine.rules import Rules


class Force(NamedTuple):
    """All that an injury may depend on in a blow. Many blows have the same, and a blow cannot be hashed."""

    damage_dice: int
    knocks_out: bool
    staked: bool = False  # A manoeuvre die got through.
    aimed: bool = False  # It was an aim die.


class Injury(NamedTuple):
    """What a strike does. The fields are those of `Strike`."""

    harm: Harm
    fells: bool
    withstood: bool
    extra_wound: bool


def force_of(blow: Blow) -> Force:
    """Reduce a blow to what its injury depends on."""
    return Force(blow.damage_dice, blow.effect.fells, blow.through > 0, "aim" in blow.sources)


def injury(rules: Rules, force: Force, target: Fighter, rolled: Harm) -> Injury:
    """Work out what a strike does, given the harm that its damage die shows."""
    harm: Harm = "wound" if rolled == "out" and rules.stakes and not force.staked else rolled
    fells, one_more = harm == "out" or force.knocks_out, rules.stakes and force.aimed
    if fells and rules.withstands(target):
        return Injury("wound", False, True, one_more)
    if one_more and harm == "nothing":
        return Injury("wound", fells, False, False)
    return Injury(harm, fells, False, one_more)


def puts_out(rules: Rules, target: Fighter, wounds: int, *, felled: bool) -> bool:
    """Whether the target is out after so many new wounds. `felled` is whether one strike was enough."""
    return felled or wounds >= rules.wounds_left(target)
