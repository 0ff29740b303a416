"""Characters to pick up and play. The first six fight in the forum's example."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.characters.state.sheet import Sheet, Trait
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine.gear import ARMOURS, WEAPONS

_STRONG, _AGILE, _CLEVER = Phrase("strong"), Phrase("agile"), Phrase("clever")
_FIGHTING = Phrase("fighting")

Rated = tuple[Phrase, int]


@dataclass(frozen=True)
class ReadyMadeCharacter:
    """The melee pool is the first attribute, fighting and its specialisation. `craft` is one more skill."""

    name: Phrase
    attributes: Mapping[Phrase, int]
    fighting: int
    style: Rated
    craft: tuple[Rated, Rated]
    weapon: str
    armour: str = "none"
    shield: bool = False

    def sheet(self, t: Words) -> Sheet:
        """In the player's language, since they will be typing these traits."""
        t = t.plain
        attributes = [Trait(t(name), "attribute", dice) for name, dice in self.attributes.items()]
        fighting, craft = _skill(t, (_FIGHTING, self.fighting), self.style), _skill(t, *self.craft)
        return Sheet(
            t(self.name),
            (*attributes, *fighting, *craft),
            melee=tuple(trait.name for trait in (attributes[0], *fighting)),
            weapon=WEAPONS[self.weapon],
            armour=ARMOURS[self.armour],
            shield=self.shield,
        )


def _skill(t: Words, skill: Rated, specialisation: Rated) -> tuple[Trait, Trait]:
    name, own = t(skill[0]), t(specialisation[0])
    return Trait(name, "skill", skill[1]), Trait(own, "specialisation", specialisation[1], name)


READY_MADE_CHARACTERS = {
    "Warrior": ReadyMadeCharacter(
        Phrase("Warrior"),
        {_STRONG: 2, _AGILE: 1, _CLEVER: 1},
        fighting=2,
        style=(Phrase("swords"), 2),
        craft=((Phrase("athletics"), 2), (Phrase("climbing"), 1)),
        weapon="greatsword",
        armour="mail",
    ),
    "Hunter": ReadyMadeCharacter(
        Phrase("Hunter"),
        {_AGILE: 2, _STRONG: 1, _CLEVER: 1},
        fighting=2,
        style=(Phrase("spears"), 1),
        craft=((Phrase("woodcraft"), 2), (Phrase("tracking"), 2)),
        weapon="spear",
        armour="leather",
    ),
    "Priest": ReadyMadeCharacter(
        Phrase("Priest"),
        {_STRONG: 1, _AGILE: 1, _CLEVER: 2},
        fighting=2,
        style=(Phrase("maces"), 1),
        craft=((Phrase("lore"), 3), (Phrase("healing"), 2)),
        weapon="mace",
        shield=True,
    ),
    "Thief": ReadyMadeCharacter(
        Phrase("Thief"),
        {_AGILE: 2, _STRONG: 1, _CLEVER: 1},
        fighting=1,
        style=(Phrase("daggers"), 1),
        craft=((Phrase("thievery"), 2), (Phrase("lockpicking"), 3)),
        weapon="dagger",
        armour="studded",
    ),
    "Knight": ReadyMadeCharacter(
        Phrase("Knight"),
        {_STRONG: 2, _AGILE: 1, _CLEVER: 1},
        fighting=3,
        style=(Phrase("polearms"), 2),
        craft=((Phrase("riding"), 2), (Phrase("jousting"), 1)),
        weapon="poleaxe",
        armour="plate",
    ),
    "Squire": ReadyMadeCharacter(
        Phrase("Squire"),
        {_STRONG: 1, _AGILE: 1, _CLEVER: 1},
        fighting=2,
        style=(Phrase("spears"), 2),
        craft=((Phrase("riding"), 2), (Phrase("horse care"), 2)),
        weapon="spear",
        armour="mail",
    ),
    "Guard": ReadyMadeCharacter(
        Phrase("Guard"),
        {_STRONG: 1, _AGILE: 1, _CLEVER: 1},
        fighting=2,
        style=(Phrase("swords"), 2),
        craft=((Phrase("vigilance"), 2), (Phrase("searching"), 2)),
        weapon="longsword",
        armour="leather",
        shield=True,
    ),
}
