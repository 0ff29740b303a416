"""The game's fixed words, keyed by the engine's names for them."""

from bot.i18n.phrase import Phrase
from engine.rulings import Effect

WEAPON_NAMES = {
    "wrestling": Phrase("wrestling"),
    "unarmed": Phrase("unarmed"),
    "dagger": Phrase("dagger"),
    "mace": Phrase("mace"),
    "shortsword": Phrase("shortsword"),
    "handaxe": Phrase("handaxe"),
    "longsword": Phrase("longsword"),
    "greatsword": Phrase("greatsword"),
    "poleaxe": Phrase("poleaxe"),
    "spear": Phrase("spear"),
    "pike": Phrase("pike"),
    "club": Phrase("club"),
    "staff": Phrase("staff"),
    "bite": Phrase("bite"),
    "claws": Phrase("claws"),
    "bow": Phrase("bow"),
}
ARMOUR_NAMES = {
    "none": Phrase("no armour"),
    "leather": Phrase("leather"),
    "studded": Phrase("studded"),
    "mail": Phrase("mail"),
    "plate": Phrase("plate"),
}
SIDE_NAMES = {"party": Phrase("the party"), "foes": Phrase("the foes")}
STATUS_NAMES = {
    "standing": Phrase("standing"),
    "out": Phrase("out"),
    "fled": Phrase("fled"),
    "yielded": Phrase("yielded"),
}
CONDITION_NAMES = {
    "disarmed": Phrase("disarmed"),
    "held": Phrase("held"),
    "prone": Phrase("prone"),
    "staggered": Phrase("staggered"),
}
MOVE_EFFECTS: dict[Effect, Phrase] = {
    "wound": Phrase("gives a wound"),
    "out": Phrase("puts its target out"),
    "prone": Phrase("knocks prone"),
    "heal": Phrase("heals a wound"),
}
TEMPER_NAMES = {
    "reckless": Phrase("reckless"),
    "wary": Phrase("wary"),
    "brutish": Phrase("brutish"),
    "cunning": Phrase("cunning"),
    "none": Phrase("no temper"),
}
TEMPER_HABITS = {
    "reckless": Phrase("mostly aims"),
    "wary": Phrase("mostly defends"),
    "brutish": Phrase("mostly sets nothing aside"),
    "cunning": Phrase("answers your habits"),
}
