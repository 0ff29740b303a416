"""Parse what follows ordinary dice: a total to reach, repeats, and a comment by the rule for labels."""

import re
from dataclasses import replace

from bot.checks.dice.arithmetic import Terms
from bot.checks.dice.rules import either_way, is_rules, rank_in_words
from bot.checks.parse import flags, label, vocabulary
from bot.checks.parse.flags import Flags
from bot.checks.state.sums import Expression, Test
from bot.i18n.phrase import Phrase
from bot.i18n.synonyms import Synonyms
from bot.i18n.words import words
from bot.parsing import names
from bot.parsing.check_words import AND_WORD, BEGINS, ENDS, LETTER, MINUS, PLUS, either, pattern
from bot.parsing.reader import Reader, Unclear

LONGEST = 100

MARK = pattern(rf"#|(?<= )!(?![!<>=\d]|p?$)|//(?= ?{LETTER})|(?<!\S)(?=[\"“”][^\"“”]*[\"“”]$)")
_TIMES_LATER = pattern(
    rf"{vocabulary.CLAUSE_PATTERNS['repeat'].pattern}|(?<= )[x×](?P<after>\d{{1,4}})(?![.,]?\w)"
    rf"|(?<= )(?P<before>{vocabulary.NUMBER}) {vocabulary.TIMES}$"
)
_TARGET = pattern(
    rf"(?:(?<![<>=])(?P<test>>=|≥|<=|≤|>|<|==?) ?"
    rf"|{BEGINS}(?:{vocabulary.CLAUSE_PATTERNS['vs'].pattern}|(?:vs\.? )?ac ?))"
    rf"(?P<number>-?\d{{1,9}})(?![\w.,]\d|\w| ?[{PLUS}{re.escape(MINUS)}*/] ?\d)"
)
_GLUED = pattern(r"[^\s,;:(\[\"“]*?[^\s.,;:?(\[\"“][^\s+-]*")
_UNDER = either(Synonyms("dice comment: under", "under, below"))
_LEAST = either(Synonyms("dice comment: minimum", "min, minimum"))
_MOST = either(Synonyms("dice comment: maximum", "max, maximum"))
_DASH = rf"(?<!\S)[{re.escape(MINUS)}]{{1,2}}"

# What other rollers' words may mean. A reading that begins with @ goes right after the last dice.
_REWORDED = (
    (pattern(rf"{BEGINS}{_UNDER} (\d+)"), (" <= {}", " < {}")),
    (pattern(rf"{BEGINS}{_LEAST}\.? ?(\d+)"), ("@mi{}",)),
    (pattern(rf"{BEGINS}{_MOST}\.? ?(\d+)"), ("@ma{}",)),
    (pattern(rf"{BEGINS}(?:reroll |r)(\d+)s?\b"), ("@ro{}", "@rr{}")),
    (pattern(rf"{BEGINS}ir(\d+)"), ("@r<{}",)),
    (pattern(rf"{BEGINS}(?:ie|explod\w+ ?)(\d*){ENDS}"), ("@!{}",)),
    (pattern(rf"{BEGINS}t ?(\d+)"), (" >= {}", "@>={}")),
    (pattern(r"(?<!\S)(\d+)\+"), ("@>={}", " >= {}")),
    (pattern(rf"{BEGINS}tl(\d+)"), ("@<={}", " <= {}")),
    (pattern(rf"(?<!\S)(?:[x×]|{vocabulary.TIMES}) ?(\d*[.,]?\d+)"), ("*{}", " repeat {}")),
    (pattern(rf"{_DASH}rr (\d+)"), (" repeat {}",)),
    (pattern(rf"{_DASH}[hp](?!\S)"), (" private:True",)),
    (pattern(rf"{BEGINS}{vocabulary.ADVANTAGE}{ENDS}"), (" adv",)),
    (pattern(rf"{BEGINS}{vocabulary.DISADVANTAGE}{ENDS}"), (" dis",)),
)
# These may change the dice only where they are the whole comment.
_ALONE = (
    (pattern(vocabulary.HALF), ("/2",)),
    (pattern(vocabulary.DOUBLE), ("*2",)),
    (pattern(rf"(?:{vocabulary.CHOOSE} )?{_MOST}|hi?"), ("@kh1",)),
    (pattern(rf"(?:{vocabulary.CHOOSE} )?{_LEAST}|lo?"), ("@kl1", "@dl1")),
    (pattern("a"), (" adv",)),
    (pattern("d"), (" dis",)),
)
_AND_LAST = pattern(rf"(?:{BEGINS}{AND_WORD})?\W*$")
_WORD_NEXT = pattern(rf" {LETTER}")
_ABOUT_DICE = pattern(rf"{BEGINS}(?:{'|'.join(label.TERMS.values())}|{label.ABBREVIATION}){ENDS}")


def with_rest(found: Expression, terms: Terms) -> tuple[Expression, Flags]:
    """Parse the text after the dice, where the reader of `terms` stands."""
    reader, seen = terms.reader, flags.NO_FLAGS
    dice, mark = reader.text[: reader.at], MARK.search(reader.text, reader.at)
    rest = reader.text[reader.at : mark.start() if mark else None]
    marked = reader.text[mark.end() :].strip() if mark else ""
    if marked.isdecimal() and not rest and reader.rest[1] != " ":
        raise either_way(reader.rest, f"{dice} repeat {marked}", f"{dice} #{marked}")
    if (junk := _GLUED.match(rest)) and not (_TARGET.match(rest) or _alone(rest)):
        why = Phrase("“{typed}” after the dice is not notation that I know.", typed=junk[0])
        raise Unclear(why, reader.swapped(reader.at, reader.at + junk.end()), f"{dice} #{reader.rest}")
    kept = ""
    if target := _TARGET.search(rest):
        found, rest, kept = (
            replace(found, target=_target(target)),
            rest.replace(target[0], " ", 1),
            f" {target[0]}",
        )
    if times := _TIMES_LATER.search(rest):
        count = flags.number(times["count"] or times["after"] or times["before"])
        found, rest, kept = (
            replace(found, times=count),
            rest.replace(times[0], " ", 1),
            f"{kept} repeat {count}",
        )
    rest = " ".join(rest.split()).strip(" ,;:.")
    if private := flags.PRIVATE_ALONE.fullmatch(rest):
        seen, rest = flags.privacy(private), ""
    if unclear := _question(rest, Reader(dice, terms.last_dice_end), kept):
        raise Unclear(unclear.phrase, *(_marked(each, marked) for each in unclear.rewrites))
    quoted = vocabulary.QUOTED.fullmatch(marked)
    text = f"{rest.strip(' -')} {quoted[1] if quoted else marked}"
    return replace(found, comment=names.line(text, LONGEST)), seen


def _marked(rewrite: str, marked: str) -> str:
    return f"{rewrite} {marked}" if "#" in rewrite or not marked else f"{rewrite} #{marked}"


def _target(match: re.Match[str]) -> tuple[Test, int]:
    test, number = match["test"] or ">=", int(match["number"])
    if test[0] == "=":
        return "=", number
    return (">=", number + (test == ">")) if test[0] in ">≥" else ("<=", number - (test == "<"))


def _question(rest: str, dice: Reader, kept: str) -> Unclear | None:
    """Ask about a comment that may be meant to change the dice. `dice` stands after the last of them."""
    as_comment = f"{dice.text}{kept} #{rest}"
    if alone := _alone(rest):
        return _dice_or_comment(rest, *(_with(dice, each) + kept for each in alone), as_comment)
    doubt = label.doubt(rest, after_dice=True, in_a_check=False)
    if doubt is None:
        return None
    kind, found = doubt
    if kind == "privacy":
        private = " ".join([as_comment, *flags.privacy(found).written(words())])
        return Unclear(label.maybe_private(found[0]), private, as_comment)
    if keyword := label.keyword_meant(found):
        meant = f"{dice.text}{kept} {Reader(rest).swapped(*found.span('slip'), keyword)}"
        return _dice_or_comment(found[0], meant, as_comment)
    span, readings = _readings(kind, found, aimed=bool(_TARGET.search(kept)))
    others = f"{kept} {Reader(rest).swapped(*span)}".rstrip()
    # A count of the last dice makes no sense where numbers are added after them.
    meant_as = [_with(dice, each) + others for each in readings if dice.done or each[:2] not in ("@<", "@>")]
    if kind == "dice" and not is_rules(found[0]):
        before = _AND_LAST.sub("", rest[: span[0]])
        meant_as.insert(0, f"{dice.text}{kept} {before}; {rest[span[0] :]}")
    if (kind == "rank" and _WORD_NEXT.match(rest, span[1])) or (
        kind == "number" and span == found.span() and rest != found[0] and not _ABOUT_DICE.search(rest)
    ):
        meant_as.insert(0, as_comment)  # As in `2d6 low blow` and `8d6 fireball level 3`.
    return _dice_or_comment(rest[slice(*span)], *meant_as, as_comment)


def _alone(rest: str) -> tuple[str, ...]:
    return next((readings for word, readings in _ALONE if word.fullmatch(rest)), ())


def _readings(kind: str, found: re.Match[str], *, aimed: bool) -> tuple[tuple[int, int], list[str]]:
    """List the notation that a doubtful part of a comment may stand for, and give that part's span."""
    if kind == "rank":
        return found.span(), [f"@{rank_in_words(found)[1]}"]
    for wording, meanings in _REWORDED:
        if (known := wording.search(found.string)) and known.start() <= found.start() < known.end():
            readings = [meaning.format(*known.groups()) for meaning in meanings]
            return known.span(), [each for each in readings if not (aimed and _TARGET.fullmatch(each[1:]))]
    if kind == "number":
        count = flags.number(found["count"] or "1")
        return found.span(), [f" >= {count}"] * (not aimed) + [f"+{count}"]
    clause = label.clause(kind, found)
    glued = [f"@{found[0]}"] * is_rules(found[0])
    return found.span(), glued + [f" {clause}"] * bool(clause)


def _with(dice: Reader, reading: str) -> str:
    if reading[0] == "@":
        return dice.swapped(dice.at, dice.at, reading[1:])
    return f"({dice.text}){reading}" if reading[0] in "*/" else dice.text + reading


def _dice_or_comment(typed: str, *rewrites: str) -> Unclear:
    why = Phrase("“{typed}” could be part of the dice or of the comment.", typed=typed.strip())
    return Unclear(why, *rewrites)
