"""The words and signs of a typed check. Every language's are understood everywhere."""

import re
from typing import Literal

from bot.i18n.synonyms import Synonyms
from bot.parsing import names

Clause = Literal["vs", "against", "aside"]

CLAUSES: dict[Clause, Synonyms] = {
    "vs": Synonyms("check: vs", "vs, v, versus, difficulty, diff"),
    "against": Synonyms("check: against", "against, opposed, opposed by"),
    "aside": Synonyms("check: aside", "aside, set aside"),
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

_DICE = names.any_of(Synonyms("check: dice, as in 5 dice", "dice, die"))
_D = names.any_of(Synonyms("check: the d in 5d6", "d"))
_PLUS_WORD = names.any_of(Synonyms("check: plus", "plus"))
_MINUS_WORD = names.any_of(Synonyms("check: minus", "minus"))
_FOR = names.any_of(Synonyms("check: for, as in aside 2 for speed", "for, to get"))
_UNFINISHED = names.any_of(Synonyms("vs that cannot end a label", "vs, versus"))

PLUS = "+＋"
MINUS = "-−–—‐‑‒－"
_LETTER = r"[^\W\d_]"
_SIGNS = re.escape(PLUS + MINUS)
_KEYWORD = rf"({names.any_of(KEYWORDS)})(?!{_LETTER}|['’-]{_LETTER})[.:= ]*"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


WORD = _pattern(rf"""[^\s\d{_SIGNS},.;:#!?()\[\]{{}}<>@*/\\=|&%^"“”]+""")
AMOUNT = _pattern(
    rf"(?:(?P<count>\d+)|(?={_D}\d))"
    rf"(?: ?{_DICE}(?!{_LETTER})"
    rf"| ?{_D}(?:(?P<sides>\d+|%|f\b)| (?P<six>6)(?!\d| ?{_D}\d)|(?!{_LETTER}|['’-]{_LETTER})))?"
)
SIGN = _pattern(rf" ?([{_SIGNS}]|(?:{_PLUS_WORD}|{_MINUS_WORD})\b) ?")
KEYWORD = _pattern(_KEYWORD)
MENTION = _pattern(r"<@!?([0-9]{1,19})>")
FOR = _pattern(f" {_FOR} ")
LOOSE_END = _pattern(rf"\b{_UNFINISHED}\W*$")
_ADDS = _pattern(f"[{PLUS}]|{_PLUS_WORD}")
PAUSE = _pattern(r"[ ,.;:?]*")
LATER_CLAUSE = _pattern(rf"(?<!{_LETTER}){_KEYWORD}(?=[{_SIGNS}]? ?{_D}?\d|<@)")
DICE_IN_WORDS = _pattern(rf"(?<!\w)\d*{_D}\d+\b|[{PLUS}] ?\d|(?<!\d)[{MINUS}]\d|(?<!\S)[{MINUS}*/x×<>=]+ ?\d")


def clause_of(keyword: str) -> Clause:
    """The clause that a match of `KEYWORD` begins."""
    # Matching without case lets in letters, such as the dotless ı, that no folding takes back.
    return next(clause for word, clause in KEYWORDS.items() if _pattern(re.escape(word)).fullmatch(keyword))


def sign_of(sign: str) -> int:
    """1 or −1, for a match of `SIGN`."""
    return 1 if _ADDS.fullmatch(sign) else -1


def is_trait_name(name: str) -> bool:
    """Words with spaces or hyphens between them, which cannot be mistaken for the rest of a check."""
    words = re.split("[ -]", name)
    return all(map(WORD.fullmatch, words)) and not KEYWORD.fullmatch(words[-1]) and not SIGN.match(words[0])
