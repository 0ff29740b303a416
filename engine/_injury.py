"""What a strike does to its target once the damage die is known."""

from typing import NamedTuple

from engine.fighter import Fighter
from engine.report import Blow, Harm
from engine.rules import Rules


class Force(NamedTuple):
    """All that an injury may depend on in a blow. Many blows have the same, and a blow cannot be hashed."""

    damage_dice: int
    knocks_out: bool


def force_of(blow: Blow) -> Force:
    """Reduce a blow to what its injury depends on."""
    return Force(blow.damage_dice, blow.effect.fells)


def injury(rules: Rules, force: Force, target: Fighter, rolled: Harm) -> tuple[Harm, bool, bool]:
    """A strike's `harm`, `fells` and `withstood`, given the harm that its damage die shows."""
    fells = rolled == "out" or force.knocks_out
    if fells and rules.withstands(target):
        return "wound", False, True
    return rolled, fells, False


def wounds_from(harm: Harm) -> int:
    """How many wounds a strike with this harm adds."""
    return int(harm == "wound")


def puts_out(rules: Rules, target: Fighter, wounds: int, *, felled: bool) -> bool:
    """Whether the target is out after so many new wounds. `felled` is whether one strike was enough."""
    return felled or wounds >= rules.wounds_left(target)
