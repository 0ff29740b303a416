"""The manoeuvres, one record each. The rest of the engine reads the records, and knows none by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.fighter import Condition
from engine.gear import FARTHEST

Trick = Literal["trip", "disarm", "grapple", "knock"]
"""The manoeuvres that do something to their target. A card suggests each under its own name."""
Manoeuvre = Literal["aim", Trick, "custom"]


@dataclass(frozen=True, slots=True)
class ManoeuvreRule:
    """A manoeuvre works if `cost` dice get past the defence, at a distance of at most `range`."""

    cost: int = 1
    range: int = FARTHEST
    adds_damage: bool = False  # One damage die for each die that gets through.
    condition: Condition | None = None  # What the target suffers next round.
    holds: bool = False
    fells: bool = False  # Puts the target out, whatever their armour.
    judged: bool = False  # The player's note describes it, and the game master decides.
    in_reach_round: bool = False

    @property
    def is_trick(self) -> bool:
        """Whether the manoeuvre does something to its target, so that it plainly works or fails."""
        return self.holds or self.fells or self.condition is not None


MANOEUVRES: Mapping[Manoeuvre, ManoeuvreRule] = {
    "aim": ManoeuvreRule(adds_damage=True, in_reach_round=True),
    "trip": ManoeuvreRule(condition="prone"),
    "disarm": ManoeuvreRule(condition="disarmed"),
    "grapple": ManoeuvreRule(range=1, holds=True),
    "knock": ManoeuvreRule(cost=3, fells=True),
    "custom": ManoeuvreRule(judged=True),
}
NO_MANOEUVRE = ManoeuvreRule(cost=0, in_reach_round=True)


def rule_of(manoeuvre: Manoeuvre | None) -> ManoeuvreRule:
    """The record of a manoeuvre. For None, it is a record that costs nothing and does nothing."""
    return MANOEUVRES[manoeuvre] if manoeuvre else NO_MANOEUVRE
