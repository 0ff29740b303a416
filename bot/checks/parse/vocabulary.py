"""The patterns for each part of a check that follows its pool."""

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
    SIGNS,
    SPELT,
    WITH_WORD,
    D,
    either,
    pattern,
)

NUMBER = rf"(?:\d{{1,9}}(?!\d)|{SPELT}|{ARTICLE}(?= {DICE}{ENDS}))"
COUNT = rf"(?P<count>{NUMBER})(?: ?(?:{DICE}|{D}6?){ENDS})?"

# These mean something only before a number, so a label or a trait's name may hold them.
_ALSO_VS = either(
    Synonyms("before a number: vs", "dc, tn, target number, difficulty class, difficulty level")
)
_ALSO_AGAINST = either(Synonyms("before a number: against", "opponent, opposition"))
_DEFENCE = either(Synonyms("before a number: defence", "defence, defense"))
_OF = either(Synonyms("between a keyword and its number", "of, a, the, is"))

_PUT = either(Synonyms("put, as in put 2 aside", "set, setting, put, putting, lay, keep, hold, take"))
_SPEND = either(
    Synonyms(
        "spend, as in spend 2 for speed",
        "spend, spending, save, saving, reserve, hold back, pay, paying, use, sacrifice",
    )
)
_ON = either(Synonyms("on, as in spend 2 on speed", "on"))
PURPOSE = rf"(?:{FOR_WORD}|{_ON}){ENDS}"

_REPEAT = either(Synonyms("repeat: repeat", "repeat, repeated"))
TIMES = either(Synonyms("repeat: times", "times"))
TWICE = either(Synonyms("repeat: twice", "twice"))

_VS, _AGAINST, _ASIDE = (either(words) for words in CLAUSES.values())
_GAP = r"[.:= ]*"
_NUMBER_NEXT = rf"(?=[{SIGNS}]? ?(?:{D}?\d|{SPELT})|<@!?\d)"
_LEAD = rf"(?:(?:{WITH_WORD}|{AND_WORD}) )?"

# `vs difficulty 3` and `against a difficulty of 3` are difficulties.
_SOURCES = {
    "vs": rf"{_LEAD}(?:(?:{_VS}|{_AGAINST}){ENDS}{_GAP}(?:{_OF} )?)?"
    rf"(?:{_ALSO_VS}|{_VS}){ENDS}{_GAP}(?:{_OF} )?{_NUMBER_NEXT}",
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
MARK = pattern(rf"#|//|!(?= ?{LETTER})")
QUOTED = pattern(r'["“”]([^"“”]*)["“”](?![^ ,.;])')
GAP = pattern(rf"(?:[ ,.;:?|]|(?<! )!|!(?! ?{LETTER})|(?<!\S)[-−–—](?= {LETTER}))*")
OPENING = pattern(r"[(\[] ?")
CLOSING = pattern(r" ?[)\]]")
