"""Defence, manoeuvre and damage for one strike."""

from engine.dice import Faces
from engine.fighter import Fighter
from engine.orders import Order, cost, weapon_in_use
from engine.report import Blow, DamageSource, Harm
from engine.rules import Rules

GRAPPLE_DISTANCE = 1
HELD_ARMOUR_LOSS = 2
WOUND_ON = 3
OUT_ON = 5


def blow(
    rules: Rules,
    striker: Fighter,
    order: Order,
    target: Fighter,
    *,
    defence: int,
    distance: int,
    margin: int,
    held: bool,
) -> Blow:
    """`defence` is what the target set aside, and `margin` is 0 unless they were beaten."""
    weapon = weapon_in_use(striker, order)
    defence += target.shield
    staked = order.manoeuvre_dice if margin else 0
    through, left_over = max(0, staked - defence), max(0, defence - staked)
    covered = order.manoeuvre is not None and through >= cost(order.manoeuvre)
    sources: dict[DamageSource, int] = {
        "weapon": weapon.damage,
        "aim": through if order.manoeuvre == "aim" else 0,
        "margin": max(0, margin - 1) if rules.margin_damage else 0,
        "armour": -target.armour.value,
        "held": min(HELD_ARMOUR_LOSS, target.armour.value) if held else 0,
        "defence": -left_over if rules.defence == "damage" else 0,
        "distance": 0 if weapon.is_optimal(distance) else -1,
    }
    return Blow(
        manoeuvre=order.manoeuvre,
        through=through,
        works=covered and (order.manoeuvre != "grapple" or distance <= GRAPPLE_DISTANCE),
        staggers=rules.partial == "half" and through > 0 and not covered,
        parried=rules.defence == "hit" and left_over >= max(1, margin),
        sources={source: dice for source, dice in sources.items() if dice or source == "weapon"},
    )


def dice_to_roll(damage_dice: int) -> int:
    """Below one damage die, more dice are rolled and the lowest counts."""
    return damage_dice if damage_dice > 0 else 2 - damage_dice


def kept(faces: Faces, damage_dice: int, mercy: bool) -> int:
    if damage_dice <= 0:
        return min(faces)
    if mercy:
        return max((face for face in faces if face < OUT_ON), default=min(faces))
    return max(faces)


def harm(face: int) -> Harm:
    if face >= OUT_ON:
        return "out"
    return "wound" if face >= WOUND_ON else "nothing"
