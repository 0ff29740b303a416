"""The pool that a call gives on one person's sheet, and the traits that a GM can call for."""

import re
from dataclasses import dataclass

from bot.characters.parse.trait_names import trait_named, traits_in
from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import NORMAL_ATTRIBUTE, Sheet, Trait
from bot.characters.state.trait_names import TRAIT_NAMES
from bot.characters.store import party
from bot.checks.parse import check
from bot.checks.parse.vocabulary import MELEE
from bot.checks.state.calls import Call
from bot.checks.state.skills import skill_named
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.parsing.check_words import COMMON_ATTRIBUTES
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime

_LAST_TRAIT = re.compile(r"(.*\+ *)?(.*)")


@dataclass(frozen=True, slots=True)
class OwnPool:
    """One person's pool, as text for `/roll`. Unless it is `sure`, they are asked to confirm it."""

    text: str
    lacks: tuple[str, ...] = ()
    sure: bool = True

    def lacking_in(self, text: str) -> tuple[str, ...]:
        """List the called traits that a roll goes without, unless it has put others in their place."""
        as_called = self.sure and text.startswith(self.text) and not text.startswith(f"{self.text} + ")
        return self.lacks if as_called else ()


def own_pool(call: Call, sheet: Sheet | None) -> OwnPool:
    """Work out a person's pool. Without the skill they roll the attribute alone, or a normal one."""
    if not call.traits:
        return OwnPool(str(call.dice))
    if sheet is None:
        return OwnPool("", sure=False)
    known: list[str] = []
    lacks, sure = [], True
    for name in call.traits:
        if len(call.traits) == 1 and MELEE.fullmatch(name) and not sheet.trait("melee"):
            known.append("melee")
        elif trait := trait_named(name, sheet) or _by_usual_name(name, sheet):
            known.append(trait.name)
        elif names.folded(name) in COMMON_ATTRIBUTES and not (known and skill_named(name)):
            known.append(name)
        else:
            known += (guesses := _guesses(name, sheet))
            lacks.append(name)
            sure = sure and not guesses
    text = " + ".join(dict.fromkeys(known)) or str(NORMAL_ATTRIBUTE)
    try:
        check.parse(text, sheet)
    except Refused:
        sure = False
    return OwnPool(f"{text} {call.dice:+}" if call.dice else text, tuple(lacks), sure)


async def completions(runtime: Runtime, who: Person, place: Place, typed: str) -> list[str]:
    """List ways to finish a call with the party's traits, or the ready-made ones while there is no party."""
    members = await runtime.store.read(lambda db: party.members(db, place.guild or 0))
    sheets = [in_language(one.character.sheet, who.language) for one in members if one.character.active]
    traits = [trait.name for sheet in sheets for trait in sheet.traits]
    traits = [*dict.fromkeys(traits or map(words(who.language).plain, TRAIT_NAMES.values()))]
    typed = names.cleaned(typed[:100])
    match = _LAST_TRAIT.fullmatch(typed)
    assert match
    before, last = match[1] or "", match[2]
    used = {names.key(part) for part in typed.split("+")}
    unused = [name for name in traits if names.key(name) not in used]
    whole = len(names.containing(last, traits, str)) > len(names.containing(last, unused, str)) and last
    further = [f"{typed} + {name}" for name in unused] if whole else []
    # The typed text comes first, so that Enter keeps it.
    return [typed, *(before + name for name in names.containing(last, unused, str)), *further]


def _by_usual_name(name: str, sheet: Sheet) -> Trait | None:
    """Find the sheet's own name for a usual skill, or else the best of those that can stand in for it."""
    if (skill := skill_named(name)) is None:
        return None
    own = [(skill_named(trait.name), trait) for trait in sheet.traits]
    same = [trait for each, trait in own if each is skill]
    broader = [trait for each, trait in own if each in map(skill_named, skill.broader)]
    return max(same or broader, key=lambda trait: trait.dice, default=None)


def _guesses(name: str, sheet: Sheet) -> list[str]:
    """List the traits that may be meant. One usual skill is no typo for another, as hiding for riding."""
    others = [trait.name for trait in sheet.traits if not (skill_named(name) and skill_named(trait.name))]
    near = names.matches(name, others, str)[:1] or [*filter(None, [names.nearest(name, others)])]
    return [trait.name for trait, _, _ in traits_in(name, sheet)] or near
