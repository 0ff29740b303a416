"""Find a sheet's moves in typed text."""

import re

from bot.characters.parse.trait_names import trait_here
from bot.characters.state.moves import Move
from bot.characters.state.sheet import Sheet
from bot.parsing import names
from bot.parsing.reader import Reader

_WORD_END = re.compile(r"(?<=\S)(?!\w)")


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
