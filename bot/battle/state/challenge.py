"""A challenge to a duel. Its buttons carry all of it."""

from dataclasses import dataclass

from bot.i18n.catalogue import Language
from engine.rules import Style


@dataclass(frozen=True)
class Terms:
    """`ready_made` is the key of the character that the asker picked, in place of their own."""

    style: Style = "daring"
    ready_made: str | None = None


@dataclass(frozen=True)
class Challenge:
    challenger: int
    opponent: int
    language: Language  # The challenger's.
    terms: Terms
    pace: int | None
    lapses: int
