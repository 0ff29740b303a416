"""The report of a whole round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from engine.battle import Battle
from engine.checks import Outcome
from engine.fighter import Condition
from engine.guards import counted, defence_of, guards_of
from engine.manoeuvres import rule_of
from engine.orders import Order
from engine.report.attempts import Deed, DeedFailure, Flight, Morale, Stunt, Switch
from engine.report.fighting import Exchange, Roll, ShotFailure, Strike

FallCause = Literal["damage", "manoeuvre", "wounds"]


@dataclass(frozen=True, slots=True)
class Report:
    """Everything that happened in one round.

    `after` is the battle before any new claiming, so a pair that a switch made has no distance yet.
    """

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
        return guards_of(self.after.fighters, self.orders, ward, self.after.rules)

    def defence(self, number: int) -> int:
        """Every defence die that counted for this fighter."""
        rules = self.after.rules
        return counted(
            rules, self.after.round - 1, defence_of(self.after.fighters, self.orders, number, rules)
        )

    def shield_dice(self, number: int) -> int:
        """The free defence dice that this fighter's shield gave."""
        return self.after.rules.shield_dice(self.after.fighters[number], self.orders[number].defence)

    def cancelled(self, strike: Strike) -> int:
        """How many of a strike's manoeuvre dice the target's defence cancelled."""
        if strike.blow.manoeuvre is None or strike.failure in ("not_beaten", "shot"):
            return 0
        return self.orders[strike.striker].manoeuvre_dice - strike.blow.through

    def took_effect(self, strike: Strike) -> bool:
        """Whether a strike's trick changed anything: it put its target out, or hampers one who is not."""
        effect = strike.blow.effect
        if effect.fells:
            return strike.fells
        return effect.is_trick and self.after.fighters[strike.target].status != "out"

    def felling(self, number: int) -> list[Strike]:
        """The strikes that put this fighter out: any that did so alone, or else all that wounded."""
        if self.after.fighters[number].status != "out":
            return []
        taken = [strike for strike in self.strikes if strike.target == number]
        return [strike for strike in taken if strike.fells] or [strike for strike in taken if strike.wounds]

    @property
    def fallen(self) -> dict[int, FallCause]:
        """Who was put out in this round, and why. The cause is `wounds` if no one strike was enough."""
        return {n: self._cause(n) for n in self.orders if self.after.fighters[n].status == "out"}

    @property
    def deeds(self) -> dict[int, Deed]:
        """What the game master must judge, by fighter: being busy, a check, or a `custom` manoeuvre."""
        deeds = {n: Deed(order.busy, self._stunt(n), self.checks.get(n)) for n, order in self.orders.items()}
        return {n: deed for n, deed in deeds.items() if deed.busy or deed.stunt or deed.check}

    def _stunt(self, number: int) -> Stunt | None:
        order = self.orders[number]
        if not rule_of(order.manoeuvre).judged:
            return None
        made = next((s for s in self.strikes if s.striker == number and not s.swept), None)
        target = made.target if made else self._intended_target(number)
        margin, staked = self.lead(number, target), order.manoeuvre_dice
        shot = made.shot if made else target not in self.exchanges_of(number)
        if not order.strikes or margin <= 0 or shot:
            lost: DeedFailure = "no_strike" if not order.strikes else "shot" if shot else "not_beaten"
            return Stunt(target, margin, staked, 0, lost)
        through = max(0, staked - self.defence(target))
        failure: DeedFailure | None = "too_far" if not made else None if made.blow.works else "too_few_dice"
        return Stunt(target, margin, staked, through, failure)

    def _intended_target(self, number: int) -> int:
        """The named target, or else the opponent against whom the roll went best."""
        named = self.orders[number].target
        return max(self.exchanges_of(number), key=lambda n: self.lead(number, n)) if named is None else named

    def _cause(self, fallen: int) -> FallCause:
        felling = [strike for strike in self.strikes if strike.target == fallen and strike.fells]
        if not felling:
            return "wounds"
        return "manoeuvre" if any(strike.blow.effect.fells for strike in felling) else "damage"
