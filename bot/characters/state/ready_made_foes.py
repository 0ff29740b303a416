"""Foes that every server has. The figures are ours."""

from dataclasses import replace

from bot.i18n.catalogue import SYNONYMS_PREFIX, Language, vocabulary
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms, split_list
from engine.fighter import Fighter, Temper
from engine.gear import ARMOURS, WEAPONS

EASY_FOE = "Bandit"


def _foe(temper: Temper, pool: int, weapon: str, armour: str = "none", *spare: str) -> Fighter:
    spares = tuple(WEAPONS[name] for name in spare)
    return Fighter(
        "", "foes", pool, WEAPONS[weapon], ARMOURS[armour], spare=spares, hero=False, temper=temper
    )


# The first word in a language's list is the foe's name there. A beast's hide counts as leather.
# A tough foe with a large pool and a short reach makes a classic fight drag, so none is all three.
_FOES = {
    "goblin": (Synonyms("foe: goblin", "Goblin"), _foe("reckless", 3, "shortsword")),
    "bandit": (Synonyms("foe: bandit", "Bandit"), _foe("brutish", 3, "handaxe", "leather")),
    "skeleton": (
        Synonyms("foe: skeleton", "Skeleton"),
        replace(_foe("wary", 3, "shortsword"), shield=True, fearless=True),
    ),
    "zombie": (
        Synonyms("foe: zombie", "Zombie"),
        replace(_foe("brutish", 2, "claws"), tough=1, fearless=True),
    ),
    "wolf": (Synonyms("foe: wolf", "Wolf"), _foe("cunning", 4, "bite")),
    "archer": (Synonyms("foe: archer", "Archer"), _foe("reckless", 4, "bow", "leather", "dagger")),
    "guard": (Synonyms("foe: guard", "Guard"), _foe("wary", 4, "spear", "mail")),
    "orc": (Synonyms("foe: orc", "Orc"), replace(_foe("reckless", 5, "handaxe", "leather"), shield=True)),
    "knight": (Synonyms("foe: knight", "Knight"), _foe("cunning", 7, "poleaxe", "plate")),
    "bear": (Synonyms("foe: bear", "Bear"), replace(_foe("brutish", 5, "claws", "leather"), tough=2)),
    "ogre": (
        Synonyms("foe: ogre", "Ogre"),
        replace(_foe("brutish", 5, "mace", "leather"), tough=2, sweep=True),
    ),
    "troll": (
        Synonyms("foe: troll", "Troll"),
        replace(_foe("reckless", 6, "poleaxe"), tough=3, sweep=True, fearless=True),
    ),
}
_DESCRIPTIONS = {
    "goblin": Phrase("Small, spiteful and all for the throat."),
    "bandit": Phrase("Swings hard and hopes for the best."),
    "skeleton": Phrase("Still keeps its shield up, as it was taught."),
    "zombie": Phrase("Shambles on, whatever you do to it."),
    "wolf": Phrase("Circles, and learns how you move."),
    "archer": Phrase("Stands in the open to get a better shot."),
    "guard": Phrase("Paid to hold the gate, not to die for it."),
    "orc": Phrase("Carries a shield, and forgets to use it."),
    "knight": Phrase("Never falls for the same trick twice."),
    "bear": Phrase("All weight and claws, and no plan."),
    "ogre": Phrase("Swats at everybody within reach."),
    "troll": Phrase("Fears nothing, and means every blow to kill."),
}


def description(foe: Fighter) -> Phrase | None:
    """Give the line about a ready-made foe. It also fits a saved one with the same name and temper."""
    alike = (key for key, (words, stock) in _FOES.items() if foe.name in words and foe.temper == stock.temper)
    return _DESCRIPTIONS.get(next(alike, ""))


def ready_made_foes(language: Language) -> list[tuple[Fighter, set[str]]]:
    """List the foes in this language, weakest first, each with its names in every language."""
    return [(replace(foe, name=_name(key, language)), set(words)) for key, (words, foe) in _FOES.items()]


def _name(key: str, language: Language) -> str:
    listed = vocabulary(language).get(f"{SYNONYMS_PREFIX}foe: {key}", "")
    return next(iter(split_list(listed)), key.capitalize())
