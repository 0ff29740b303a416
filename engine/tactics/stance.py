"""Estimating one fighter's round against one opponent: their dice, their step and the harm that they do."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from engine import exchange, strike
from engine._injury import Force, force_of
from engine.fighter import Condition, Fighter
from engine.gear import FARTHEST
from engine.manoeuvres import Manoeuvre
from engine.movement import LONG_STEP_MARGIN
from engine.orders import PLAIN, Order, may_move, round_pool, weapon_in_use
from engine.rules import Rules
from engine.tactics._memo import memoised
from engine.tactics.wounds import _expected_harm

_WIDE_MARGIN = 4
_AIMED_SHARE = 0.5  # Under `stakes`, about so many of the strikes whose plan is not known carry an aim die.

Lasting = Condition | Literal["held"] | None


class Effect(NamedTuple):
    """What a strike does on average: `harm` runs from 0 for nothing to 1 for putting the target out."""

    harm: float
    lasting: Lasting = None


NO_EFFECT = Effect(0.0)
Win = tuple[int, float, Lasting]
"""The distance after the winner's step, and the effect of their strike."""


class Stance:
    """One fighter's abilities against one target in one round.

    `spent` dice have gone to drawing a weapon, and a `lone` fighter has other opponents too.
    """

    def __init__(
        self,
        rules: Rules,
        fighter: Fighter,
        target: Fighter,
        spent: int = 0,
        round_number: int = 1,
        lone: bool = False,
    ) -> None:
        self.rules, self.fighter, self.target, self.round = rules, fighter, target, round_number
        self.weapon = weapon_in_use(fighter)
        self.wish = self.weapon.optimal[1]
        self.pool = round_pool(fighter) - spent
        self.cramped_below = exchange.cramped_below(rules, self.weapon)
        self.moves = may_move(rules, fighter)
        self.steps = exchange.may_step(fighter)
        self.widest = _WIDE_MARGIN if rules.margin_counts else LONG_STEP_MARGIN  # The widest margin weighed.
        self._dice = [exchange.dice_rolled(rules, self.weapon, self.pool, d) for d in range(FARTHEST + 1)]
        self._their_weapon, self._lone = weapon_in_use(target), lone
        self._aims = rules.stakes and not rules.rolls_first and self.pool > 1

    def dice(self, distance: int, aside: int = 0) -> int:
        """How many dice the fighter rolls, at the distance after movement and with so many set aside."""
        dice = self._dice[distance] - aside
        return dice if dice > 0 else 0

    def moving(self, distance: int, move: int, wish: int) -> int:
        """How many of these movement dice count."""
        return move and exchange.moving(self.rules, self.round, move, wish, distance)

    def closing(self, distance: int) -> int:
        """How many movement dice it takes to come within reach, always leaving one die to roll."""
        return max(0, min(distance - self.weapon.reach, self.pool - 1)) if self.moves else 0

    def stepped(self, distance: int, wish: int, margin: int, held: int | None = None) -> int:
        """The distance after this fighter has won the roll. `held` is whoever is then still held."""
        wish = exchange.step_wish(self.rules, self.round, self.weapon, wish, distance)
        return exchange.stepped(self.rules, self.fighter, distance, held, wish, margin)

    @memoised  # Searches, crowds and threats all ask for the same wins.
    def wins(
        self,
        distance: int,
        wish: int,
        manoeuvre: Manoeuvre | None = None,
        stake: int = 0,
        defence: int = 0,
        holding: bool = False,
    ) -> list[Win]:
        """The distance and the strike after winning the roll by 1, by 2 and so on, up to `widest`."""
        wins: list[Win] = []
        for margin in range(1, self.widest + 1):
            to = distance if holding else self.stepped(distance, wish, margin)
            wins.append((to, *self.effect(to, self._counted(margin), manoeuvre, stake, defence, holding)))
        return wins

    def _likely_wins(self, distance: int, wish: int, defence: int = 0, holding: bool = False) -> list[Win]:
        """The `wins` of a fighter whose plan is not known."""
        wins = self.wins(distance, wish, None, 0, defence, holding)
        if not self._aims:
            return wins
        return [(to, self.harm(to, lead, defence, holding), None) for lead, (to, _, _) in enumerate(wins, 1)]

    def harm(self, distance: int, lead: int, defence: int = 0, holding: bool = False) -> float:
        """The expected harm of a strike whose plan is not known, given the fighter's `lead` in spikes."""
        tied_with = None if lead else self._their_weapon
        if not exchange.may_strike(self.rules, self.weapon, distance, beaten=lead > 0, tied_with=tied_with):
            return 0.0
        margin = self._counted(lead)
        plain = self.effect(distance, margin, None, 0, defence, holding).harm
        if not (margin and self._aims):
            return plain
        return plain + _AIMED_SHARE * (self.effect(distance, margin, "aim", 1, defence, holding).harm - plain)

    @memoised  # Asking the engine for a blow is the search's greatest cost.
    def effect(
        self,
        distance: int,
        margin: int,
        manoeuvre: Manoeuvre | None = None,
        stake: int = 0,
        defence: int = 0,
        holding: bool = False,
        shot: bool = False,
    ) -> Effect:
        """What a strike from here does on average. `margin` is 0 unless the target was beaten.

        A `defence` of -1 is for a target who has given their shield's die away.
        """
        if distance > self.weapon.reach:
            return NO_EFFECT
        blow = strike.blow(
            self.rules,
            self.fighter,
            Order(manoeuvre=manoeuvre, manoeuvre_dice=stake) if manoeuvre else PLAIN,
            self.target,
            defence=defence,
            distance=distance,
            margin=margin,
            held=holding,
            round_number=self.round,
            shot=shot,
        )
        if blow.parried:
            return NO_EFFECT
        return Effect(self._harm(force_of(blow)), "held" if blow.effect.holds else blow.condition)

    def _counted(self, lead: int) -> int:
        """The margin of a strike. Where its size does not matter, all wins are given the same."""
        return max(0, lead if self.rules.margin_counts else min(lead, 1))

    @memoised  # Many blows have the same force.
    def _harm(self, force: Force) -> float:
        return _expected_harm(self.rules, force, self.target, None if self._lone else self.fighter)


@lru_cache(maxsize=1024)  # Every estimate starts from a stance.
def stance(rules: Rules, fighter: Fighter, target: Fighter, round_number: int, lone: bool = False) -> Stance:
    """Make a `Stance`, or reuse an equal one with the results that it has kept."""
    return Stance(rules, fighter, target, 0, round_number, lone)


def fresh(fighter: Fighter) -> Fighter:
    """The same fighter without any conditions."""
    return replace(fighter, conditions=()) if fighter.conditions else fighter


def stage(rules: Rules, round_number: int) -> int:
    """This round's number, or an earlier one from which the rules treat all rounds alike."""
    return min(round_number, rules._last_change)


def margin_counts(rules: Rules) -> bool:
    """Whether the margin bears on a strike, and not only on the step."""
    return rules.margin_counts
