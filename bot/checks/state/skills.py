"""The usual names of skills, so that a call finds a skill whatever a sheet calls it."""

from dataclasses import dataclass

from bot.checks.state.effects import Field
from bot.i18n.synonyms import Synonyms
from bot.parsing import values


@dataclass(frozen=True)
class Skill:
    """A skill by its `names`. The `broader` ones can stand in for it, and effects of its `field` suit it."""

    names: Synonyms
    broader: tuple[str, ...] = ()
    field: Field = "general"


_SKILLS = (
    Skill(
        Synonyms("skill: stealth", "stealth, sneak, sneaking, hide, hiding"),
        ("thievery", "woodcraft"),
        "theft",
    ),
    Skill(Synonyms("skill: thievery", "thievery, theft, steal, stealing, burglary"), (), "theft"),
    Skill(
        Synonyms("skill: lockpicking", "lockpicking, locks, pick lock, pick locks"), ("thievery",), "theft"
    ),
    Skill(
        Synonyms("skill: pickpocketing", "pickpocket, pickpocketing, sleight of hand"), ("thievery",), "theft"
    ),
    Skill(Synonyms("skill: athletics", "athletics, acrobatics")),
    Skill(Synonyms("skill: climbing", "climb, climbing"), ("athletics",)),
    Skill(Synonyms("skill: swimming", "swim, swimming"), ("athletics",)),
    Skill(Synonyms("skill: running", "run, running"), ("athletics",)),
    Skill(Synonyms("skill: jumping", "jump, jumping"), ("athletics",)),
    Skill(Synonyms("skill: woodcraft", "woodcraft, survival, bushcraft, nature")),
    Skill(Synonyms("skill: tracking", "track, tracking, hunt, hunting"), ("woodcraft",)),
    Skill(Synonyms("skill: vigilance", "vigilance, perception, awareness, notice, spot, listen")),
    Skill(Synonyms("skill: searching", "search, searching, investigate, investigation"), ("vigilance",)),
    Skill(Synonyms("skill: lore", "lore, knowledge"), (), "magic"),
    Skill(Synonyms("skill: history", "history"), ("lore",)),
    Skill(Synonyms("skill: religion", "religion, theology"), ("lore",)),
    Skill(Synonyms("skill: arcana", "arcana, occult"), ("magic", "lore"), "magic"),
    Skill(Synonyms("skill: magic", "magic, sorcery, spellcasting, spells, wizardry"), (), "magic"),
    Skill(Synonyms("skill: healing", "heal, healing, medicine, first aid"), (), "magic"),
    Skill(Synonyms("skill: riding", "ride, riding, horsemanship")),
    Skill(Synonyms("skill: fighting", "fight, fighting, combat")),
    Skill(Synonyms("skill: persuasion", "persuade, persuasion, diplomacy, rhetoric"), (), "social"),
    Skill(Synonyms("skill: haggling", "haggle, haggling, barter, bargaining"), ("persuasion",), "social"),
    Skill(Synonyms("skill: deception", "deceive, deception, bluff, lying"), (), "social"),
    Skill(Synonyms("skill: intimidation", "intimidate, intimidation"), (), "social"),
)
_BY_NAME = {values.squeezed(name): skill for skill in _SKILLS for name in skill.names}


def skill_named(name: str) -> Skill | None:
    return _BY_NAME.get(values.squeezed(name))
