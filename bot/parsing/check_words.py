"""The words and signs of a typed check. Every language's are understood everywhere."""

import re
from collections.abc import Iterable
from typing import Literal

from bot.i18n.synonyms import Synonyms
from bot.parsing import names

Clause = Literal["vs", "against", "aside"]

CLAUSES: dict[Clause, Synonyms] = {
    "vs": Synonyms("check: vs", "vs, v, versus, difficulty, diff"),
    "against": Synonyms("check: against", "against, opposed, opposed by"),
    "aside": Synonyms("check: aside", "aside, set aside, set-aside"),
}
KEYWORDS = {
    spelling: clause
    for clause, words in CLAUSES.items()
    for word in words
    for spelling in (word, names.folded(word))
}

# A sheet need list only the attributes that are not normal, so these count even when typed alone.
_ATTRIBUTES = (
    Synonyms(
        "attribute as an adjective",
        "strong, agile, quick, nimble, tough, clever, smart, wise, alert, brave, charming",
    ),
    Synonyms(
        "attribute as a noun",
        "strength, agility, dexterity, constitution, intelligence, wisdom, perception, willpower, charisma",
    ),
)
COMMON_ATTRIBUTES = frozenset(names.folded(word) for words in _ATTRIBUTES for word in words)

# Words for one attribute, so that `agility` finds the `agile` on a sheet.
_FAMILIES = (
    Synonyms("same attribute: strong", "strong, strength, str"),
    Synonyms("same attribute: agile", "agile, agility, nimble, dexterity, dex"),
    Synonyms("same attribute: clever", "clever, cleverness, smart, intelligence, int"),
    Synonyms("same attribute: wise", "wise, wisdom, wis"),
    Synonyms("same attribute: tough", "tough, toughness, constitution"),
    Synonyms("same attribute: charming", "charming, charm, charisma, cha"),
    Synonyms("same attribute: quick", "quick, quickness"),
    Synonyms("same attribute: brave", "brave, bravery, courage"),
)
SAME_ATTRIBUTE = {
    word: family for each in _FAMILIES for family in [{*map(names.folded, each)}] for word in family
}

_NUMBERS = (
    Synonyms("number: 0", "zero"),
    Synonyms("number: 1", "one"),
    Synonyms("number: 2", "two"),
    Synonyms("number: 3", "three"),
    Synonyms("number: 4", "four"),
    Synonyms("number: 5", "five"),
    Synonyms("number: 6", "six"),
    Synonyms("number: 7", "seven"),
    Synonyms("number: 8", "eight"),
    Synonyms("number: 9", "nine"),
    Synonyms("number: 10", "ten"),
    Synonyms("number: 11", "eleven"),
    Synonyms("number: 12", "twelve"),
)
_NUMBER_OF = {names.folded(word): number for number, words in enumerate(_NUMBERS) for word in words}


def either(*lists: Iterable[str]) -> str:
    """Make a regular expression for any of these words, with their accents or without."""
    return names.any_of(
        sorted({each for words in lists for word in words for each in (word, names.folded(word))})
    )


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern that ignores letter case, as everything in a check does."""
    return re.compile(source, re.IGNORECASE)


PLUS = "+＋"
MINUS = "-−–—‐‑‒－"

# The patterns below, and those of the parsers of checks, are put together from these pieces.
LETTER = r"[^\W\d_]"
BEGINS = rf"(?<!{LETTER})(?<!{LETTER}['’-])"
ENDS = rf"(?!{LETTER}|['’-]{LETTER})"
SIGNS = re.escape(PLUS + MINUS)
DICE = either(Synonyms("check: dice, as in 5 dice", "dice, die"))
D = either(Synonyms("check: the d in 5d6", "d"))
PLUS_WORD = either(Synonyms("check: plus", "plus"))
MINUS_WORD = either(Synonyms("check: minus", "minus"))
FOR_WORD = either(Synonyms("check: for, as in aside 2 for speed", "for, to get"))
AND_WORD = either(Synonyms("check: and", "and"))
WITH_WORD = either(Synonyms("check: with", "with, using"))
ARTICLE = either(Synonyms("article that is also the number 1", "a, an"))
SPELT = rf"{either(*_NUMBERS)}{ENDS}"
_KEYWORD = rf"({names.any_of(KEYWORDS)}){ENDS}[.:= ]*"

WORD = pattern(rf"""[^\s\d{SIGNS},.;:#!?()\[\]{{}}<>@*/\\=|&%^"“”]+""")
# After a space, `t5` is the face that other rollers count, and not a Swedish die.
AMOUNT = pattern(
    rf"(?:(?P<count>\d+)|(?={D}\d))"
    rf"(?: ?{DICE}(?!{LETTER})"
    rf"|(?: (?=d|{D}6?(?!\d)))?{D}(?:(?P<sides>\d+|%|f\b)| (?P<six>6)(?!\d| ?{D}\d)|{ENDS}))?"
)
SPELT_AMOUNT = pattern(rf"({SPELT})( (?:{DICE}|{D}6){ENDS})?")
SIGN = pattern(rf" ?([{SIGNS}]|(?:{PLUS_WORD}|{MINUS_WORD})\b) ?")
KEYWORD = pattern(_KEYWORD)
MENTION = pattern(r"<@!?([0-9]{1,19})>")
ROLE = pattern(r"<@&([0-9]{1,19})>")
PAUSE = pattern(r"[ ,.;:?]*")
_ADDS = pattern(f"[{PLUS}]|{PLUS_WORD}")


def clause_of(keyword: str) -> Clause:
    """Tell which clause a match of `KEYWORD` begins."""
    # A lookup would miss letters, such as the dotless ı, that match without case but do not fold.
    return next(clause for word, clause in KEYWORDS.items() if pattern(re.escape(word)).fullmatch(keyword))


def sign_of(sign: str) -> int:
    """Turn a match of `SIGN` into 1 or −1."""
    return 1 if _ADDS.fullmatch(sign) else -1


def number_of(spelt: str) -> int:
    """Turn a number word, as matched by `SPELT`, into its number."""
    return next(
        n for word, n in _NUMBER_OF.items() if pattern(re.escape(word)).fullmatch(names.folded(spelt))
    )


def is_trait_name(name: str) -> bool:
    """Tell whether a name is only words that cannot be mistaken for the rest of a check."""
    words = re.split("[ -]", name)
    return all(map(WORD.fullmatch, words)) and not KEYWORD.fullmatch(words[-1]) and not SIGN.match(words[0])
