"""Deciding whether left-over words are a label, or a part of the check that was misunderstood."""

import re
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.characters.parse.trait_names import near_trait_here, traits_in
from bot.characters.state.sheet import Sheet, Sum, total
from bot.checks.parse import vocabulary
from bot.checks.parse.flags import AS_SOMEBODY, PRIVACY_WORDS, PRIVATE_WORD, number
from bot.checks.parse.vocabulary import OPTION_NAMES
from bot.checks.state.effects import ListedEffect, listed
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.parsing import check_words as words
from bot.parsing import names, values
from bot.parsing.check_words import (
    BEGINS,
    DICE,
    ENDS,
    KEYWORDS,
    LETTER,
    MENTION,
    MINUS,
    PLUS,
    ROLE,
    D,
    clause_of,
    either,
    pattern,
    sign_of,
)
from bot.parsing.reader import Reader, Unclear

_LONGEST_ABBREVIATION = 2
_SHORTEST_MISSPELLING = 5
_LIKENESS_IN_A_SENTENCE = 0.9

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

# These patterns find parts of a check among words that were to be its label.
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
_LONG_WORD = pattern(rf"(?<![\w-]){LETTER}{{7,}}(?![\w-])")
_EVERYDAY_VERBS = frozenset(map(names.folded, _VERBS))
_EVERYDAY = frozenset(map(names.folded, (*_LOOKALIKES, *_SHORT)))
_MISSPELT = [*(word for word in KEYWORDS if " " not in word), "private", "plus", "minus", "repeat"]
_LONG = [word for word in (*KEYWORDS, "private") if len(word) >= _SHORTEST_MISSPELLING and " " not in word]


@dataclass(frozen=True, slots=True)
class Hint:
    """The clauses that a number may belong to, and how many characters on each side suggest it."""

    meanings: tuple[str, ...]
    before: int = 0
    after: int = 0
    effect: str = ""


def find_hint(before: str, after: str, number: str) -> Hint | None:
    """Guess what a number in a label was meant as. None if it only counts, as in `climb 2 walls`."""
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


def misspelt_keyword(word: str, *, numbered: bool) -> str | None:
    """Find the keyword that a word may be a typo for. Less likeness will do before a number."""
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


def is_misspelt_secret(word: str) -> bool:
    """Tell whether a word is a privacy word with two letters swapped or one left out."""
    word = names.folded(word)
    if PRIVATE_WORD.fullmatch(word):
        return False
    lacking = (each for each in map(names.folded, PRIVACY_WORDS) if len(each) > _SHORTEST_MISSPELLING)
    return any(map(PRIVATE_WORD.fullmatch, _swaps(word))) or any(
        word == each[:at] + each[at + 1 :] for each in lacking for at in range(1, len(each) - 1)
    )


def _swaps(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))


@dataclass(frozen=True, slots=True)
class LooseWords:
    """The span of a check that may be its label, though no # marks it, and the pool before it."""

    text: str
    start: int
    end: int
    pool_end: int = 0
    pool: Sum = ()
    sheet: Sheet | None = None
    effects: Sequence[ListedEffect] = ()

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def without_ids(self) -> str:
        """Give the words with custom emoji and channel mentions blanked out, since those hold digits."""
        return EMOJI.sub(lambda found: " " * len(found[0]), self.words)

    @property
    def quoted(self) -> str:
        """Give the whole check with these words in quotes, which makes them a label."""
        return Reader(self.text).quoted(self.start, self.end)

    def swapped(self, span: tuple[int, int], new: str = " ") -> str:
        """Give the whole check with a span of these words replaced."""
        return Reader(self.text).swapped(self.start + span[0], self.start + span[1], new)

    def moved(self, span: tuple[int, int], new: str) -> str:
        """Give the whole check without a span of these words, and with `new` added after the pool."""
        return Reader(self.swapped(span)).swapped(self.pool_end, self.pool_end, f" {new} ")

    def unclear(self, typed: str, *rewrites: str) -> Unclear:
        return check_or_label(typed.strip(), *rewrites, *([] if self.quoted in rewrites else [self.quoted]))


def check_or_label(typed: str, *rewrites: str) -> Unclear:
    """Make the refusal for words that could be part of the check or of its label."""
    return Unclear(Phrase("“{typed}” could be part of the check or of its label.", typed=typed), *rewrites)


def label_of(run: LooseWords) -> str:
    """Accept the words as a label, or refuse them if they could also mean something else."""
    label = run.words.lstrip(MINUS).replace("( ", "(").replace("()", "").replace("[ ]", "").strip(" ,;:")
    if not label.strip(string.punctuation + " "):
        raise Unclear(
            Phrase("“{typed}” means nothing here.", typed=run.words), run.swapped((0, len(run.words)))
        )
    for ambiguities in _AMBIGUITIES:
        for ambiguity in ambiguities(run):
            raise ambiguity
    return label


def _mentions(run: LooseWords) -> Iterator[Unclear]:
    for found in MENTION.finditer(run.words):
        yield from _near_misses(replace(run, end=run.start + found.end()))
        why = Phrase("A mention means a challenge, and it is unclear whether that was meant.")
        yield Unclear(why, run.moved(found.span(), f"against {found[0]}"), run.swapped(found.span()))
    for found in ROLE.finditer(run.words):
        yield Unclear(Phrase("To have a whole role roll, use /call."), run.swapped(found.span()))
    for found in TYPED_MENTION.finditer(run.words):
        why = Phrase(
            "“{typed}” is only text. To challenge somebody, pick them in the opponent option.", typed=found[0]
        )
        yield Unclear(why, run.quoted)


def _keywords(run: LooseWords) -> Iterator[Unclear]:
    """Object to a keyword, as in `sneak against the guard`, but allow `lean against the door`."""
    for found in KEYWORD.finditer(run.words):
        clause = clause_of(found[1])
        if later := NUMBER.search(run.words, found.end()):
            rest = run.words[found.end() : later.start()] + run.words[later.end() :]
            kinds = ("vs", "against") if clause == "vs" and rest.strip() else (clause,)
            span = (found.start(), len(run.words))
            meant = [run.swapped(span, f" {rest} ") for _ in kinds]
            moved = [
                Reader(text).swapped(run.pool_end, run.pool_end, f" {kind} {number(later['count'])} ")
                for text, kind in zip(meant, kinds, strict=True)
            ]
            yield run.unclear(run.words[found.start() :], *moved)
        elif not EVERYDAY_VERB.search(run.words, 0, found.start()) or NEVER_EVERYDAY.match(found[1]):
            yield Unclear(
                MISSING[clause],
                *([] if run.words.strip(" .:=") == found[1] else [run.quoted]),
                run.swapped(found.span()),
            )


def _near_misses(run: LooseWords) -> Iterator[Unclear]:
    for found in OPTION_NAME.finditer(run.words):
        if option := names.nearest(found[1], OPTION_NAMES, 0.75):
            why = Phrase("Is “{typed}” a slip for {keyword}?", typed=found[1], keyword=option)
            yield Unclear(why, run.swapped(found.span(1), f" {option}"), run.quoted)
    for found in WORD_AND_NUMBER.finditer(run.words):
        secret = found.end() == len(run.words.rstrip(" .!")) and is_misspelt_secret(found["word"])
        if keyword := "private" if secret else misspelt_keyword(found["word"], numbered=bool(found["count"])):
            why = Phrase("Is “{typed}” a slip for {keyword}?", typed=found["word"], keyword=keyword)
            yield Unclear(why, run.swapped(found.span("word"), keyword), run.quoted)


def _signs(run: LooseWords) -> Iterator[Unclear]:
    for found in SIGNED.finditer(run.words):
        sign = "+" if sign_of(found["sign"]) > 0 else "-"
        yield run.unclear(found[0], run.moved(found.span(), f"{sign} {number(found['count'])}"))
    for found in DICE_NOTATION.finditer(run.words):
        yield run.unclear(found[0], run.moved(found.span(), f"+ {found[0]}"))
    for found in REPEATED.finditer(run.words):
        times = next(filter(None, found.groups()), "2")
        yield run.unclear(found[0], run.moved(found.span(), f"repeat {times}"))
    for found in FOREIGN.finditer(run.words):
        if not EVERYDAY_VERB.search(run.words, 0, found.start()):
            why = Phrase(
                "“{typed}” is not part of a check in this game. Add or take away dice instead.",
                typed=found[0].strip(),
            )
            yield Unclear(why, run.swapped(found.span()), run.quoted)


def _numbers(run: LooseWords) -> Iterator[Unclear]:
    """Object to a number, as in `climb 3` or `with 2 extra dice`, but allow `climb 2 walls`."""
    for found in NUMBER.finditer(run.without_ids):
        before, after = run.words[: found.start()], run.words[found.end() :]
        if not found["count"].isdigit():
            if not ARTICLE.fullmatch(found[0]):
                digits = run.swapped(found.span("count"), str(number(found["count"])))
                counts = (
                    re.search(r"\w", before)
                    and re.search(r"\w", after)
                    and not find_hint(before, after, found[0])
                )
                yield run.unclear(found[0], *([] if counts else [digits]))
        elif hint := find_hint(before, after, found[0]):
            span = (found.start() - hint.before, found.end() + hint.after)
            meant = [run.moved(span, f"{each} {found['count']}") for each in hint.meanings]
            if hint.effect:
                meant = [run.swapped(span, f" aside {found['count']} for {hint.effect} ")]
            elif "aside" in hint.meanings and FOR_NEXT.match(after):
                meant.insert(0, run.swapped(found.span(), f" aside {found['count']}"))
            yield (
                _second_number(run, found[0], meant)
                if not before.strip()
                else run.unclear(run.words[slice(*span)], *meant)
            )
    for found in ODD_NUMBER.finditer(run.without_ids):
        yield run.unclear(found[0], run.swapped(found.span()))


def _uncounted(run: LooseWords) -> Iterator[Unclear]:
    """Object to words that change the pool without a number, such as `with a bonus die` or `half`."""
    for found in UNCOUNTED_DICE.finditer(run.words):
        yield run.unclear(found[0], run.moved(found.span(), "+ 1" if found["more"] else "- 1"))
    for found in WITHOUT_NUMBER.finditer(run.words):
        yield run.unclear(run.words[found.start() :])
    if share := SHARE.fullmatch(run.words.strip(" ().")):
        dice = total(run.pool)
        yield run.unclear(
            share[0],
            run.moved((0, len(run.words)), f"- {dice - dice // 2}" if share["half"] else f"+ {dice}"),
        )


def _second_number(run: LooseWords, second: str, meant: list[str]) -> Unclear:
    if run.text[run.pool_end : run.start].strip(" ,.;:?") or not run.pool:
        return run.unclear(second, *meant)
    why = Phrase(
        "That is unclear. Type {first} + {second} to add them, {first} vs {second} for a difficulty, "
        "or {first} against {second} for an opposed check.",
        first=run.text[: run.pool_end].strip(),
        second=second.strip(),
    )
    return Unclear(why, *meant, run.quoted)


def _privacy(run: LooseWords) -> Iterator[Unclear]:
    """Object to words that may ask for privacy, as in `sneak secretly`, but allow `the secret door`."""
    for found in PRIVATE_WORD.finditer(run.words):
        last = not re.search(r"\w", run.words[found.end() :])
        if found["sure"] or (last and not EVERYDAY_VERB.search(run.words, 0, found.start())):
            why = Phrase("“{typed}” could mean that the roll is private.", typed=found[0])
            yield Unclear(
                why, f"{run.swapped(found.span())} private:True", f"{run.quoted} private:True", run.quoted
            )
    if FOR_THE_GM.fullmatch(run.words.strip(" ().")):
        why = Phrase("“{typed}” could mean that the roll is private.", typed=run.words.strip())
        yield Unclear(why, f"{run.swapped((0, len(run.words)))} private:True", run.quoted)


def _options(run: LooseWords) -> Iterator[Unclear]:
    """Object to what may be an option, such as `as Ogre`, but allow `as fast as I can`."""
    if (found := AS_SOMEBODY.fullmatch(run.words.strip())) and found["name"][0].isupper():
        yield run.unclear(run.words, run.swapped((0, len(run.words)), f' as:"{found["name"]}" '))
    for found in UNKNOWN_OPTION.finditer(run.words):
        yield Unclear(Phrase("There is no option “{typed}” here.", typed=found[0]), run.swapped(found.span()))


def _effects(run: LooseWords) -> Iterator[Unclear]:
    """Object to an effect that no dice are set aside for, as in `6 vs 3 for speed`."""
    purpose = FOR_NEXT.match(run.words)
    name = run.words[purpose.end() if purpose else 0 :].strip(" .,")
    effect = listed(name, run.effects)
    if effect and (purpose or values.squeezed(name) not in map(values.squeezed, effect.also)):
        yield run.unclear(run.words, run.swapped((0, 0), "aside "))


def _traits(run: LooseWords) -> Iterator[Unclear]:
    """Object to a trait that is not in the pool, so that `agile lockpicking` never rolls agile alone."""
    if run.sheet is None:
        return
    counted = {part.name for part in run.pool}
    loose = [(trait.name, start, end) for trait, start, end in traits_in(run.words, run.sheet)]
    first = len(run.words) - len(run.words.lstrip(" ([&/+"))
    first = joined.end() if (joined := JOINED.match(run.words, first)) else first
    if any(counted) and (slip := near_trait_here(Reader(run.words, first), run.sheet)):
        loose.append((slip[0], first, slip[1]))
    for word in _LONG_WORD.finditer(run.words) if any(counted) else ():
        if near := names.nearest(word[0], run.sheet.spellings, _LIKENESS_IN_A_SENTENCE):
            loose.append((near, *word.span()))
    for name, start, end in loose:
        if name not in counted and getattr(run.sheet.trait(name), "name", None) not in counted:
            span = (
                (0, len(run.words))
                if start == first and not re.search(r"\w", run.words[end:])
                else (start, end)
            )
            why = Phrase("Put + before {trait} to add it to the pool, or # to make it a label.", trait=name)
            added = run.moved(span, f"+ {name}")
            instead = name + run.swapped(span)[run.pool_end :]
            yield Unclear(why, *([added, run.quoted] if any(counted) else [run.quoted, instead, added]))


_AMBIGUITIES: tuple[Callable[[LooseWords], Iterator[Unclear]], ...] = (
    _mentions, _privacy, _options, _keywords, _near_misses, _signs, _numbers, _uncounted, _effects, _traits,
)  # fmt: skip
