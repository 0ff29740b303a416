"""What one fighter brings to one round against one opponent, and what their strikes are worth."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine import movement, strike
from engine.fighter import OUT_AT_WOUNDS, Condition, Fighter
from engine.orders import Manoeuvre, Order, may_move, round_pool, weapon_in_use
from engine.rules import Rules

# How much of putting a fighter out one more wound does, by the wounds that they have.
_WOUND_WORTH = (0.3, 0.45)

Lasting = Condition | Literal["held"] | None
_LASTING: dict[Manoeuvre | None, Lasting] = {"trip": "prone", "disarm": "disarmed", "grapple": "held"}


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
        self.cramped_below = 0 if rules.round == "reach" else self.weapon.optimal[0]
        self.moves = may_move(rules, fighter)
        self.steps = "prone" not in fighter.conditions
        self._margin_counts = margin_counts(rules)
        self._effects: dict[tuple[object, ...], Effect] = {}

    def dice(self, distance: int, aside: int = 0) -> int:
        """The regular dice, at the distance that movement has left."""
        return max(0, self.pool - aside - (distance < self.cramped_below))

    def stepped(self, distance: int, wish: int, margin: int) -> int:
        if distance == wish or not self.steps:
            return distance
        return movement.stepped(self.rules, distance, wish, margin)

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
        close = manoeuvre == "grapple" and distance <= strike.GRAPPLE_DISTANCE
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
        harm = _harm(blow.damage_dice, self.target.wounds)
        if not blow.works:
            return Effect(harm, "staggered" if blow.staggers else None)
        return Effect(1.0 if blow.manoeuvre == "knock" else harm, _LASTING.get(blow.manoeuvre))


def margin_counts(rules: Rules) -> bool:
    """Whether the margin bears on a strike, and not only on the step."""
    return rules.margin_damage or rules.defence == "hit"


@lru_cache(maxsize=128)
def _order(manoeuvre: Manoeuvre | None, stake: int) -> Order:
    return Order(manoeuvre=manoeuvre, manoeuvre_dice=stake)


@lru_cache(maxsize=256)
def _harm(damage_dice: int, wounds: int) -> float:
    """The chance of putting the target out, with a wound counted as part of that."""

    def at_least(face: int) -> float:
        below, rolled = (face - 1) / 6, strike.dice_to_roll(damage_dice)
        return 1 - below**rolled if damage_dice > 0 else (1 - below) ** rolled

    out, hurt = at_least(strike.OUT_ON), at_least(strike.WOUND_ON)
    return out + (hurt - out) * (1.0 if wounds >= OUT_AT_WOUNDS - 1 else _WOUND_WORTH[wounds])
