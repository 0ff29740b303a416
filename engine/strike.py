"""Defence, manoeuvre and damage for one strike."""

from dataclasses import replace

from engine.dice import Faces
from engine.exchange import HELD_ARMOUR_LOSS as HELD_ARMOUR_LOSS
from engine.exchange import Melee, armour_lost
from engine.fighter import Fighter
from engine.guards import counted, defence_of
from engine.manoeuvres import MANOEUVRES, rule_of
from engine.orders import Order, armed, weapon_in_use
from engine.report import Blow, DamageSource, Exchange, Harm
from engine.rules import Rules

GRAPPLE_DISTANCE = MANOEUVRES["grapple"].range  # For other programs. The engine reads the record.
WOUND_ON = 3
OUT_ON = 5
HEAVY_ARMOUR = 2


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
    round_number: int = 1,
    shot: bool = False,
    add_shield: bool = True,
) -> Blow:
    """Work out a strike up to its damage roll.

    `defence` is what the target set aside, and `margin` is 0 unless they were beaten.
    Where there are guards, give `guards.defence_of` as `defence`, without `add_shield`.
    """
    weapon, manoeuvre = weapon_in_use(striker, order), rule_of(order.manoeuvre)
    defence = counted(rules, round_number, defence + add_shield * rules.shield_dice(target, defence))
    staked = order.manoeuvre_dice if margin and (manoeuvre.adds_damage or not shot) else 0
    futile = manoeuvre.condition == "disarmed" and target.weapon.natural
    through, left_over = max(0, staked - defence), max(0, defence - staked)
    covered = order.manoeuvre is not None and through >= manoeuvre.cost
    pinned = armour_lost(target.armour) if held else 0
    pierced = rules.piercing and weapon.ranged and target.armour.value - pinned >= HEAVY_ARMOUR
    sources: dict[DamageSource, int] = {
        "weapon": weapon.damage,
        "aim": through if manoeuvre.adds_damage else 0,
        "margin": max(0, margin - 1) if rules.margin_damage else 0,
        "fatigue": rules.fatigue_dice(round_number),
        "armour": pierced - target.armour.value,
        "held": pinned,
        "defence": -left_over if rules.defence_softens else 0,
        "distance": 0 if weapon.is_optimal(distance) and not shot else -1,
    }
    return Blow(
        manoeuvre=order.manoeuvre,
        through=through,
        works=covered and distance <= manoeuvre.range and not futile,
        staggers=rules.partial_staggers and through > 0 and not covered,
        parried=rules.defence_parries and left_over >= max(1, margin),
        sources={source: dice for source, dice in sources.items() if dice or source == "weapon"},
        futile=futile,
    )


def blow_in(
    melee: Melee, striker: int, target: int, exchange: Exchange, *, held: bool, swept: bool = False
) -> Blow:
    """The blow that follows an exchange. `held` is whether anybody still holds the target.

    A target who is only `swept`, beside the one that was picked, gets no manoeuvre.
    """
    order = melee.orders[striker]
    order = replace(order, manoeuvre=None, manoeuvre_dice=0) if swept else order
    margin = exchange.margin if exchange.winner == striker else 0
    return _blow(melee, striker, order, target, exchange.stepped, margin, held=held, shot=False)


def shot_in(melee: Melee, striker: int, target: int, margin: int, *, held: bool) -> Blow:
    """The blow of a shot into another skirmish. `melee` must have the target's order too."""
    return _blow(melee, striker, melee.orders[striker], target, 0, margin, held=held, shot=True)


def _blow(
    melee: Melee,
    striker: int,
    order: Order,
    target: int,
    distance: int,
    margin: int,
    *,
    held: bool,
    shot: bool,
) -> Blow:
    battle = melee.battle
    return blow(
        battle.rules,
        battle.fighters[striker],
        order,
        armed(battle.fighters[target], melee.orders[target]),
        defence=defence_of(battle.fighters, melee.orders, target, battle.rules),
        distance=distance,
        margin=margin,
        held=held,
        round_number=battle.round,
        shot=shot,
        add_shield=False,
    )


def keeps_lowest(damage_dice: int) -> bool:
    """Whether so few damage dice are left that the lowest of those rolled counts."""
    return damage_dice <= 0


def dice_to_roll(damage_dice: int) -> int:
    """How many dice are rolled for damage. Below one damage die, it is two or more."""
    return 2 - damage_dice if keeps_lowest(damage_dice) else damage_dice


def kept(faces: Faces, damage_dice: int, mercy: bool) -> int:
    """Pick the die that counts from a damage roll."""
    if keeps_lowest(damage_dice):
        return min(faces)
    if mercy:
        return max((face for face in faces if face < OUT_ON), default=min(faces))
    return max(faces)


def harm(face: int) -> Harm:
    """The harm that a damage die shows, before toughness is applied."""
    if face >= OUT_ON:
        return "out"
    return "wound" if face >= WOUND_ON else "nothing"
