"""Telling words that describe a check from a mistyped part of it."""

import re
import string

from bot.characters.reading.pools import Reader, trait_ahead
from bot.characters.state.sheet import Sheet
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.check_words import AMOUNT, DICE_IN_WORDS, KEYWORDS, LOOSE_END, MINUS

_WORD_AND_NUMBER = re.compile(r"([^\W\d_]+)\W*\d+(.*)")
_NUMBER_FIRST = re.compile(r"[^\w<]*(\d|[½¼¾²³])")
_LONGEST_ABBREVIATION = 2


def require_no_second_number(reader: Reader, first: int) -> None:
    """`5 3`, with nothing between the numbers."""
    if match := reader.sees(AMOUNT):
        raise Refused(
            "That is unclear. Type {first} + {second} to add them, {first} vs {second} for a difficulty, "
            "or {first} against {second} for an opposed check.",
            first=first,
            second=match[0].strip(),
        )


def require_no_loose_trait(reader: Reader, sheet: Sheet | None) -> None:
    """`agile lockpicking` must not roll agile alone."""
    if trait := trait_ahead(reader, sheet):
        raise Refused("Put + before {trait} to add it to the pool, or # to make it a label.", trait=trait)


def plain_words(text: str) -> str:
    """Words that were not marked with #, refused if they may have been meant to change the dice."""
    text = text.lstrip(MINUS).strip(" ,;:")
    if _looks_like_dice(text) or not text.strip(string.punctuation + " "):
        raise Refused(
            "“{typed}” is unclear. A check looks like 5 + 1 vs 3, 5 against 3 or 6 aside 2 vs 3. "
            "If it is a label, put # before it.",
            typed=text,
        )
    return text


def _looks_like_dice(text: str) -> bool:
    if _NUMBER_FIRST.match(text) or DICE_IN_WORDS.search(text) or LOOSE_END.search(text):
        return True
    # `dc 3` and `agianst 3 arm wrestling` are slips, where `climb 2 walls` is not.
    if match := _WORD_AND_NUMBER.match(text):
        word, after = match.groups()
        slip = len(word) <= _LONGEST_ABBREVIATION or names.nearest(word, KEYWORDS, 0.65)
        return bool(slip) or not any(map(str.isalpha, after))
    return False
