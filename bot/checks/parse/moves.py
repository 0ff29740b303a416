"""Find a sheet's moves in typed text."""

import re

from bot.characters.parse.trait_names import TYPO_LIKENESS, near_trait_here, trait_here, word_prefixes
from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet
from bot.i18n.phrase import Phrase
from bot.parsing import names
from bot.parsing.reader import Reader, Unclear

_WORD_END = re.compile(r"(?<=\S)(?!\w)")
_DICE_NEXT = re.compile(r"[ :,]+\d")


def take_move(reader: Reader, sheet: Sheet | None) -> Move | None:
    """Move past the longest name of a move at the cursor, unless a trait's name there is as long."""
    if sheet is None or not sheet.moves:
        return None
    trait = trait_here(reader, sheet)
    without_accents = {names.folded(name): move for name, move in sheet.move_names.items()}
    for end in range(
        min(len(reader.text), reader.at + names.LONGEST_NAME), (trait[1] if trait else reader.at), -1
    ):
        name = reader.text[reader.at : end]
        if _WORD_END.match(reader.text, end) and names.folded(name) in without_accents:
            reader.at = end
            return sheet.move(name) or without_accents[names.folded(name)]
    return None


def near_move(reader: Reader, sheet: Sheet | None) -> Unclear | None:
    """Make the refusal for a misspelt or unfinished name of a move at the cursor, if it is one."""
    if sheet is None or near_trait_here(reader, sheet):
        return None
    for typed, end in reversed([*word_prefixes(reader)]):
        if _DICE_NEXT.match(reader.text, end):  # It is a label that comes first, as in `pick the lock 5`.
            return None
        begun = names.matches(typed, sheet.move_names, str)
        if near := next(iter(begun), None) or names.nearest(typed, sheet.move_names, TYPO_LIKENESS):
            facts = {"character": sheet.name, "typed": typed, "near": near}
            why = Phrase("{character} has no move “{typed}”. Did you mean {near}?", **facts)
            return Unclear(why, *(reader.swapped(reader.at, end, name) for name in begun or [near]))
    return None
