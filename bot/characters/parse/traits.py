"""The checks on a sheet's traits, melee pool, moves and notes that its form and its file share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.characters.parse.pools import parse_pool
from bot.characters.state.description import LARGEST_POOL
from bot.characters.state.moves import LONGEST_DICE, MOST_MOVES, Move
from bot.characters.state.sheet import HIGHEST, Sheet, Trait, TraitKind, total
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.parsing.check_words import PAUSE, is_trait_name
from bot.parsing.reader import Reader

MOST_TRAITS = 60
LONGEST_MELEE = 150
LONGEST_NOTES = 2000

_WHAT: dict[TraitKind, Phrase] = {
    "attribute": Phrase("The attribute {name}"),
    "skill": Phrase("The skill {name}"),
    "specialisation": Phrase("The specialisation {name}"),
}


def new_trait(others: Sequence[Trait], kind: TraitKind, name: str, dice: str | int, skill: str = "") -> Trait:
    """Make a trait, refusing a name that another has, so that a roll can never mean two things."""
    name = names.name(name)
    if not is_trait_name(name):
        raise Refused(
            "“{name}” cannot name a trait. Use words without digits or signs, and not vs, against or aside.",
            name=name,
        )
    if any(names.key(other.name) == names.key(name) for other in others):
        raise Refused("{name} is on the sheet twice. Each trait needs a name of its own.", name=name)
    if len(others) >= MOST_TRAITS:
        raise Refused("A sheet holds at most {most} traits.", most=MOST_TRAITS)
    what = Phrase(_WHAT[kind].message, name=name)
    return Trait(name, kind, values.whole_number(dice, what, 0, HIGHEST[kind]), skill)


def in_order(sheet: Sheet) -> Sheet:
    """Put attributes first, then each skill with its specialisations, so equal sheets compare equal."""
    traits = sheet.of_kind("attribute")
    for skill in sheet.of_kind("skill"):
        traits += [skill, *sheet.of_kind("specialisation", skill.name)]
    return replace(sheet, traits=tuple(traits))


def with_melee(sheet: Sheet, text: str) -> Sheet:
    """Set a sheet's melee pool from a sum as in /roll: a number, traits, or both."""
    reader = Reader(names.line(text, LONGEST_MELEE))
    parts = parse_pool(reader, sheet) if reader.text else ()
    reader.take(PAUSE)
    if not parts or not reader.done:
        raise Refused("The melee pool is a number, such as 5, or a sum of traits, such as strong + fighting.")
    values.whole_number(total(parts), Phrase("The melee pool"), 0, LARGEST_POOL)
    traits = tuple(part.name for part in parts if part.name)
    modifier = sum(part.dice for part in parts if part.kind == "modifier")
    return replace(sheet, melee=traits, melee_modifier=max(modifier, -LARGEST_POOL if traits else 0))


def melee_text(sheet: Sheet) -> str:
    """Write the melee pool in the form that `with_melee` accepts."""
    traits, modifier = " + ".join(sheet.melee), sheet.melee_modifier
    if traits and modifier:
        return f"{traits} {'+' if modifier > 0 else '-'} {abs(modifier)}"
    return traits or str(modifier)


def with_move(sheet: Sheet, name: str, dice: str) -> Sheet:
    """Add a move, or replace the one that has its name. The dice are not parsed here."""
    new, old = Move(names.name(name), names.line(dice, LONGEST_DICE)), sheet.move(name)
    if not new.dice:
        raise Refused("A move needs dice, such as clever + lore vs 2, or 2d6.")
    if old:
        return replace(sheet, moves=tuple(new if move == old else move for move in sheet.moves))
    if len(sheet.moves) >= MOST_MOVES:
        raise Refused("A sheet holds at most {most} moves. Delete one first.", most=MOST_MOVES)
    return replace(sheet, moves=(*sheet.moves, new))


def listed(traits: Iterable[Trait]) -> str:
    """Write traits as a list, such as `strong 2, agile 1`."""
    return ", ".join(f"{trait.name} {trait.dice}" for trait in traits)


def parse_notes(text: str) -> str:
    """Clean each line of a sheet's notes, and refuse them if they are too long."""
    notes = "\n".join(map(names.cleaned, text.splitlines())).strip()
    if len(notes) > LONGEST_NOTES:
        raise Refused("The notes are too long: the most is {most} characters.", most=LONGEST_NOTES)
    return notes
