"""What a blow's damage dice can do: exactly, for a card, and as one rough figure, for the autopilot."""

from functools import lru_cache
from typing import NamedTuple

from engine import strike
from engine.exchange import Melee
from engine.fighter import Fighter
from engine.report import Blow
from engine.rules import Rules

# A wound is worth a little less than its share of putting a fighter out, since one strike may yet do it all.
_WOUND_WORTH = 0.9
# About how many hurts it takes to fell somebody whom toughness no longer saves.
_LAST_HURTS = 1.3


class Landing(NamedTuple):
    """A strike's ways not to be parried, to wound or put out, to put out, and to work its manoeuvre."""

    hits: int = 0
    hurts: int = 0
    fells: int = 0
    works: int = 0


def landing(rules: Rules, blow: Blow, target: Fighter, mercy: bool, dice: int) -> Landing:
    """Out of all the rolls of so many dice, which must be no fewer than the blow rolls."""
    if blow.parried:
        return Landing()
    sure, unused = 6**dice, 6 ** (dice - strike.dice_to_roll(blow.damage_dice))
    hurts, out = (sure if blow.effect.fells else ways * unused for ways in _damage(blow.damage_dice, mercy))
    fells = 0 if rules.withstands(target) else hurts if rules.wounds_left(target) <= 1 else out
    return Landing(sure, hurts, fells, sure * blow.works)


def most_damage_dice(melee: Melee, shown: int) -> int:
    """No strike in this melee rolls more. `shown` is the most spikes in any roll that is already made."""
    fighters = [melee.battle.fighters[number] for number in melee.orders]
    staked = sum(order.set_aside + (order.guard is not None) for order in melee.orders.values())
    strongest = max(w.damage for w in melee.weapons.values()) + max(
        0, *(w.balance for w in melee.weapons.values())
    )
    strongest += melee.battle.rules.fatigue_dice(melee.battle.round) + max(shown, *(f.pool for f in fighters))
    weakest = -max(f.armour.value for f in fighters) - staked - 2  # With a shield, and off the best distance.
    return max(strongest + staked, strike.dice_to_roll(weakest))


def harm(rules: Rules, target: Fighter, damage_dice: int | None) -> float:
    """The chance to put the target out, with a wound as part of that. No dice means a knock-out."""
    return _harm(damage_dice, rules.wounds_left(target), rules.toughness(target) - target.wounds)


@lru_cache(maxsize=256)
def _damage(damage_dice: int, mercy: bool) -> tuple[int, int]:
    """The rolls that give a wound or worse, and those that put out."""
    dice, nothing, out = strike.dice_to_roll(damage_dice), strike.WOUND_ON - 1, 7 - strike.OUT_ON
    if strike.keeps_lowest(damage_dice):
        return (6 - nothing) ** dice, out**dice
    if mercy:  # It keeps a wound if any die shows one, and puts out only if every die does.
        return 6**dice - (nothing + out) ** dice + out**dice, out**dice
    return 6**dice - nothing**dice, 6**dice - (6 - out) ** dice


@lru_cache(maxsize=512)
def _harm(damage_dice: int | None, wounds_left: int, withstood: int) -> float:
    hurt = out = 1.0
    if damage_dice is not None:
        hurt, out = (ways / 6 ** strike.dice_to_roll(damage_dice) for ways in _damage(damage_dice, False))
    if withstood > 0:
        return hurt / (withstood + _LAST_HURTS)
    return out + (hurt - out) * (_WOUND_WORTH / wounds_left if wounds_left > 1 else 1.0)
