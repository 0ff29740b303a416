"""A round's rolls, exchanges and strikes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.dice import Faces
from engine.fighter import Condition
from engine.manoeuvres import NO_MANOEUVRE, Manoeuvre, ManoeuvreRule, rule_of

Harm = Literal["nothing", "wound", "out"]
DamageSource = Literal["weapon", "aim", "margin", "armour", "held", "defence", "distance", "fatigue"]
Failure = Literal["not_beaten", "too_few_dice", "too_far", "natural", "shot"]
ShotFailure = Literal["pressed", "not_beaten"]


def _wounds(harm: Harm, extra_wound: bool) -> int:
    return (harm == "wound") + extra_wound


@dataclass(frozen=True, slots=True)
class Roll:
    """A fighter's regular dice in one round."""

    faces: Faces
    spikes: int
    fumble: bool
    cramped: bool
    outnumbered: int = 0  # The dice that were lost to being outnumbered.


@dataclass(frozen=True, slots=True)
class Exchange:
    """One pair's round: the distance at the start, after movement and after the winner's step."""

    party: int
    foe: int
    start: int
    moved: int
    stepped: int
    winner: int | None
    margin: int
    held: int | None  # Who is still held after the roll.
    broke_free: bool


@dataclass(frozen=True, slots=True)
class Blow:
    """A strike before its damage is rolled."""

    manoeuvre: Manoeuvre | None
    through: int  # Manoeuvre dice that the defence did not cancel.
    works: bool
    staggers: bool
    parried: bool
    sources: Mapping[DamageSource, int]
    futile: bool = False  # It tried to disarm a natural weapon.

    @property
    def damage_dice(self) -> int:
        return sum(self.sources.values())

    @property
    def effect(self) -> ManoeuvreRule:
        """The record of the manoeuvre if it works, and otherwise one that does nothing."""
        return rule_of(self.manoeuvre) if self.works else NO_MANOEUVRE

    @property
    def condition(self) -> Condition | None:
        """What the target suffers next round, if they still stand."""
        return "staggered" if self.staggers else self.effect.condition


@dataclass(frozen=True, slots=True)
class Strike:
    """A blow with its damage roll. `beaten` is whether the striker won against the target."""

    striker: int
    target: int
    beaten: bool
    blow: Blow
    faces: Faces
    kept: int | None  # None after a parry.
    harm: Harm
    shot: bool = False  # At an enemy in another skirmish, so there is no exchange between the two.
    swept: bool = False  # One of a sweep's further strikes, which carry no manoeuvre.
    withstood: bool = False  # It would have put the target out, but toughness made it a wound.
    extra_wound: bool = False  # Under `stakes`, aim dealt a wound besides what `harm` says.

    @property
    def wounds(self) -> int:
        """How many wounds this strike adds."""
        return _wounds(self.harm, self.extra_wound)

    @property
    def blunted(self) -> bool:
        """Whether left-over defence dice parried this strike, or took damage dice from it."""
        return self.blow.parried or "defence" in self.blow.sources

    @property
    def failure(self) -> Failure | None:
        """Why the manoeuvre did not work. None if it did, or if there was none."""
        if self.blow.manoeuvre is None or self.blow.works:
            return None
        if not self.beaten:
            return "not_beaten"
        rule = rule_of(self.blow.manoeuvre)
        if self.shot and not rule.adds_damage:
            return "shot"
        if self.blow.futile:
            return "natural"
        return "too_few_dice" if self.blow.through < rule.cost else "too_far"

    @property
    def fells(self) -> bool:
        """Whether this strike puts its target out by itself, whatever wounds they have."""
        return not self.withstood and (self.harm == "out" or self.blow.effect.fells)
