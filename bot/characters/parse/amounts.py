"""One number of dice, such as `5`, `5d6`, `5 dice` or `five`."""

from bot.characters.state.sheet import MOST_DICE
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import check_words as words
from bot.parsing.check_words import AMOUNT, KEYWORD, SIGN, SPELT_AMOUNT, WORD, pattern
from bot.parsing.reader import Reader, Unclear

THRESHOLD = pattern(r" ?(?:cs)?(?P<test>>=|=>|≥|>|t(?=\d)) ?(?P<face>\d{1,3})(?![\d.,]\d)")
"""How other bots are told which faces count, as in `5d6>=5` and `5d6 t5`."""

_FRACTION = pattern(r"[.,/](\d+)|[½¼¾]")
_JOINING = pattern(rf"(?:{words.FOR_WORD}|{words.AND_WORD}|{words.WITH_WORD}){words.ENDS}")


def parse_amount(reader: Reader) -> int | None:
    """Parse a number of dice at the cursor, or give None if there is none."""
    match = reader.take(AMOUNT)
    if match is None:
        return _parse_spelt(reader)
    dice = int(match["count"] or 1)
    require_few_enough(dice)
    if match["sides"] not in (None, "6", "６"):
        raise Unclear(
            Phrase("A check rolls six-sided dice only. Type how many, such as 5. Other dice are for /dice."),
            reader.swapped(*match.span(), str(dice)),
        )
    if not reader.done:
        _require_clean_end(reader)
    return dice


def require_few_enough(dice: int) -> None:
    if dice > MOST_DICE:
        raise Refused("That is more than {most} dice. A check is usually more like 5 vs 3.", most=MOST_DICE)


def _parse_spelt(reader: Reader) -> int | None:
    """Parse a number word, unless it may be counting the words after it: `against two guards`."""
    match = reader.sees(SPELT_AMOUNT)
    if match is None:
        return None
    after = Reader(reader.text, match.end() + 1)
    counts_words = reader.text[match.end() : after.at] == " " and after.sees(WORD)
    if counts_words and not (match[2] or after.sees(KEYWORD) or after.sees(SIGN) or after.sees(_JOINING)):
        return None
    reader.at = match.end()
    return words.number_of(match[1])


def _require_clean_end(reader: Reader) -> None:
    if fraction := reader.sees(_FRACTION):
        raise Unclear(
            Phrase("Dice are whole numbers, such as 2 or 3."),
            *([reader.swapped(*fraction.span(), f" vs {fraction[1]}")] if fraction[0][0] == "/" else []),
            reader.swapped(*fraction.span()),
        )
    if reader.rest[0] in " ,.;:?#!)]" or reader.sees(SIGN) or reader.sees(KEYWORD) or reader.sees(THRESHOLD):
        return
    junk = reader.rest.split()[0]
    raise Unclear(
        Phrase(
            "“{typed}” after the number is not part of this game. A check looks like 5, 5d6 + 1 or 5 vs 3.",
            typed=junk,
        ),
        reader.swapped(reader.at, reader.at),
        reader.swapped(reader.at, reader.at + len(junk)),
    )
