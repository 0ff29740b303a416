"""Telling a comment on ordinary dice from words that were meant to change them."""

import re

from bot.checks.parse import flags, label
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing.check_words import BEGINS, ENDS, MINUS, PLUS, D, either, pattern
from bot.parsing.reader import Reader, Unclear

_UNDER = either(Synonyms("dice comment: under", "under, below"))
_OVER = either(Synonyms("dice comment: over", "over, above, beat, need, needs"))
_LEAST = either(Synonyms("dice comment: minimum", "min, minimum"))
_MOST = either(Synonyms("dice comment: maximum", "max, maximum"))
_DASH = rf"(?<!\S)[{re.escape(MINUS)}]{{1,2}}"

# Each comment has the notations that it may mean. Their slots are for the dice and then the number.
_REWORDED = (
    (pattern(rf"{BEGINS}{_UNDER} (\d+)$"), ("{} <= {}", "{} < {}")),
    (pattern(rf"{BEGINS}{_OVER} (\d+)$"), ("{} >= {}", "{} > {}")),
    (pattern(rf"^{_LEAST}\.? ?(\d+){ENDS}"), ("{}mi{}",)),
    (pattern(rf"^{_MOST}\.? ?(\d+){ENDS}"), ("{}ma{}",)),
    (pattern(r"(?<!\S)[x×] (\d+)\b"), ("({})*{}", "{} repeat {}")),
    (pattern(r"(?<!\S)(\d+) ?[x×](?!\w)"), ("{} repeat {}", "({})*{}")),
    (pattern(rf"^\((\d*{D}\d[^()]*)\)$"), ("{}+{}", "{}*({})")),
    (pattern(rf"{_DASH}rr (\d+)"), ("{} repeat {}",)),
    (pattern(rf"{BEGINS}reroll (\d+)s?"), ("{}ro{}", "{}rr{}")),
    (pattern(rf"^{label.HALF}$"), ("({})/2",)),
    (pattern(rf"^{label.DOUBLE}$"), ("({})*2",)),
    (pattern(rf"{_DASH}[hp](?!\S)"), ("{} private:True",)),
)
_MEANINGFUL = pattern(
    rf"{label.SIGNED.pattern}|(?P<term>{label.DICE_NOTATION.pattern}|^\d+(?!\w))"
    rf"|{label.ODD_NUMBER.pattern}|{label.UNKNOWN_OPTION.pattern}|{label.FOREIGN.pattern}"
    rf"|^[^\w<]*\d+(?!\w)|^[{PLUS}*/)}}]|{BEGINS}vs{ENDS}|^(?:ea|{_DASH}[a-z]{{1,2}})$"
)


def require_only_words(rest: str, reader: Reader) -> None:
    """Refuse a comment that may have been meant to change the dice. `reader` stands after them."""
    dice, as_comment = reader.text[: reader.at], reader.swapped(reader.at, reader.at, " #")
    secret = flags.PRIVATE_WORD.search(rest)
    if secret and (secret["sure"] or secret.end() == len(rest)):
        why = Phrase("“{typed}” could mean that the roll is private.", typed=secret[0])
        raise Unclear(why, f"{as_comment} private:True", as_comment)
    for words, meanings in _REWORDED:
        if found := words.search(rest):
            meant = [meaning.format(dice, *found.groups()) for meaning in meanings]
            raise _unclear(found[0], reader, meant)
    if found := _MEANINGFUL.search(rest):
        typed = found[0].strip()
        added = [f"{dice} {typed}"] if found["sign"] else [f"{dice}+{typed}"] if found["term"] else []
        raise _unclear(typed, reader, added)


def _unclear(typed: str, reader: Reader, meant: list[str]) -> Unclear:
    why = Phrase("“{typed}” could be part of the dice or of the comment.", typed=typed)
    others = reader.rest.replace(typed, " ", 1).strip(" ,;")
    return Unclear(why, *(f"{dice} {others}" for dice in meant), reader.swapped(reader.at, reader.at, " #"))
