"""Tough, sweep and fearless, as people type them in a list."""

import re
from typing import TypedDict

from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from engine.fighter import OUT_AT_WOUNDS, TOUGHEST

TOUGH = Synonyms("fighter trait: tough", "tough, toughness")
SWEEP = Synonyms("fighter trait: sweep", "sweep, sweeps, sweeping")
FEARLESS = Synonyms("fighter trait: fearless", "fearless")
HERO = Synonyms("fighter trait: hero", "hero")

_TOUGH = re.compile(rf"{names.any_of(map(names.folded, TOUGH))}[ :=]*+\(?(\d[^ )]*+)?\)?")


class FighterTraits(TypedDict, total=False):
    tough: int
    sweep: bool
    fearless: bool


def toughness(text: str | int) -> int:
    return values.whole_number(text, Phrase("Toughness"), 0, TOUGHEST)


def most_wounds(tough: int) -> int:
    """Give the most wounds that somebody this tough can stand with, whatever the house rules."""
    return OUT_AT_WOUNDS - 1 + tough


def parse_trait(text: str) -> FighterTraits:
    """Parse `tough 2`, `sweep` or `fearless` into the field that it sets. A bare `tough` is 1."""
    typed = names.folded(text)
    if match := _TOUGH.fullmatch(typed):
        return {"tough": toughness(match[1] or 1)}
    if typed in map(names.folded, SWEEP):
        return {"sweep": True}
    return {"fearless": True} if typed in map(names.folded, FEARLESS) else {}
