"""The words and signs of a typed check. Every language's are understood everywhere."""

import re
from typing import Literal

from bot.parsing import names

Clause = Literal["vs", "against", "aside"]

CLAUSES: dict[Clause, tuple[str, ...]] = {
    "vs": ("vs", "v", "versus", "difficulty", "diff", "mot", "svårighet", "svårighetsgrad", "sg"),
    "against": ("against", "opposed", "opposed by", "emot", "motstånd", "motståndare"),
    "aside": ("aside", "set aside", "undan", "lägg undan", "åt sidan", "avsätt", "avsatt", "avsatta"),
}
KEYWORDS = {
    spelling: clause
    for clause, words in CLAUSES.items()
    for word in words
    for spelling in (word, names.folded(word))
}

# A sheet need list only the attributes that are not normal, so these count even when typed alone.
COMMON_ATTRIBUTES = frozenset(
    names.folded(word)
    for words in (
        "strong agile quick nimble tough clever smart wise alert brave charming",
        "strength agility dexterity constitution intelligence wisdom perception willpower charisma",
        "stark smidig snabb tålig klok listig vaksam modig charmig",
        "styrka smidighet snabbhet fysik intelligens visdom vilja karisma",
    )
    for word in words.split()
)

PLUS = "+＋"
MINUS = "-−–—‐‑‒－"
_LETTER = r"[^\W\d_]"
_SIGNS = re.escape(PLUS + MINUS)
_KEYWORD = rf"({'|'.join(sorted(KEYWORDS, key=len, reverse=True))})(?!{_LETTER}|['’-]{_LETTER})[.:= ]*"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


WORD = _pattern(rf"""[^\s\d{_SIGNS},.;:#!?()\[\]{{}}<>@*/\\=|&%^"“”]+""")
AMOUNT = _pattern(
    r"(?:(?P<count>\d+)|(?=[dt]\d))"
    rf"(?: ?(?:dice|die|tärningar|tärning|tarningar)(?!{_LETTER})"
    rf"| ?[dt](?:(?P<sides>\d+|%|f\b)| (?P<six>6)(?!\d| ?[dt]\d)|(?!{_LETTER}|['’-]{_LETTER})))?"
)
SIGN = _pattern(rf" ?([{_SIGNS}]|(?:plus|minus)\b) ?")
KEYWORD = _pattern(_KEYWORD)
MENTION = _pattern(r"<@!?([0-9]{1,19})>")
FOR = _pattern(r" (?:for|för|to get) ")
PAUSE = _pattern(r"[ ,.;:?]*")
LATER_CLAUSE = _pattern(rf"(?<!{_LETTER}){_KEYWORD}(?=[{_SIGNS}]? ?[dt]?\d|<@)")
DICE_IN_WORDS = _pattern(rf"(?<!\w)\d*[dt]\d+\b|[{PLUS}] ?\d|(?<!\d)[{MINUS}]\d|(?<!\S)[{MINUS}*/x×<>=]+ ?\d")


def clause_of(keyword: str) -> Clause:
    # Matching without case lets in letters, such as the dotless ı, that no folding takes back.
    return next(clause for word, clause in KEYWORDS.items() if re.fullmatch(word, keyword, re.IGNORECASE))


def is_trait_name(name: str) -> bool:
    """Words with spaces or hyphens between them, which cannot be mistaken for the rest of a check."""
    words = re.split("[ -]", name)
    return all(map(WORD.fullmatch, words)) and not KEYWORD.fullmatch(words[-1]) and not SIGN.match(words[0])
