"""The patterns for each part of a check that follows its pool."""

from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing.check_words import (
    AND_WORD,
    ARTICLE,
    BEGINS,
    CLAUSES,
    DICE,
    ENDS,
    FOR_WORD,
    LETTER,
    MINUS_WORD,
    SIGNS,
    SPELT,
    WITH_WORD,
    D,
    either,
    pattern,
)
from bot.parsing.values import spellings_of

NUMBER = rf"(?:\d{{1,9}}(?!\d)|{SPELT}|{ARTICLE}(?= {DICE}{ENDS}))"
COUNT = rf"(?P<count>{NUMBER})(?: ?(?:{DICE}|{D}6?){ENDS})?"

MISSING = {
    "vs": Phrase("The difficulty is missing. It is a number, as in 5 vs 3."),
    "against": Phrase(
        "Give the opponent's dice as a number, as in 5 against 3, or pick a person in the opponent option."
    ),
    "aside": Phrase("Say how many dice are set aside, as in 6 aside 2 vs 3."),
}

DIFFICULTIES = {1: Phrase("easy"), 3: Phrase("ordinary"), 5: Phrase("hard"), 8: Phrase("heroic")}
_ALSO_CALLED = {
    1: Synonyms("difficulty: easy", "simple"),
    3: Synonyms("difficulty: ordinary", "normal, medium, moderate, average"),
    5: Synonyms("difficulty: hard", "difficult"),
}
NAMED_DIFFICULTIES = {
    dice: pattern(either(spellings_of(name), _ALSO_CALLED.get(dice, ())) + ENDS)
    for dice, name in DIFFICULTIES.items()
}
DIFFICULTY_NAME = f"(?:{'|'.join(name.pattern for name in NAMED_DIFFICULTIES.values())})"

_DETERMINERS = Synonyms(
    "article or possessive", "a, an, the, my, his, her, its, our, your, their, this, that"
)
DETERMINER = either(_DETERMINERS)
SMALL_WORD = either(
    _DETERMINERS,
    Synonyms(
        "pronoun, preposition or other small word",
        "i, me, we, us, he, it, they, them, you, to, for, of, in, into, on, at, by, with, without, from, as, "
        "up, down, back, away, off, out, toward, towards, onto, over, under, about, after, before, until, "
        "through, via, per, each, than, too, also, instead, again, just, and, or, but, so, if, then, "
        "because, while, when, since, unless, no, not, is, are, be, do, go, now, later, here, please",
    ),
)

# These mean something only before a number, so a label or a trait's name may hold them.
_ALSO_VS = either(
    Synonyms("before a number: vs", "dc, tn, target number, difficulty class, difficulty level")
)
_ALSO_AGAINST = either(Synonyms("before a number: against", "opponent, opposition"))
_DEFENCE = either(Synonyms("before a number: defence", "defence, defense"))
_OF = either(Synonyms("between a keyword and its number", "of, a, the, is"))

_PUT = either(
    Synonyms("put, as in put 2 aside", "set, setting, put, putting, lay, leave, place, keep, hold, take")
)
_SPEND = either(
    Synonyms(
        "spend, as in spend 2 for speed",
        "spend, spending, save, saving, reserve, reserving, hold back, holding back, "
        "pay, paying, use, sacrifice",
    )
)
SPARING = (
    rf"{_SPEND}|{_PUT}|{either(Synonyms('dice kept back', 'back, keeping, holding, spare, withhold, bank'))}"
)
_ON = either(Synonyms("on, as in spend 2 on speed", "on, to, to be, into, toward, towards"))
PURPOSE = rf"(?:{FOR_WORD}|{_ON}){ENDS}"

_REPEAT = either(Synonyms("repeat: repeat", "repeat, repeated"))
TIMES = either(Synonyms("repeat: times", "times"))
TWICE = either(Synonyms("repeat: twice", "twice"))

HALF = either(Synonyms("share of the dice: half", "half, halved"))
DOUBLE = either(Synonyms("share of the dice: double", "double, doubled"))
ADVANTAGE = either(Synonyms("d20: advantage", "adv, advantage, advantaged"))
DISADVANTAGE = either(Synonyms("d20: disadvantage", "dis, disad, disadv, dadv, disadvantage, disadvantaged"))
_KEEP = either(Synonyms("dice rule: keep", "keep, keeping"))
_DROP = either(Synonyms("dice rule: drop", "drop, dropping, discard, remove, ignore, except, without"))
_TAKE = either(Synonyms("dice rule: take", "take, pick, use, choose"))
_HIGHEST = either(
    Synonyms(
        "dice rule: highest", "highest, higher, high, best, better, top, largest, greatest, bigger, biggest"
    )
)
_LOWEST = either(
    Synonyms("dice rule: lowest", "lowest, lower, low, worst, worse, bottom, smaller, smallest, least")
)
CHOOSE = f"(?:{_KEEP}|{_TAKE})"
_VERB = rf"(?:(?P<keep>{_KEEP})|(?P<drop>{_DROP}|{MINUS_WORD}(?! {NUMBER}))|{_TAKE}) ?(?:{_OF} )?"
RANKED = pattern(
    rf"{BEGINS}(?:{_VERB}|(?=(?:{NUMBER} )?(?:{_HIGHEST}|{_LOWEST}){ENDS}))(?:(?P<first>{NUMBER}) )?"
    rf"(?:(?:(?P<high>{_HIGHEST})|(?P<low>{_LOWEST})){ENDS}(?: (?P<last>{NUMBER}))?|(?P<only>{NUMBER}))"
)
"""Dice to keep or drop, in words: `keep highest 3`, `drop the lowest`, `best 2`, `keep 3` or `highest`."""

_VS, _AGAINST, _ASIDE = (either(words) for words in CLAUSES.values())
_GAP = r"[.:= ]*"
_NUMBER_NEXT = rf"(?=[{SIGNS}]? ?(?:{D}?\d|{SPELT})|<@!?\d)"
_I = either(Synonyms("I, as in I put 2 aside", "i, i'll, i’ll, i will, i'm, i’m"))
_LEAD = rf"(?:(?:{WITH_WORD}|{AND_WORD}) )?(?:{_I} )?"

# `vs difficulty 3` and `against a difficulty of 3` are difficulties.
_SOURCES = {
    "vs": rf"{_LEAD}(?:(?:{_VS}|{_AGAINST}){ENDS}{_GAP}(?:{_OF} )?)?"
    rf"(?:{_ALSO_VS}|{_VS}){ENDS}{_GAP}(?:{_OF} )?(?:{_NUMBER_NEXT}|(?={DIFFICULTY_NAME}))",
    "against": rf"(?:(?:{_VS}|{_AGAINST}){ENDS}{_GAP})?"
    rf"(?:{_ALSO_AGAINST}|{_AGAINST}){ENDS}{_GAP}{_NUMBER_NEXT}",
    "aside": rf"{_LEAD}(?:{_PUT} )?{_ASIDE}{ENDS}{_GAP}(?={NUMBER})",
    "number aside": rf"{_LEAD}(?:{_PUT} )?{COUNT} (?:{_PUT} )?{_ASIDE}{ENDS}"
    rf"(?!{_GAP}{NUMBER}(?! (?:{DICE} )?{PURPOSE}))",
    "spend": rf"{_LEAD}(?:{_SPEND}|{_PUT}) {COUNT}(?= {PURPOSE}| {_VS}{ENDS}| {_AGAINST}{ENDS})",
    "defence": rf"{_LEAD}(?P<name>{_DEFENCE}){ENDS}{_GAP}{COUNT}",
    "repeat": rf"{_REPEAT}{ENDS}{_GAP}(?P<count>{NUMBER})(?: ?(?:{TIMES}|x){ENDS})?",
}
CLAUSE_PATTERNS = {kind: pattern(source) for kind, source in _SOURCES.items()}

MELEE = pattern(rf"{either(Synonyms('the melee pool', 'melee, pool'))}{ENDS}")

_LABEL, _EFFECT = Synonyms("option: label", "label"), Synonyms("option: effect", "effect, effects")
OPTION_NAMES = (*_LABEL, *_EFFECT)
OPTION = pattern(rf"(?<!\S)(?:(?P<label>{either(_LABEL)})|(?P<effect>{either(_EFFECT)})): ?")
"""An option of `/roll` that was typed or pasted into the text."""

# These count only right after the pool or another clause. Inside a label they are just words.
BARE_ASIDE = pattern(rf"{_LEAD}(?:{_PUT} )?{_ASIDE}{ENDS}{_GAP}(?:{PURPOSE} ?)?")
PURCHASE = pattern(rf"{_LEAD}{COUNT}(?= {FOR_WORD}{ENDS}| {_DEFENCE}{ENDS})")
BARE_TIMES = pattern(rf"(?:(?P<count>{NUMBER}) ?{TIMES}|{TWICE}){ENDS}")

_UNNAMED = [source.replace("?P<count>", "?:").replace("?P<name>", "?:") for source in _SOURCES.values()]
LATER_CLAUSE = pattern(rf"{BEGINS}(?<!\d)(?:{'|'.join(_UNNAMED)})|{OPTION.pattern}")
MARK = pattern("#")
LABEL_BEGINS = pattern(rf"#(?!\d)|(?<!\S){either(_LABEL)}:")
QUOTED = pattern(r'["“”]([^"“”]*)["“”](?![^ ,.;])')
GAP = pattern(rf"(?:[ ,.;:?|!]|//|(?<!\S)[-−–—](?= {LETTER}))*")
OPENING = pattern(r"[(\[] ?")
CLOSING = pattern(r" ?[)\]]")
