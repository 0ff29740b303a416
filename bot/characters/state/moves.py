"""Saved rolls, and the ready-made characters' own, which have a name and dice in every language."""

from dataclasses import dataclass

from bot.i18n.catalogue import LANGUAGES, Language
from bot.i18n.phrase import Phrase
from bot.i18n.words import words

MOST_MOVES = 20
LONGEST_DICE = 150

READY_MADE_MOVES = {
    "Heal": (Phrase("Heal"), Phrase("clever + healing vs 2")),
    "Smite": (Phrase("Smite"), Phrase("clever + lore vs 2")),
    "Backstab": (Phrase("Backstab"), Phrase("agile + daggers vs 2")),
    "Pick lock": (Phrase("Pick lock"), Phrase("agile + lockpicking vs 2")),
}


@dataclass(frozen=True, slots=True)
class Move:
    """A saved roll. `dice` is kept as it is typed for /roll or /dice, so it follows the sheet's traits."""

    name: str
    dice: str

    def in_language(self, language: Language) -> "Move":
        """Translate a ready-made move that has not been changed. Other moves stay as they are."""
        return ready_made_move(_READY_MADE[self], language) if self in _READY_MADE else self


def ready_made_move(name: str, language: Language) -> Move:
    return Move(*map(words(language).plain, READY_MADE_MOVES[name]))


_READY_MADE = {ready_made_move(name, language): name for name in READY_MADE_MOVES for language in LANGUAGES}
