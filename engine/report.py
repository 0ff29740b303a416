"""What happened in a round: every die and modifier, kept as data and worded later.

Reports are stored. What follows from their fields is a property, so that old reports have it too.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.battle import Battle
from engine.dice import Faces
from engine.fighter import Condition
from engine.manoeuvres import NO_MANOEUVRE, Manoeuvre, ManoeuvreRule, rule_of
from engine.orders import Order

Harm = Literal["nothing", "wound", "out"]
DamageSource = Literal["weapon", "aim", "margin", "armour", "held", "defence", "distance"]
Failure = Literal["not_beaten", "too_few_dice", "too_far"]
FallCause = Literal["damage", "manoeuvre", "wounds"]


@dataclass(frozen=True, slots=True)
class Roll:
    """A fighter's regular dice in one round."""

    faces: Faces
    spikes: int
    fumble: bool
    cramped: bool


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

    @property
    def failure(self) -> Failure | None:
        """Why the manoeuvre did not work. None if it did, or if there was none."""
        if self.blow.manoeuvre is None or self.blow.works:
            return None
        if not self.beaten:
            return "not_beaten"
        return "too_few_dice" if self.blow.through < rule_of(self.blow.manoeuvre).cost else "too_far"

    @property
    def fells(self) -> bool:
        """Whether this strike puts its target out by itself, whatever wounds they have."""
        return self.harm == "out" or self.blow.effect.fells


@dataclass(frozen=True, slots=True)
class Report:
    """`after` is the battle right after the round, before any new pairing."""

    orders: Mapping[int, Order]
    rolls: Mapping[int, Roll]
    exchanges: tuple[Exchange, ...]
    strikes: tuple[Strike, ...]
    after: Battle

    @property
    def fallen(self) -> dict[int, FallCause]:
        """Who was put out in this round, and by what. Wounds count only if no one strike was enough."""
        return {n: self._cause(n) for n in self.orders if self.after.fighters[n].status == "out"}

    @property
    def for_the_gm(self) -> dict[int, Strike | None]:
        """Whose deed the game master must judge: its strike, or None for a fighter who was busy."""
        judged = {strike.striker: strike for strike in self.strikes if strike.blow.effect.judged}
        return {n: judged.get(n) for n, order in self.orders.items() if order.busy or n in judged}

    def _cause(self, fallen: int) -> FallCause:
        felling = [strike for strike in self.strikes if strike.target == fallen and strike.fells]
        if not felling:
            return "wounds"
        return "manoeuvre" if any(strike.blow.effect.fells for strike in felling) else "damage"
