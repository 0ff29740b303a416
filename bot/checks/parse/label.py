"""The rule for left-over words, which checks and ordinary dice share.

They are a label unless they hold a keyword, a sign, a mention, a dice code, or a number that does not
count the word after it.
"""

import re
from collections.abc import Iterator

from bot.checks.parse import vocabulary
from bot.checks.parse.flags import PRIVACY_WORDS, PRIVATE_WORD, number
from bot.checks.parse.vocabulary import NUMBER, OPTION_NAMES, RANKED, SMALL_WORD
from bot.checks.state.effects import listed
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import check_words as words
from bot.parsing import names
from bot.parsing.check_words import BEGINS, DICE, ENDS, KEYWORDS, LETTER, MINUS, PLUS, D, either, pattern

_ADDS = Synonyms("beside a number: more dice", "bonus, add, help, helper, helpers, modifier, mod")
_TAKES = Synonyms("beside a number: fewer dice", "penalty, remove, subtract, wound, wounds, wounded")
_TARGET = Synonyms("beside a number: vs", "target, need, needs, threshold, success, successes, spike, spikes")
_ROLLS = Synonyms("beside a number: repeats", "rolls, tries, attempts, times")
MORE = either(Synonyms("comparison: more", "more, extra"))
FEWER = either(Synonyms("comparison: fewer", "fewer, less"))
TERMS = {"+": either(_ADDS), "-": either(_TAKES), "vs": either(_TARGET), "repeat": either(_ROLLS)}
"""The game's terms, by the clause that a number beside one of them belongs to."""

_OTHER_GAMES = either(
    Synonyms("other games' rolls", "explode, explodes, exploding, reroll, rerolls, rerolling, thrice")
)
_NO_NOUN = either(Synonyms("ending of a word that is no noun", "ly, ing"))
_UNIT = either(Synonyms("unit of two letters", "hp, xp, gp, sp, cp, kg, km, ft, m"))
ABBREVIATION = rf"(?!(?:{SMALL_WORD}|{_UNIT}){ENDS})[a-z]{{1,2}}"
_DASH = f"[{re.escape(MINUS)}]"

# Each group is named for its kind of doubt. Of two that begin at one place, the first counts.
_DOUBTFUL = pattern(
    r"(?P<mention><@!?\d+>)|(?P<role><@&\d+>)|(?P<name>(?<![\w<])@(?!everyone\b|here\b)\w+)"
    rf"|(?P<sign>(?P<which>[{PLUS}]|(?<!\d){_DASH}(?=\d)|(?<!\S){_DASH}|{BEGINS}(?:{words.PLUS_WORD}|{words.MINUS_WORD}))"
    rf" ?(?P<signed>{NUMBER})(?:(?P<sides>{D}\d+)| ?{DICE}{ENDS})?)"
    rf"|(?P<dice>(?<!\w)\d*{D}(?:\d+|%)\S*)"
    rf"|(?P<repeat>(?<!\S)(?:[x×] ?\d+|\d+ ?[x×])(?!\w)|{BEGINS}{vocabulary.TWICE}{ENDS})"
    rf"|(?P<option>(?<!\S)(?P<slip>{LETTER}+):\w+)"
    rf"|(?P<other_game>(?:{BEGINS}{words.WITH_WORD} )?{BEGINS}"
    rf"(?:{_OTHER_GAMES}|{vocabulary.ADVANTAGE}|{vocabulary.DISADVANTAGE}){ENDS}(?: \d+s?)?)"
    rf"|(?P<code>(?<!\w)\d*[a-z]{{1,3}}\d\S*|[{PLUS}<>=≥≤]+ ?\d*|[*/] ?\d+|[½¼¾²³]"
    rf"|(?<!\S){_DASH}+[a-z]{{1,2}}(?!\S)|{BEGINS}(?:{words.PLUS_WORD}|{words.MINUS_WORD}){ENDS})"
)
_KEYWORD = pattern(rf"{BEGINS}(?P<keyword>{names.any_of(KEYWORDS)}|dc|tn){ENDS}")
_DICE_KEYWORD = pattern(rf"{BEGINS}(?P<keyword>vs|dc|tn){ENDS}")
_FIRST_LETTERS = pattern(rf"^(?P<code>{ABBREVIATION})(?![\w'’-])")
_NUMBER = pattern(
    rf"{BEGINS}(?<![\d#])(?P<number>(?P<count>\d{{1,9}}(?!\d)|{NUMBER})(?:[.,:]\d+)*|\d+"
    rf"|(?=(?:{TERMS['+']}|{TERMS['-']}|{MORE})[ -]?{DICE}{ENDS}))"
)
_TERM = "|".join(TERMS.values())
_NOUN = pattern(
    rf"[ -]?(?:(?:{MORE}|{FEWER}) )?+"
    rf"(?!(?:{SMALL_WORD}|{_TERM}|{MORE}|{FEWER}|{D}|s|\w{{3,}}{_NO_NOUN}){ENDS})"
    rf"(?!(?:{LETTER}+[ -]?)?{DICE}{ENDS})(?P<noun>{LETTER}+)"
)
_LEADS_A_NUMBER = pattern(rf"{BEGINS}(?:{_TERM}|{ABBREVIATION})[.:= ]+$")
_SPENDS = pattern(rf"{BEGINS}(?:{vocabulary.SPARING}) $")
_PLURAL = pattern(rf"{either(Synonyms('ending of a plural', 's, en'))}$")
_WORD = pattern(rf"(?P<slip>{LETTER}+)(?=(?P<numbered>[.:= ]*(?:{NUMBER}|<@))?)")
_EMOJI = pattern(r"<a?:\w{2,32}:\d{1,20}>|<#\d{1,20}>|https?://\S+")

_SPELT_OUT = [
    names.folded(word)
    for word in (*KEYWORDS, *PRIVACY_WORDS, "plus", "minus", "repeat", "advantage", "disadvantage")
    if " " not in word and len(word) > 2
]
_SWAPPED = {w[:at] + w[at + 1] + w[at] + w[at + 2 :]: w for w in _SPELT_OUT for at in range(len(w) - 1)}
_SHORTENED = {w[:at] + w[at + 1 :]: w for w in _SPELT_OUT if len(w) > 5 for at in range(1, len(w) - 1)}


def doubt(left_over: str, *, after_dice: bool, in_a_check: bool = True) -> tuple[str, re.Match[str]] | None:
    """Find what may not be meant as a label, and its kind. Only dice such as `4d6` can have letter codes."""
    text = _EMOJI.sub(lambda found: "_" * len(found[0]), left_over)
    return next(_doubts(text, after_dice, in_a_check), None)


def keyword_meant(found: re.Match[str]) -> str | None:
    """Find the keyword or option that a word is a slip for. Before a number, any near one will do."""
    word = names.folded(found.groupdict().get("slip") or "")
    if found.lastgroup == "option":
        return None if word in OPTION_NAMES else names.nearest(word, OPTION_NAMES, 0.75)
    if not word or word in _SPELT_OUT:
        return None
    slip = _SWAPPED.get(word) or _SHORTENED.get(word)
    return slip or (names.nearest(word, _SPELT_OUT, 0.82) if found["numbered"] else None)


def clause(kind: str, found: re.Match[str]) -> str | None:
    """Write a doubtful sign, repeat or dice as they would stand right after the dice."""
    if kind == "sign":
        sign = "-" if words.sign_of(found["which"]) < 0 else "+"
        return f"{sign} {number(found['signed'])}{found['sides'] or ''}"
    if kind == "repeat":
        return "repeat " + (re.sub(r"\D", "", found[0]) or "2")
    return f"+ {found[0]}" if kind == "dice" else None


def maybe_private(typed: str) -> Phrase:
    return Phrase("“{typed}” could mean that the roll is private.", typed=typed)


def _doubts(text: str, after_dice: bool, in_a_check: bool) -> Iterator[tuple[str, re.Match[str]]]:
    for found in PRIVATE_WORD.finditer(text):
        if not re.search(LETTER, text[: found.start()]) or not _NOUN.match(text, found.end()):
            yield "privacy", found
    for found in _WORD.finditer(text):
        if keyword_meant(found):
            yield "slip", found
    for found in (_KEYWORD if in_a_check else _DICE_KEYWORD).finditer(text):
        yield "keyword", found
    for found in RANKED.finditer(text):
        verb = found["keep"] or found["drop"]
        if (verb and after_dice) if found["only"] else (verb or after_dice):
            yield "rank", found
    for found in (*_DOUBTFUL.finditer(text), *(_FIRST_LETTERS.finditer(text) if after_dice else ())):
        yield found.lastgroup or "", found
    for found in _NUMBER.finditer(text):
        if not _counts(found):
            yield "number", found


def _counts(found: re.Match[str]) -> bool:
    """Tell whether a number counts the word after it, as in `climb 2 walls`, and is no part of the roll."""
    before, noun = found.string[: found.start()], _NOUN.match(found.string, found.end())
    follows_the_dice = (
        found[0].isdigit() and not re.search(r"\w", before) and " " in (noun[0] if noun else "")
    )
    if not noun or follows_the_dice or listed(noun["noun"]) or _LEADS_A_NUMBER.search(before):
        return False
    is_one = found[0].isalpha() and number(found[0]) == 1
    # `spend 2 hours` and `take one step` count something, and `spend 2 quiet` does not.
    return not _SPENDS.search(before) or is_one or bool(_PLURAL.search(noun["noun"]))
