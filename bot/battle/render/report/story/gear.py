"""Weapons and armour as a story names them. Each is a whole phrase, since other languages inflect them."""

from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

_BLOWS = {
    "wrestling": Phrase("a throw"),
    "unarmed": Phrase("a punch"),
    "dagger": Phrase("a dagger stab"),
    "mace": Phrase("a mace blow"),
    "shortsword": Phrase("a shortsword cut"),
    "handaxe": Phrase("a handaxe chop"),
    "longsword": Phrase("a longsword cut"),
    "greatsword": Phrase("a greatsword cut"),
    "poleaxe": Phrase("a poleaxe blow"),
    "spear": Phrase("a spear thrust"),
    "pike": Phrase("a pike thrust"),
    "club": Phrase("a club blow"),
    "staff": Phrase("a staff blow"),
    "bite": Phrase("a bite"),
    "claws": Phrase("a swipe of claws"),
    "bow": Phrase("a bowshot"),
}
_ANY_BLOW = Phrase("a blow of the {weapon}")
_ANY_SHOT = Phrase("a shot of the {weapon}")
_WORN = {
    "leather": Phrase("the leather"),
    "studded": Phrase("the studded leather"),
    "mail": Phrase("the mail"),
    "plate": Phrase("the plate"),
}


def blow_with(t: Words, weapon: Weapon) -> str:
    """Name a blow with this weapon, such as “a spear thrust”."""
    own = _BLOWS.get(weapon.name) if WEAPONS.get(weapon.name) == weapon else None
    return t(own or (_ANY_SHOT if weapon.ranged else _ANY_BLOW), weapon=weapon)


def worn(t: Words, armour: Armour) -> str:
    """Name an armour as a story does, such as “the mail”."""
    own = _WORN.get(armour.name) if ARMOURS.get(armour.name) == armour else None
    return t(own) if own else t("the {armour}", armour=armour)
