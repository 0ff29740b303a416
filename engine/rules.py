"""House rules. Each is declared once, as a field of `Rules`, and other code asks `Rules` what follows."""

from dataclasses import Field, dataclass, field, fields
from typing import Any, Literal, get_args

from engine.fighter import SIDES, Side
from engine.gear import FARTHEST
from engine.manoeuvres import Manoeuvre, rule_of

RuleValue = str | int | bool | None


@dataclass(frozen=True, slots=True)
class Rules:
    """A rule may be what its type allows, or else the `values` that its field lists.

    `strikes` is None until chosen, because its default depends on `round`.
    """

    round: Literal["spikes", "reach"] = "spikes"
    strikes: Literal["winner", "everyone"] | None = field(
        default=None, metadata={"values": ("winner", "everyone")}
    )
    long_step: bool = True
    margin_damage: bool = False
    defence: Literal["damage", "manoeuvres", "hit"] = "damage"
    partial: Literal["fail", "half"] = "fail"
    spike_on: Literal[5, 4] = 5
    opening_distance: int | None = field(default=None, metadata={"values": (None, *range(FARTHEST + 1))})
    surprised: Side | None = field(default=None, metadata={"values": (None, *SIDES)})

    def in_force(self) -> dict[str, RuleValue]:
        """Every rule's value, with a default that depends on another rule worked out."""
        values = {name: getattr(self, name) for name in RULE_VALUES}
        return values | {"strikes": "everyone" if self.everyone_strikes else "winner"}

    def allows(self, manoeuvre: Manoeuvre | None) -> bool:
        """Whether this kind of round has the manoeuvre."""
        return self.round != "reach" or rule_of(manoeuvre).in_reach_round

    @property
    def has_movement_dice(self) -> bool:
        return self.round != "reach"

    @property
    def has_defence_dice(self) -> bool:
        """Whether any may be set aside. A shield gives its die either way."""
        return self.round != "reach"

    @property
    def cramps(self) -> bool:
        """Whether an opponent who is too close costs a die."""
        return self.round != "reach"

    @property
    def everyone_strikes(self) -> bool:
        """Whether an opponent who was not beaten may be struck."""
        return self.strikes == "everyone" or (self.strikes is None and self.round == "reach")

    @property
    def defence_softens(self) -> bool:
        """Whether left-over defence dice remove damage dice."""
        return self.defence == "damage"

    @property
    def defence_parries(self) -> bool:
        """Whether left-over defence dice can stop the whole strike."""
        return self.defence == "hit"

    @property
    def partial_staggers(self) -> bool:
        """Whether a manoeuvre staggers its target when some dice get through, but too few."""
        return self.partial == "half"

    @property
    def margin_counts(self) -> bool:
        """Whether the margin bears on a strike, and not only on the step."""
        return self.margin_damage or self.defence_parries


def _values(rule: Field[Any]) -> tuple[RuleValue, ...]:
    if "values" in rule.metadata:
        return tuple(rule.metadata["values"])
    allowed = (False, True) if rule.type is bool else get_args(rule.type)
    return tuple(sorted(allowed, key=lambda value: value != rule.default))


RULE_VALUES: dict[str, tuple[RuleValue, ...]] = {rule.name: _values(rule) for rule in fields(Rules)}
"""What each house rule may be, default first. Posted menus name a value by its place, so new ones go last."""
