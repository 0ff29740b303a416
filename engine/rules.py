"""House rules. Each is declared once, as a field of `Rules`, and other code asks `Rules` what follows."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Literal, get_args

from engine.fighter import OUT_AT_WOUNDS, SIDES, Fighter, Side
from engine.gear import FARTHEST
from engine.illegal import Illegal, Reason
from engine.manoeuvres import Manoeuvre, rule_of

RuleValue = str | int | bool | None
Style = Literal["classic", "brisk", "reach", "daring"]

_FRESH_ROUNDS = 2
_MOST_FATIGUE = 3
_WINDED_FROM = 5


@dataclass(frozen=True, slots=True)
class Rules:
    """The house rules of a battle. A rule's values come from its type, unless its field lists `values`.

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
    outnumbered: bool = False
    fatigue: bool = False
    grit: bool = False
    lasting: bool = False
    morale: bool = False
    choose: Literal["before", "after"] = "before"
    winded: bool = False
    trading: bool = False
    piercing: bool = False
    stakes: bool = False

    def in_force(self) -> dict[str, RuleValue]:
        """Every rule's value, with a default that depends on another rule worked out."""
        values = {name: getattr(self, name) for name in RULE_VALUES}
        return values | {"strikes": "everyone" if self.everyone_strikes else "winner"}

    def allows(self, manoeuvre: Manoeuvre | None) -> bool:
        """Whether this kind of round has the manoeuvre."""
        if self.rolls_first:
            return manoeuvre is None
        return self.round != "reach" or rule_of(manoeuvre).in_reach_round

    def require_consistent(self) -> None:
        """Raise `Illegal` if one rule needs another that is not in force."""
        if self.rolls_first and self.round != "reach":
            raise Illegal(Reason.AFTER_NEEDS_REACH)

    def toughness(self, fighter: Fighter) -> int:
        """The fighter's `tough`, with a hero's grit."""
        return fighter.tough + (self.grit and fighter.is_hero)

    def out_at(self, fighter: Fighter) -> int:
        """How many wounds in all put this fighter out. They may enter a battle with one fewer."""
        return OUT_AT_WOUNDS + self.toughness(fighter)

    def wounds_left(self, fighter: Fighter) -> int:
        """How many more wounds put this fighter out."""
        return self.out_at(fighter) - fighter.wounds

    def withstands(self, fighter: Fighter) -> bool:
        """Whether toughness turns a strike that would put this fighter out into a wound."""
        return fighter.wounds < self.toughness(fighter)

    def shield_dice(self, fighter: Fighter, set_aside: int) -> int:
        """The free defence dice from a fighter's shield, when they set so many aside for defence."""
        return int(fighter.shield and (set_aside > 0 or not self.stakes))

    def fatigue_dice(self, round_number: int) -> int:
        """The damage dice that every strike gains in this round."""
        return min(max(round_number - _FRESH_ROUNDS, 0), _MOST_FATIGUE) if self.fatigue else 0

    def are_winded(self, round_number: int) -> bool:
        """Whether it is too late in the battle to back away or to hide behind defence dice."""
        return self.winded and round_number >= _WINDED_FROM

    @property
    def _last_change(self) -> int:
        """From this round on, the rules treat all rounds alike. A rule that counts rounds belongs here."""
        return max(_FRESH_ROUNDS + _MOST_FATIGUE if self.fatigue else 1, _WINDED_FROM if self.winded else 1)

    @property
    def rolls_first(self) -> bool:
        """Whether everybody sees the roll before giving their order."""
        return self.choose == "after"

    @property
    def has_movement_dice(self) -> bool:
        return self.round != "reach"

    @property
    def has_defence_dice(self) -> bool:
        """Whether dice may be set aside for defence. A shield gives its die either way."""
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
    def ties_strike(self) -> bool:
        """Whether a tie can ever let a fighter strike."""
        return self.trading or self.everyone_strikes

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

STYLES: Mapping[Style, Rules] = {
    "classic": Rules(),
    "brisk": Rules(
        margin_damage=True,
        outnumbered=True,
        fatigue=True,
        grit=True,
        lasting=True,
        morale=True,
        winded=True,
        trading=True,
        piercing=True,
    ),
    "reach": Rules(round="reach", choose="after"),
    "daring": Rules(
        defence="manoeuvres",
        grit=True,
        lasting=True,
        morale=True,
        winded=True,
        trading=True,
        piercing=True,
        stakes=True,
    ),
}
_INDEPENDENT_OF_STYLE = ("spike_on", "opening_distance", "surprised")


def with_style(rules: Rules, style: Style) -> Rules:
    """Change to a style, but keep the rules that belong to none: an ambush, and which faces are spikes."""
    return replace(STYLES[style], **{name: getattr(rules, name) for name in _INDEPENDENT_OF_STYLE})


def style_of(rules: Rules) -> Style | None:
    """The style that these rules match, or None if they match none."""
    return next((style for style in STYLES if with_style(rules, style).in_force() == rules.in_force()), None)


def departures(rules: Rules, style: Style) -> dict[str, RuleValue]:
    """The rules that differ from a style's, leaving out those that belong to none."""
    usual = with_style(rules, style).in_force()
    return {name: value for name, value in rules.in_force().items() if value != usual[name]}


def with_needed(changes: Mapping[str, RuleValue]) -> dict[str, Any]:
    """Add to some changes of house rules whatever other changes keep the rules consistent."""
    after, spikes = changes.get("choose") == "after", changes.get("round") == "spikes"
    if after and spikes:
        raise Illegal(Reason.AFTER_NEEDS_REACH)
    return {**changes, **({"round": "reach"} if after else {"choose": "before"} if spikes else {})}
