"""Characters to pick up and play. The first six fight in the forum's example."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.characters.state.moves import ready_made_move
from bot.characters.state.sheet import Sheet, Trait
from bot.characters.state.trait_names import TRAIT_NAMES
from bot.i18n.catalogue import LANGUAGES, Language
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words, words
from engine.gear import ARMOURS, WEAPONS

Rated = tuple[str, int]


@dataclass(frozen=True)
class ReadyMadeCharacter:
    """The melee pool is the first attribute, fighting and its specialisation. `craft` is one more skill."""

    name: Phrase
    attributes: Mapping[str, int]
    fighting: int
    style: Rated
    craft: tuple[Rated, Rated]
    weapon: str
    armour: str = "none"
    shield: bool = False
    moves: tuple[str, ...] = ()

    def sheet(self, t: Words) -> Sheet:
        """Make the sheet in one language. `in_language` turns it into another."""
        t = t.plain
        attributes = [
            Trait(t(TRAIT_NAMES[name]), "attribute", dice) for name, dice in self.attributes.items()
        ]
        fighting, craft = _skill(t, ("fighting", self.fighting), self.style), _skill(t, *self.craft)
        return Sheet(
            t(self.name),
            (*attributes, *fighting, *craft),
            melee=tuple(trait.name for trait in (attributes[0], *fighting)),
            weapon=WEAPONS[self.weapon],
            armour=ARMOURS[self.armour],
            shield=self.shield,
            moves=tuple(ready_made_move(name, t.language) for name in self.moves),
        )


def _skill(t: Words, skill: Rated, specialisation: Rated) -> tuple[Trait, Trait]:
    name, own = t(TRAIT_NAMES[skill[0]]), t(TRAIT_NAMES[specialisation[0]])
    return Trait(name, "skill", skill[1]), Trait(own, "specialisation", specialisation[1], name)


READY_MADE_CHARACTERS = {
    "Warrior": ReadyMadeCharacter(
        Phrase("Warrior"),
        {"strong": 2, "agile": 1, "clever": 1},
        fighting=2,
        style=("swords", 2),
        craft=(("athletics", 2), ("climbing", 1)),
        weapon="greatsword",
        armour="mail",
    ),
    "Hunter": ReadyMadeCharacter(
        Phrase("Hunter"),
        {"agile": 2, "strong": 1, "clever": 1},
        fighting=2,
        style=("spears", 1),
        craft=(("woodcraft", 2), ("tracking", 2)),
        weapon="spear",
        armour="leather",
    ),
    "Priest": ReadyMadeCharacter(
        Phrase("Priest"),
        {"strong": 1, "agile": 1, "clever": 2},
        fighting=2,
        style=("maces", 1),
        craft=(("lore", 3), ("healing", 2)),
        weapon="mace",
        shield=True,
        moves=("Heal", "Smite"),
    ),
    "Thief": ReadyMadeCharacter(
        Phrase("Thief"),
        {"agile": 2, "strong": 1, "clever": 1},
        fighting=1,
        style=("daggers", 1),
        craft=(("thievery", 2), ("lockpicking", 3)),
        weapon="dagger",
        armour="studded",
        moves=("Backstab", "Pick lock"),
    ),
    "Knight": ReadyMadeCharacter(
        Phrase("Knight"),
        {"strong": 2, "agile": 1, "clever": 1},
        fighting=3,
        style=("polearms", 2),
        craft=(("riding", 2), ("jousting", 1)),
        weapon="poleaxe",
        armour="plate",
    ),
    "Squire": ReadyMadeCharacter(
        Phrase("Squire"),
        {"strong": 1, "agile": 1, "clever": 1},
        fighting=2,
        style=("spears", 2),
        craft=(("riding", 2), ("horse care", 2)),
        weapon="spear",
        armour="mail",
    ),
    "Guard": ReadyMadeCharacter(
        Phrase("Guard"),
        {"strong": 1, "agile": 1, "clever": 1},
        fighting=2,
        style=("swords", 2),
        craft=(("vigilance", 2), ("searching", 2)),
        weapon="longsword",
        armour="leather",
        shield=True,
    ),
}
_SHEETS = {
    (name, language): made.sheet(words(language))
    for name, made in READY_MADE_CHARACTERS.items()
    for language in LANGUAGES
}
_BY_TRAITS = {tuple(trait.name for trait in sheet.traits): which for which, sheet in _SHEETS.items()}


def in_language(sheet: Sheet, language: Language) -> Sheet:
    """Translate ready-made moves, and a ready-made character that still has its first traits."""
    sheet = replace(sheet, moves=tuple(move.in_language(language) for move in sheet.moves))
    found = _BY_TRAITS.get(tuple(trait.name for trait in sheet.traits))
    if found is None:
        return sheet
    old, new = _SHEETS[found], _SHEETS[found[0], words(language).language]
    other = {was.name: now.name for was, now in zip(old.traits, new.traits, strict=True)}
    return replace(
        sheet,
        name=new.name if sheet.name == old.name else sheet.name,
        traits=tuple(replace(t, name=other[t.name], skill=other.get(t.skill, "")) for t in sheet.traits),
        melee=tuple(other.get(name, name) for name in sheet.melee),
    )


def names_of(sheet: Sheet) -> list[str]:
    """List a sheet's own name, and a ready-made character's names in the other languages."""
    return list(dict.fromkeys([sheet.name, *(in_language(sheet, language).name for language in LANGUAGES)]))
