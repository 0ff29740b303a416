"""Take a check's left-over words as its label, or ask about them with the likeliest reading first."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass

from bot.characters.parse.trait_names import near_trait_here, traits_in
from bot.characters.state.sheet import Sheet, Sum, total
from bot.checks.parse import flags, label, vocabulary
from bot.checks.parse.flags import number
from bot.checks.parse.vocabulary import DIFFICULTY_NAME, MISSING, PURPOSE, SMALL_WORD
from bot.checks.state.effects import ListedEffect, listed
from bot.i18n.phrase import Phrase
from bot.i18n.words import words
from bot.parsing import check_words, names, values
from bot.parsing.check_words import (
    BEGINS,
    DICE,
    ENDS,
    KEYWORD,
    LETTER,
    MINUS,
    WITH_WORD,
    D,
    clause_of,
    pattern,
)
from bot.parsing.reader import Reader, Unclear

_LIKENESS_IN_A_SENTENCE = 0.9

_NOTATION = pattern(rf"(?:\d+ ?[#x] ?)?\d*{D}\d")
_LATER_NUMBER = pattern(rf"{BEGINS}(?:{vocabulary.COUNT}|(?P<named>{DIFFICULTY_NAME}))")
_FOR = pattern(rf" ?{PURPOSE} ")
_JOINED = pattern(rf"^[ (\[&/+]*(?:(?:{check_words.AND_WORD}|{WITH_WORD}) )?")
_LONG_WORD = pattern(rf"(?<![\w-]){LETTER}{{7,}}(?![\w-])")
_SHARE = pattern(rf"(?:(?P<half>{vocabulary.HALF})|{vocabulary.DOUBLE})(?: (?:{DICE}|pool))?")
_PHRASE_NEXT = pattern(rf" {SMALL_WORD} ")
# The words beside a number only put its readings in order, and are left out of their labels.
_BESIDE = label.TERMS | {
    "+": f"{label.TERMS['+']}|{label.MORE}",
    "-": f"{label.TERMS['-']}|{label.FEWER}",
    "aside": vocabulary.SPARING,
}
_HINTS = {clause: pattern(rf"{BEGINS}(?:{hints})") for clause, hints in _BESIDE.items()}
_HINT = "|".join(_BESIDE.values())
_BEFORE = pattern(
    rf"(?:{BEGINS}{WITH_WORD} )?(?:{BEGINS}(?:{check_words.ARTICLE}|{_HINT}|{label.ABBREVIATION})[.:= ]+)?$"
)
_AFTER = pattern(rf"(?: ?(?:{_HINT})(?:{ENDS}|(?={DICE})))?(?:[ -]?{DICE}{ENDS})?")


@dataclass(frozen=True, slots=True)
class LooseWords:
    """The span of a check that may be its label, though no # marks it, and the pool before it.

    `opposed` tells whether the check has a difficulty or an opponent elsewhere.
    """

    text: str
    start: int
    end: int
    pool_end: int = 0
    pool: Sum = ()
    sheet: Sheet | None = None
    effects: Sequence[ListedEffect] = ()
    opposed: bool = False

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def quoted(self) -> str:
        """Give the whole check with these words in quotes, which makes them a label."""
        return Reader(self.text).quoted(self.start, self.end)

    def swapped(self, span: tuple[int, int], new: str = " ") -> str:
        """Give the whole check with a span of these words replaced."""
        return Reader(self.text).swapped(self.start + span[0], self.start + span[1], new)

    def moved(self, span: tuple[int, int], clause: str) -> str:
        """Give the whole check without a span of these words, and with a clause after the pool."""
        return Reader(self.swapped(span)).swapped(self.pool_end, self.pool_end, f" {clause}, ")


def check_or_label(typed: str, *rewrites: str) -> Unclear:
    """Make the refusal for words that could be part of the check or of its label."""
    why = Phrase(
        "“{typed}” could be part of the check or of its label. Put # before a label.", typed=typed.strip()
    )
    return Unclear(why, *rewrites)


def label_of(run: LooseWords) -> str:
    """Accept the words as a label, or refuse them if they could also mean something else."""
    text = run.words.lstrip(MINUS).replace("( ", "(").replace("()", "").replace("[ ]", "").strip(" ,;:")
    if not text.strip(string.punctuation + " "):
        raise Unclear(
            Phrase("“{typed}” means nothing here.", typed=run.words), run.swapped((0, len(run.words)))
        )
    if doubt := label.doubt(run.words, after_dice=bool(_NOTATION.match(run.text))):
        raise _question(run, *doubt)
    if meant := _alone(run):
        raise check_or_label(run.words, meant, run.quoted)
    _require_no_trait(run)
    return text


def _question(run: LooseWords, kind: str, found: re.Match[str]) -> Unclear:
    """Make the refusal for one doubt. Words that run on into a phrase are likeliest to be a label."""
    span, typed = found.span(), found[0]
    if kind == "number":
        return _number(run, found)
    if kind == "keyword":
        return _keyword(run, found)
    if kind == "privacy":
        around = flags.AFTER_DETERMINER.search(run.words, 0, span[0]) or _PHRASE_NEXT.match(
            run.words, span[1]
        )
        in_a_phrase = [run.quoted] * bool(around)
        (option,) = flags.privacy(found).written(words())
        private = f"{run.quoted if in_a_phrase else run.swapped(span)} {option}"
        return Unclear(label.maybe_private(typed), *in_a_phrase, private, run.quoted)
    if kind == "role":
        return Unclear(Phrase("To have a whole role roll, use /call."), run.swapped(span))
    if kind == "name":
        why = Phrase(
            "“{typed}” is only text. To challenge somebody, pick them in the opponent option.", typed=typed
        )
        return Unclear(why, run.quoted)
    if keyword := label.keyword_meant(found):
        why = Phrase("Is “{typed}” a slip for {keyword}?", typed=found["slip"], keyword=keyword)
        return Unclear(why, run.swapped(found.span("slip"), f" {keyword}"), run.quoted)
    clause = f"against {typed}" if kind == "mention" else label.clause(kind, found)
    if clause:
        return check_or_label(
            typed, *[run.moved(span, clause)] * (kind != "mention" or not run.opposed), run.quoted
        )
    why = Phrase("“{typed}” is not part of a check in this game. Put # before a label.", typed=typed.strip())
    return Unclear(why, *[run.quoted] * (typed != run.words.strip()), run.swapped(span), run.quoted)


def _keyword(run: LooseWords, found: re.Match[str]) -> Unclear:
    """Ask about a keyword that no number follows at once, as in `attack vs goblin 3`."""
    clause = clause_of(found[0]) if KEYWORD.fullmatch(found[0]) else "vs"
    later, settled = _LATER_NUMBER.search(run.words, found.end()), run.opposed and clause != "aside"
    if later and not settled:
        rest = Reader(
            run.swapped((found.start(), later.end()), f" {run.words[found.end() : later.start()]} ")
        )
        dice = later["named"] or number(later["count"])
        kinds = ["vs"] if later["named"] else ["vs", "against"] if clause == "vs" else [clause]
        meant = [rest.swapped(run.pool_end, run.pool_end, f" {kind} {dice}, ") for kind in kinds]
        return check_or_label(run.words[found.start() :], *meant, run.quoted)
    kind, earlier = label.doubt(run.words[: found.start()], after_dice=False) or ("", found)
    if clause == "aside" and kind == "number":  # As in `put two of them aside`.
        start = next(_BEFORE.finditer(run.words, 0, earlier.start())).start()
        meant = [run.swapped((start, found.end()), f" aside {number(earlier['count'] or '1')} ")]
        return check_or_label(run.words, *meant, run.quoted)
    if clause == "aside" or settled:
        return check_or_label(found[0], run.quoted, *[run.moved(found.span(), "aside")] * (not settled))
    return Unclear(
        MISSING[clause], run.swapped(found.span()) if run.words.strip(" .:=") == found[0] else run.quoted
    )


def _number(run: LooseWords, found: re.Match[str]) -> Unclear:
    """Ask about a number, as in `climb 3` or `with 2 extra dice`."""
    clauses = ["+", "aside"] if run.opposed else ["vs", "+", "against"]
    before, after = _BEFORE.search(run.words, 0, found.start()), _AFTER.match(run.words, found.end())
    assert before and after
    span, dice = (before.start(), after.end()), number(found["count"] or "1")
    hinted = [
        c
        for c, hint in _HINTS.items()
        if hint.search(f"{before[0]} {after[0]}") and (c != "vs" or not run.opposed)
    ]
    meant = [run.moved(span, f"{clause} {dice}") for clause in hinted[:1] or clauses]
    if hinted in ([], ["aside"]) and (
        _FOR.match(run.words, span[1]) or (run.opposed and listed(run.words[span[1] :], run.effects))
    ):
        meant.insert(0, run.swapped(span, f" aside {dice} "))
    elif not before[0] and not hinted and re.search(r"\w $", run.words[: span[0]]):
        meant.insert(0 if run.opposed else 1, run.quoted)  # It may number a thing, as in `room 3`.
    if hinted or run.text[run.pool_end : run.start + found.start()].strip(" ,.;:?") or not run.pool:
        return check_or_label(run.words[slice(*span)], *meant[:3], run.quoted)
    why = Phrase(
        "That is unclear. Type {first} + {second} to add them, {first} vs {second} for a difficulty, "
        "or {first} against {second} for an opposed check.",
        first=run.text[: run.pool_end].strip(),
        second=found[0],
    )
    return Unclear(why, *meant[:3], run.quoted)


def _alone(run: LooseWords) -> str | None:
    """Give the other reading of words that mean something only alone, such as `halved` or `for speed`."""
    text, whole = run.words.strip(" ().,"), (0, len(run.words))
    if share := _SHARE.fullmatch(text):
        dice = total(run.pool)
        return run.moved(whole, f"- {dice - dice // 2}" if share["half"] else f"+ {dice}")
    if re.fullmatch(DIFFICULTY_NAME, text, re.IGNORECASE) and not run.opposed:
        return run.moved(whole, f"vs {text}")
    if (found := flags.AS_SOMEBODY.fullmatch(text)) and found["name"][0].isupper():
        return run.swapped(whole, f' as:"{found["name"]}" ')
    name = text[purpose.end() :] if (purpose := _FOR.match(text)) else text
    effect = listed(name, run.effects)
    if effect and (purpose or values.squeezed(name) not in map(values.squeezed, effect.also)):
        return run.swapped((0, 0), "aside ")
    return None


def _require_no_trait(run: LooseWords) -> None:
    """Object to a trait that is not in the pool, so that `agile lockpicking` never rolls agile alone."""
    if run.sheet is None:
        return
    counted = {part.name for part in run.pool}
    loose = [(trait.name, start, end) for trait, start, end in traits_in(run.words, run.sheet)]
    first = len(run.words) - len(_JOINED.sub("", run.words))
    if any(counted) and (slip := near_trait_here(Reader(run.words, first), run.sheet)):
        loose.append((slip[0], first, slip[1]))
    for word in _LONG_WORD.finditer(run.words) if any(counted) else ():
        if near := names.nearest(word[0], run.sheet.spellings, _LIKENESS_IN_A_SENTENCE):
            loose.append((near, *word.span()))
    for name, start, end in loose:
        if name not in counted and getattr(run.sheet.trait(name), "name", None) not in counted:
            alone = start == first and not re.search(r"\w", run.words[end:])
            span = (0, len(run.words)) if alone else (start, end)
            why = Phrase("Put + before {trait} to add it to the pool, or # to make it a label.", trait=name)
            added, instead = run.moved(span, f"+ {name}"), name + run.swapped(span)[run.pool_end :]
            raise Unclear(why, *([added, run.quoted] if any(counted) else [run.quoted, instead, added]))
