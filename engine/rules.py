"""House rules."""

from dataclasses import dataclass
from typing import Literal

from engine.fighter import Side
from engine.gear import FARTHEST

RuleValue = str | int | bool | None


@dataclass(frozen=True, slots=True)
class Rules:
    """`strikes` is None until chosen, because its default depends on `round`."""

    round: Literal["spikes", "reach"] = "spikes"
    strikes: Literal["winner", "everyone"] | None = None
    long_step: bool = True
    margin_damage: bool = False
    defence: Literal["damage", "manoeuvres", "hit"] = "damage"
    partial: Literal["fail", "half"] = "fail"
    spike_on: Literal[5, 4] = 5
    opening_distance: int | None = None
    surprised: Side | None = None

    @property
    def everyone_strikes(self) -> bool:
        return self.strikes == "everyone" or (self.strikes is None and self.round == "reach")


RULE_VALUES: dict[str, tuple[RuleValue, ...]] = {
    "round": ("spikes", "reach"),
    "strikes": ("winner", "everyone"),
    "long_step": (True, False),
    "margin_damage": (False, True),
    "defence": ("damage", "manoeuvres", "hit"),
    "partial": ("fail", "half"),
    "spike_on": (5, 4),
    "opening_distance": (None, *range(FARTHEST + 1)),
    "surprised": (None, "party", "foes"),
}
"""What each house rule may be, default first."""
