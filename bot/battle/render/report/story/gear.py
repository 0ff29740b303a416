"""Weapons and armour as a story names them. Each is a whole phrase, since other languages inflect them."""

from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.gear import ARMOURS, WEAPONS, Armour, Weapon

_BLOWS = {
    "wrestling": (Phrase("a throw"), Phrase("a well-aimed throw")),
    "unarmed": (Phrase("a punch"), Phrase("a well-aimed punch")),
    "dagger": (Phrase("a dagger stab"), Phrase("a well-aimed dagger stab")),
    "mace": (Phrase("a mace blow"), Phrase("a well-aimed mace blow")),
    "shortsword": (Phrase("a shortsword cut"), Phrase("a well-aimed shortsword cut")),
    "handaxe": (Phrase("a handaxe chop"), Phrase("a well-aimed handaxe chop")),
    "longsword": (Phrase("a longsword cut"), Phrase("a well-aimed longsword cut")),
    "greatsword": (Phrase("a greatsword cut"), Phrase("a well-aimed greatsword cut")),
    "poleaxe": (Phrase("a poleaxe blow"), Phrase("a well-aimed poleaxe blow")),
    "spear": (Phrase("a spear thrust"), Phrase("a well-aimed spear thrust")),
    "pike": (Phrase("a pike thrust"), Phrase("a well-aimed pike thrust")),
    "club": (Phrase("a club blow"), Phrase("a well-aimed club blow")),
    "staff": (Phrase("a staff blow"), Phrase("a well-aimed staff blow")),
    "bite": (Phrase("a bite"), Phrase("a well-aimed bite")),
    "claws": (Phrase("a swipe of claws"), Phrase("a well-aimed swipe of claws")),
    "bow": (Phrase("a bowshot"), Phrase("a well-aimed bowshot")),
}
_ANY_BLOW = (Phrase("a blow of the {weapon}"), Phrase("a well-aimed blow of the {weapon}"))
_ANY_SHOT = (Phrase("a shot of the {weapon}"), Phrase("a well-aimed shot of the {weapon}"))
_WORN = {
    "leather": Phrase("the leather"),
    "studded": Phrase("the studded leather"),
    "mail": Phrase("the mail"),
    "plate": Phrase("the plate"),
}


def blow_with(t: Words, weapon: Weapon, *, aimed: bool) -> str:
    """Name a blow with this weapon, such as “a spear thrust”."""
    own = _BLOWS.get(weapon.name) if WEAPONS.get(weapon.name) == weapon else None
    return t((own or (_ANY_SHOT if weapon.ranged else _ANY_BLOW))[aimed], weapon=weapon)


def worn(t: Words, armour: Armour) -> str:
    """Name an armour as a story does, such as “the mail”."""
    own = _WORN.get(armour.name) if ARMOURS.get(armour.name) == armour else None
    return t(own) if own else t("the {armour}", armour=armour)
