"""What one fighter brings to one round against one opponent, and what their strikes are worth."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine import exchange, strike
from engine.fighter import Condition, Fighter
from engine.gear import FARTHEST
from engine.manoeuvres import Manoeuvre, rule_of
from engine.orders import Order, may_move, round_pool, weapon_in_use
from engine.rules import Rules

# A wound is worth a little less than its share of putting a fighter out, since one strike may yet do it all.
_WOUND_WORTH = 0.9

Lasting = Condition | Literal["held"] | None


class Effect(NamedTuple):
    """What a strike does on average: `harm` runs from 0 for nothing to 1 for putting the target out."""

    harm: float
    lasting: Lasting = None


NO_EFFECT = Effect(0.0)


class Stance:
    """`spent` dice have gone to drawing a weapon."""

    def __init__(self, rules: Rules, fighter: Fighter, target: Fighter, spent: int = 0) -> None:
        self.rules, self.fighter, self.target = rules, fighter, target
        self.weapon = weapon_in_use(fighter)
        self.wish = self.weapon.optimal[1]
        self.pool = round_pool(fighter) - spent
        self.cramped_below = exchange.cramped_below(rules, self.weapon)
        self.moves = may_move(rules, fighter)
        self.steps = exchange.may_step(fighter)
        self._dice = [exchange.dice_rolled(rules, self.weapon, self.pool, d) for d in range(FARTHEST + 1)]
        self._margin_counts = rules.margin_counts
        self._effects: dict[tuple[object, ...], Effect] = {}

    def dice(self, distance: int, aside: int = 0) -> int:
        """The regular dice, at the distance that movement has left."""
        dice = self._dice[distance] - aside
        return dice if dice > 0 else 0

    def stepped(self, distance: int, wish: int, margin: int, held: int | None = None) -> int:
        """The distance after this fighter has won the roll. `held` is whoever is then still held."""
        return exchange.stepped(self.rules, self.fighter, distance, held, wish, margin)

    def effect(
        self,
        distance: int,
        margin: int,
        manoeuvre: Manoeuvre | None = None,
        stake: int = 0,
        defence: int = 0,
        holding: bool = False,
    ) -> Effect:
        """What a strike from here does on average. `margin` is 0 unless the target was beaten."""
        if distance > self.weapon.reach:
            return NO_EFFECT
        margin = margin if self._margin_counts else min(margin, 1)
        close = manoeuvre and distance <= rule_of(manoeuvre).range
        key = (self.weapon.is_optimal(distance), close, margin, manoeuvre, stake, defence, holding)
        if key not in self._effects:
            self._effects[key] = self._effect(distance, margin, _order(manoeuvre, stake), defence, holding)
        return self._effects[key]

    def _effect(self, distance: int, margin: int, order: Order, defence: int, holding: bool) -> Effect:
        blow = strike.blow(
            self.rules,
            self.fighter,
            order,
            self.target,
            defence=defence,
            distance=distance,
            margin=margin,
            held=holding,
        )
        if blow.parried:
            return NO_EFFECT
        harm = 1.0 if blow.effect.fells else _harm(blow.damage_dice, self.target.wounds_left)
        return Effect(harm, "held" if blow.effect.holds else blow.condition)


def margin_counts(rules: Rules) -> bool:
    """Whether the margin bears on a strike, and not only on the step."""
    return rules.margin_counts


@lru_cache(maxsize=128)
def _order(manoeuvre: Manoeuvre | None, stake: int) -> Order:
    return Order(manoeuvre=manoeuvre, manoeuvre_dice=stake)


@lru_cache(maxsize=256)
def _harm(damage_dice: int, wounds_left: int) -> float:
    """The chance of putting the target out, with a wound counted as part of that."""

    def at_least(face: int) -> float:
        below, rolled = (face - 1) / 6, strike.dice_to_roll(damage_dice)
        return (1 - below) ** rolled if strike.keeps_lowest(damage_dice) else 1 - below**rolled

    out, hurt = at_least(strike.OUT_ON), at_least(strike.WOUND_ON)
    return out + (hurt - out) * (_WOUND_WORTH / wounds_left if wounds_left > 1 else 1.0)
