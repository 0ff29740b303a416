"""What happened in a round: every die and modifier, kept as data and worded later.

Reports are stored. What follows from their fields is a property, so that old reports have it too.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from engine.battle import Battle
from engine.checks import Outcome
from engine.dice import Faces
from engine.fighter import Condition
from engine.guards import counted, defence_of, guards_of
from engine.manoeuvres import NO_MANOEUVRE, Manoeuvre, ManoeuvreRule, rule_of
from engine.orders import Order

Harm = Literal["nothing", "wound", "out"]
DamageSource = Literal["weapon", "aim", "margin", "armour", "held", "defence", "distance", "fatigue"]
Failure = Literal["not_beaten", "too_few_dice", "too_far", "natural", "shot"]
DeedFailure = Literal["not_beaten", "too_few_dice", "too_far", "shot", "no_strike"]
ShotFailure = Literal["pressed", "not_beaten"]
SwitchFailure = Literal["fell", "enemy_gone", "beaten"]
FlightFailure = Literal["fell", "reach", "too_close", "covered"]
"""`reach` is a weapon too long ever to flee from, and `covered` a ranged one whose wielder won the roll."""
FallCause = Literal["damage", "manoeuvre", "wounds"]


@dataclass(frozen=True, slots=True)
class Roll:
    """A fighter's regular dice in one round."""

    faces: Faces
    spikes: int
    fumble: bool
    cramped: bool
    outnumbered: int = 0  # The dice that it cost.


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


@dataclass(frozen=True, slots=True)
class Flight:
    """An order to flee. `by` has the opponents who prevented it."""

    who: int
    failure: FlightFailure | None = None
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Switch:
    """An order to take on `whom`. `by` has the opponents who beat the fighter."""

    who: int
    whom: int
    failure: SwitchFailure | None = None
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Morale:
    """One fighter's morale check. `roll` is None if they had no dice, and so failed."""

    who: int
    roll: Outcome | None
    status: Literal["standing", "yielded", "fled"]


@dataclass(frozen=True, slots=True)
class Stunt:
    """An own manoeuvre. `margin` is below 0 for a lost roll, and `through` is counted even out of reach."""

    target: int
    margin: int
    staked: int
    through: int
    failure: DeedFailure | None


@dataclass(frozen=True, slots=True)
class Deed:
    """What the game master must judge of one fighter's round. The words for it are in their order."""

    busy: bool
    stunt: Stunt | None
    check: Outcome | None


@dataclass(frozen=True, slots=True)
class Report:
    """`after` is the battle right after the round, before claiming. A switch's pair has no distance yet."""

    orders: Mapping[int, Order]
    rolls: Mapping[int, Roll]
    exchanges: tuple[Exchange, ...]
    strikes: tuple[Strike, ...]
    after: Battle
    missed_shots: Mapping[int, ShotFailure] = field(default_factory=dict)
    lingering: Mapping[int, tuple[Condition, ...]] = field(default_factory=dict)  # Kept for another round.
    flights: tuple[Flight, ...] = ()
    morale: tuple[Morale, ...] = ()
    switches: tuple[Switch, ...] = ()
    checks: Mapping[int, Outcome] = field(default_factory=dict)

    def lead(self, one: int, other: int) -> int:
        """How many more spikes `one` rolled than `other`."""
        return self.rolls[one].spikes - self.rolls[other].spikes

    def exchanges_of(self, number: int) -> dict[int, Exchange]:
        """This fighter's exchange with each opponent of the round."""
        theirs = (e for e in self.exchanges if number in (e.party, e.foe))
        return {e.foe if e.party == number else e.party: e for e in theirs}

    def guards(self, ward: int) -> dict[int, int]:
        """Who guarded this fighter, and with how many defence dice."""
        return guards_of(self.after.fighters, self.orders, ward)

    def defence(self, number: int) -> int:
        """Every defence die that counted for this fighter."""
        return counted(
            self.after.rules, self.after.round - 1, defence_of(self.after.fighters, self.orders, number)
        )

    @property
    def fallen(self) -> dict[int, FallCause]:
        """Who was put out in this round, and by what. Wounds count only if no one strike was enough."""
        return {n: self._cause(n) for n in self.orders if self.after.fighters[n].status == "out"}

    @property
    def deeds(self) -> dict[int, Deed]:
        """Whose round the game master must judge: the busy, checks, and own manoeuvres however they went."""
        deeds = {n: Deed(order.busy, self._stunt(n), self.checks.get(n)) for n, order in self.orders.items()}
        return {n: deed for n, deed in deeds.items() if deed.busy or deed.stunt or deed.check}

    def _stunt(self, number: int) -> Stunt | None:
        order = self.orders[number]
        if not rule_of(order.manoeuvre).judged:
            return None
        made = next((s for s in self.strikes if s.striker == number and not s.swept), None)
        target = made.target if made else self._meant(number)
        margin, staked = self.lead(number, target), order.manoeuvre_dice
        shot = made.shot if made else target not in self.exchanges_of(number)
        if not order.strikes or margin <= 0 or shot:
            lost: DeedFailure = "no_strike" if not order.strikes else "shot" if shot else "not_beaten"
            return Stunt(target, margin, staked, 0, lost)
        through = max(0, staked - self.defence(target))
        failure: DeedFailure | None = "too_far" if not made else None if made.blow.works else "too_few_dice"
        return Stunt(target, margin, staked, through, failure)

    def _meant(self, number: int) -> int:
        """The named target, or else the opponent against whom the roll went best."""
        named = self.orders[number].target
        return max(self.exchanges_of(number), key=lambda n: self.lead(number, n)) if named is None else named

    def _cause(self, fallen: int) -> FallCause:
        felling = [strike for strike in self.strikes if strike.target == fallen and strike.fells]
        if not felling:
            return "wounds"
        return "manoeuvre" if any(strike.blow.effect.fells for strike in felling) else "damage"
