"""Words and signs that a label does not hold by chance."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bot.checks.reading import vocabulary
from bot.checks.reading.manner import PRIVACY_WORDS, PRIVATE_WORD
from bot.checks.state.effects import listed
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import check_words as words
from bot.parsing import names
from bot.parsing.check_words import BEGINS, DICE, ENDS, KEYWORDS, LETTER, MINUS, PLUS, D, either, pattern

_LONGEST_ABBREVIATION = 2
_SHORTEST_MISSPELLING = 5

MISSING = {
    "vs": Phrase("The difficulty is missing. It is a number, as in 5 vs 3."),
    "against": Phrase(
        "Give the opponent's dice as a number, as in 5 against 3, or pick a person in the opponent option."
    ),
    "aside": Phrase("Say how many dice are set aside, as in 6 aside 2 vs 3."),
}

_VERBS = Synonyms(
    "everyday word before a keyword, as in lean against",
    "lean, leaning, press, push, pushed, brace, swim, row, sail, race, step, shove, brush, sweep, cast, "
    "toss, draw, pull, take, spot, stay, remain, keep, find, is",
)
_LOOKALIKES = Synonyms(
    "everyday word that looks like a keyword",
    "again, beside, inside, side, slide, difficult, verse, verses, oppose, opposite, exposed, pirate, stiff",
)
_SHORT = Synonyms("everyday short word", "a, an, up, in, on, to, of, at, by, my, no, or, go, do, be, is, it")
_LEADS_A_DIFFICULTY = Synonyms(
    "hint of a difficulty", "target, need, needs, needing, beat, threshold, obstacle, hard, contra, challenge"
)
_LEADS_AN_OPPONENT = Synonyms("hint of an opponent", "contested, contest, resisted, resist, opp")
_NUMBERED = Synonyms("thing that has a number, as in round 2", "round, turn, attempt, try, day, room, door")
_ROLLS = Synonyms("hint of repeats", "rolls, tries, attempts")
_ADDS = Synonyms("hint of more dice", "bonus, extra, add, more, help, helper, helpers, modifier, mod, gain")
_TAKES = Synonyms(
    "hint of fewer dice", "penalty, less, fewer, remove, subtract, wound, wounds, wounded, lose"
)
_SPARES = Synonyms(
    "hint of dice set aside",
    "reserve, hold back, held back, back, set, spare, put away, withhold, stake, raises",
)
_RESULTS = Synonyms("hint of a result", "success, successes, spike, spikes, hits")
_OTHER_NUMBERS = Synonyms(
    "other number words",
    "thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, hundred, thrice",
)
_LEAST = Synonyms("hint of a difficulty, before a last number", "over, above, least")
_FOREIGN = Synonyms(
    "other games' ways to roll",
    "adv, advantage, dis, disadv, disadvantage, explode, explodes, exploding, reroll, rerolls, "
    "keep highest, keep lowest, keep best, drop lowest, drop highest",
)
_THE = either(Synonyms("definite article", "the"))
HALF = either(Synonyms("share of the dice: half", "half, halved"))
DOUBLE = either(Synonyms("share of the dice: double", "double, doubled"))

KEYWORD = pattern(rf"{BEGINS}({names.any_of(KEYWORDS)}){ENDS}")
EVERYDAY_VERB = pattern(rf"{BEGINS}{either(_VERBS)} (?:{LETTER}+ ){{0,2}}$")
NEVER_EVERYDAY = pattern(rf"{either(['vs', 'versus', 'v', 'diff', 'difficulty', 'opposed', 'set aside'])}$")
NUMBER = pattern(rf"{BEGINS}(?<!\d)(?<!\bno ){vocabulary.COUNT}")
ODD_NUMBER = pattern(
    r"[½¼¾²³]|(?<!\S)[*/<>=≥≤]+ ?\d+|\d{10,}|(?<=\d)\+|(?<!\w)(?:[kd][hl]|c[sf]|i?e|i?r|r[or]|[kfs])\d+\b"
    rf"|{BEGINS}{either(_OTHER_NUMBERS)}{ENDS}"
)
ARTICLE = pattern(words.ARTICLE)
WORD_AND_NUMBER = pattern(rf"(?P<word>{LETTER}+)(?=[.:= ]*(?P<count>{vocabulary.NUMBER}|<@))?")
SIGNED = pattern(
    rf"(?P<sign>[{PLUS}]|(?<!\d)[{re.escape(MINUS)}](?=\d)|(?<!\S)[{re.escape(MINUS)}]"
    rf"|{BEGINS}(?:{words.PLUS_WORD}|{words.MINUS_WORD})) ?{vocabulary.COUNT}"
)
DICE_NOTATION = pattern(rf"(?<!\w)\d*{D}(?:\d+\b|%)")
REPEATED = pattern(
    rf"(?<!\S)[x×] ?(\d+)|(?<!\S)(\d+) ?[x×]{ENDS}|{BEGINS}({vocabulary.NUMBER}) ?{vocabulary.TIMES}{ENDS}"
    rf"|{BEGINS}{vocabulary.TWICE}{ENDS}"
)
FOREIGN = pattern(rf"(?:{BEGINS}{words.WITH_WORD} )?{BEGINS}{either(_FOREIGN)}{ENDS}(?: \d+)?")
TYPED_MENTION = pattern(r"(?<![\w<])@(?!everyone\b|here\b)\w+")
UNKNOWN_OPTION = pattern(rf"{BEGINS}{LETTER}+ ?[:=] ?(?:true|false)\b")
FOR_NEXT = pattern(rf" ?{words.FOR_WORD} ")
JOINED = pattern(rf"(?:{words.AND_WORD}|{words.WITH_WORD}) ")
POOL_WORD = pattern(rf" ?(?:{DICE}|{either(_ADDS, _TAKES)}){ENDS}")
UNCOUNTED_DICE = pattern(
    rf"(?:{BEGINS}{words.WITH_WORD} )?(?:{BEGINS}{words.ARTICLE} )?"
    rf"{BEGINS}(?:(?P<more>{either(_ADDS)})|{either(_TAKES)})[ -]?{DICE}{ENDS}"
)
SHARE = pattern(rf"(?:(?P<half>{HALF})|{DOUBLE})(?: (?:{DICE}|pool))?")
WITHOUT_NUMBER = pattern(rf"{BEGINS}(?:{words.PLUS_WORD}|{words.MINUS_WORD}|dc|tn){ENDS}")
OPTION_NAME = pattern(rf"{BEGINS}({LETTER}+):(?={LETTER})")
FOR_THE_GM = pattern(rf"{either(Synonyms('the game master, alone', 'gm, dm'))}|[{re.escape(MINUS)}]+[hp]")
EMOJI = pattern(r"<a?:\w{2,32}:\d{1,20}>|<#\d{1,20}>")

_HINTS = {
    "vs": (_LEADS_A_DIFFICULTY, _RESULTS),
    "against": (_LEADS_AN_OPPONENT,),
    "+": (_ADDS,),
    "-": (_TAKES,),
    "aside": (_SPARES,),
    "repeat": (_ROLLS,),
}
_BEFORE = {meaning: pattern(rf"{BEGINS}{either(*lists)}[.:= ]*$") for meaning, lists in _HINTS.items()}
_AFTER = {
    meaning: pattern(rf" ?{either(*lists)}{ENDS}(?: {DICE}{ENDS})?") for meaning, lists in _HINTS.items()
}
_SET_OFF = pattern(rf"(?:[(\[,:;] ?|{BEGINS}(?:{words.WITH_WORD}|{words.AND_WORD}|{_THE} {LETTER}+) )$")
_TOWARD = pattern(rf" ?(?:{vocabulary.PURPOSE}|to\b)?")
_LAST_WORD = pattern(rf"({LETTER}+)\W*$")
_EVERYDAY_VERBS = frozenset(map(names.folded, _VERBS))
_EVERYDAY = frozenset(map(names.folded, (*_LOOKALIKES, *_SHORT)))
_MISSPELT = [*(word for word in KEYWORDS if " " not in word), "private", "plus", "minus", "repeat"]
_LONG = [word for word in (*KEYWORDS, "private") if len(word) >= _SHORTEST_MISSPELLING and " " not in word]


@dataclass(frozen=True, slots=True)
class Hint:
    """What a number may mean, each as what would stand before it, and how much text around it says so."""

    meanings: tuple[str, ...]
    before: int = 0
    after: int = 0
    effect: str = ""


def hint(before: str, after: str, number: str) -> Hint | None:
    """None if the number only counts or names something, as in `climb 2 walls` and `search room 3`."""
    for meaning in _HINTS:
        if found := _BEFORE[meaning].search(before):
            return Hint((meaning,), before=len(found[0]))
        if found := _AFTER[meaning].match(after):
            return Hint((meaning,), after=len(found[0]))
    word, earlier = _LAST_WORD.search(before), re.findall(rf"{LETTER}+", before)
    if word is None:
        return Hint(("vs", "+", "against", "aside"))
    if re.search(rf"\d ?{LETTER}", number) or FOR_NEXT.match(after):
        return Hint(("+", "aside"))
    last = not re.search(LETTER, after)
    if listed(effect := _TOWARD.sub("", after, count=1)) and not _is_abbreviation(word[1]):
        return Hint(("aside",), after=len(after), effect=effect)
    if last and listed(word[1]):
        return Hint(("aside",), before=len(word[0]), effect=word[1])
    if last and _SET_OFF.search(before):
        return Hint(("vs", "+"))
    if before.endswith("#") or names.folded(word[1]) in map(names.folded, _NUMBERED):
        return None
    if last and names.folded(word[1]) in map(names.folded, _LEAST):
        return Hint(("vs",), before=len(word[0]))
    if _is_abbreviation(word[1]) or (len(word[1]) <= _LONGEST_ABBREVIATION and (len(earlier) == 1 or last)):
        return Hint(("vs", "+"), before=len(word[0]))
    return Hint(("vs", "+")) if last and len(earlier) == 1 else None


def _is_abbreviation(word: str) -> bool:
    return len(word) <= _LONGEST_ABBREVIATION and names.folded(word) not in _EVERYDAY


@lru_cache(maxsize=1024)
def slip_for(word: str, *, numbered: bool) -> str | None:
    """The keyword that a word may be a slip for. Less likeness will do if a number follows it."""
    word = names.folded(word)
    if (
        word in _MISSPELT
        or word in _EVERYDAY_VERBS
        or (not numbered and (word in _EVERYDAY or len(word) < _SHORTEST_MISSPELLING))
    ):
        return None
    if swapped := next((each for each in _swaps(word) if each in _MISSPELT), None):
        return swapped
    return names.nearest(word, _MISSPELT, 0.75) if numbered else names.nearest(word, _LONG, 0.84)


def is_slip_for_secret(word: str) -> bool:
    """Only swapped letters or a lost one count, since `secrets` is an everyday word."""
    word = names.folded(word)
    if PRIVATE_WORD.fullmatch(word):
        return False
    lacking = (each for each in map(names.folded, PRIVACY_WORDS) if len(each) > _SHORTEST_MISSPELLING)
    return any(map(PRIVATE_WORD.fullmatch, _swaps(word))) or any(
        word == each[:at] + each[at + 1 :] for each in lacking for at in range(1, len(each) - 1)
    )


def _swaps(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
