"""Defence, manoeuvre and damage for one strike."""

from engine.dice import Faces
from engine.exchange import HELD_ARMOUR_LOSS as HELD_ARMOUR_LOSS
from engine.exchange import Melee, armour_lost
from engine.fighter import Fighter
from engine.manoeuvres import MANOEUVRES, rule_of
from engine.orders import Order, weapon_in_use
from engine.report import Blow, DamageSource, Exchange, Harm
from engine.rules import Rules

GRAPPLE_DISTANCE = MANOEUVRES["grapple"].range  # For other programs. The engine reads the record.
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
    weapon, manoeuvre = weapon_in_use(striker, order), rule_of(order.manoeuvre)
    defence += target.shield
    staked = order.manoeuvre_dice if margin else 0
    through, left_over = max(0, staked - defence), max(0, defence - staked)
    covered = order.manoeuvre is not None and through >= manoeuvre.cost
    sources: dict[DamageSource, int] = {
        "weapon": weapon.damage,
        "aim": through if manoeuvre.adds_damage else 0,
        "margin": max(0, margin - 1) if rules.margin_damage else 0,
        "armour": -target.armour.value,
        "held": armour_lost(target.armour) if held else 0,
        "defence": -left_over if rules.defence_softens else 0,
        "distance": 0 if weapon.is_optimal(distance) else -1,
    }
    return Blow(
        manoeuvre=order.manoeuvre,
        through=through,
        works=covered and distance <= manoeuvre.range,
        staggers=rules.partial_staggers and through > 0 and not covered,
        parried=rules.defence_parries and left_over >= max(1, margin),
        sources={source: dice for source, dice in sources.items() if dice or source == "weapon"},
    )


def blow_in(melee: Melee, striker: int, target: int, exchange: Exchange, *, held: bool) -> Blow:
    """The blow that follows an exchange. `held` is whether anybody still holds the target."""
    return blow(
        melee.battle.rules,
        melee.battle.fighters[striker],
        melee.orders[striker],
        melee.battle.fighters[target],
        defence=melee.orders[target].defence,
        distance=exchange.stepped,
        margin=exchange.margin if exchange.winner == striker else 0,
        held=held,
    )


def keeps_lowest(damage_dice: int) -> bool:
    """Whether so few damage dice are left that the lowest of those rolled counts."""
    return damage_dice <= 0


def dice_to_roll(damage_dice: int) -> int:
    """Below one damage die, more dice are rolled and the lowest counts."""
    return 2 - damage_dice if keeps_lowest(damage_dice) else damage_dice


def kept(faces: Faces, damage_dice: int, mercy: bool) -> int:
    """The damage die that counts."""
    if keeps_lowest(damage_dice):
        return min(faces)
    if mercy:
        return max((face for face in faces if face < OUT_ON), default=min(faces))
    return max(faces)


def harm(face: int) -> Harm:
    """What the damage die that counts does."""
    if face >= OUT_ON:
        return "out"
    return "wound" if face >= WOUND_ON else "nothing"
