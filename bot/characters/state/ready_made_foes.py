"""Foes that every server has. The figures are ours."""

from dataclasses import replace

from bot.i18n.catalogue import SYNONYMS_PREFIX, Language, vocabulary
from bot.i18n.synonyms import Synonyms, split_list
from engine.fighter import Fighter
from engine.gear import ARMOURS, WEAPONS

EASY_FOE = "Bandit"


def _foe(pool: int, weapon: str, armour: str = "none", *spare: str) -> Fighter:
    spares = tuple(WEAPONS[name] for name in spare)
    return Fighter("", "foes", pool, WEAPONS[weapon], ARMOURS[armour], spare=spares, hero=False)


# The first word in a language's list is the foe's name there. A beast's hide counts as leather.
# A tough foe with a large pool and a short reach makes a classic fight drag, so none is all three.
_FOES = {
    "goblin": (Synonyms("foe: goblin", "Goblin"), _foe(3, "shortsword")),
    "bandit": (Synonyms("foe: bandit", "Bandit"), _foe(3, "handaxe", "leather")),
    "skeleton": (
        Synonyms("foe: skeleton", "Skeleton"),
        replace(_foe(3, "shortsword"), shield=True, fearless=True),
    ),
    "zombie": (Synonyms("foe: zombie", "Zombie"), replace(_foe(2, "claws"), tough=1, fearless=True)),
    "wolf": (Synonyms("foe: wolf", "Wolf"), _foe(4, "bite")),
    "archer": (Synonyms("foe: archer", "Archer"), _foe(4, "bow", "leather", "dagger")),
    "guard": (Synonyms("foe: guard", "Guard"), _foe(4, "spear", "mail")),
    "orc": (Synonyms("foe: orc", "Orc"), replace(_foe(5, "handaxe", "leather"), shield=True)),
    "knight": (Synonyms("foe: knight", "Knight"), _foe(7, "poleaxe", "plate")),
    "bear": (Synonyms("foe: bear", "Bear"), replace(_foe(5, "claws", "leather"), tough=2)),
    "ogre": (Synonyms("foe: ogre", "Ogre"), replace(_foe(5, "mace", "leather"), tough=2, sweep=True)),
    "troll": (
        Synonyms("foe: troll", "Troll"),
        replace(_foe(6, "poleaxe"), tough=3, sweep=True, fearless=True),
    ),
}


def ready_made_foes(language: Language) -> list[tuple[Fighter, set[str]]]:
    """List the foes in this language, weakest first, each with its names in every language."""
    return [(replace(foe, name=_name(key, language)), set(words)) for key, (words, foe) in _FOES.items()]


def _name(key: str, language: Language) -> str:
    listed = vocabulary(language).get(f"{SYNONYMS_PREFIX}foe: {key}", "")
    return next(iter(split_list(listed)), key.capitalize())
