"""Parse ordinary dice and their comment, as Avrae and Roll20 write them: `1d20+4`, `4d6kh3`, `3#2d6!`."""

import re
from dataclasses import replace

from bot.checks.dice.arithmetic import Terms
from bot.checks.parse import flags, label, vocabulary
from bot.checks.state.sums import Dice, Expression, Group, Noted, Operation, Term, Test
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names
from bot.parsing.check_words import BEGINS, ENDS, LETTER, MINUS, PLUS, WITH_WORD, D, either, pattern
from bot.parsing.reader import Reader, Unclear

MOST_DICE = 1000
MOST_TIMES = 20
LONGEST_COMMENT = 100


_ADVANTAGE = either(Synonyms("d20: advantage", "adv, advantage"))
_DISADVANTAGE = either(Synonyms("d20: disadvantage", "dis, disadv, disadvantage"))
_ADVANTAGE_WORD = pattern(
    rf"(?P<bracket>\()?(?:{BEGINS}{WITH_WORD} )?{BEGINS}-?(?:(?P<up>{_ADVANTAGE})|{_DISADVANTAGE}){ENDS}"
    r"(?! of\b)(?(bracket)\))"
)
_TIMES_FIRST = pattern(rf"(?:rr )?(\d{{1,4}})(?: ?# ?| ?[x×] | {vocabulary.TIMES} | (?=\d+{D}[\d%f]))")
_TIMES_LATER = pattern(
    rf"{vocabulary.CLAUSE_PATTERNS['repeat'].pattern}|(?<= )[x×](?P<after>\d{{1,4}})\b"
    rf"|(?<= )(?P<before>{vocabulary.NUMBER}) {vocabulary.TIMES}$"
)
_TARGET = pattern(
    rf"(?:(?P<test>>=|≥|<=|≤|>|<|==?) ?"
    rf"|{BEGINS}(?:{vocabulary.CLAUSE_PATTERNS['vs'].pattern}|(?:vs\.? )?ac ?))"
    rf"(?P<number>\d{{1,9}})(?![\w.,]\d|\w| ?[{PLUS}{re.escape(MINUS)}*/] ?\d)"
)
_MARK = pattern(rf"#|(?<= )!|//(?= ?{LETTER})")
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


def parse(text: str) -> Expression:
    """Parse ordinary dice. What follows them is a comment, unless it seems meant to change them."""
    text, private = flags.without_privacy(flags.line(text))
    text, name = flags.without_name(text)
    first = _TIMES_FIRST.match(text)
    start = first.end() if first else 0
    end = mark.start() if (mark := _MARK.search(text, start)) else len(text)
    advantages = {
        bool(advantage["up"]): advantage[0] for advantage in _ADVANTAGE_WORD.finditer(text, start, end)
    }
    if advantages:
        text = text[:start] + " ".join(_ADVANTAGE_WORD.sub("", text[start:end]).split()) + " " + text[end:]
    advantage: Test | None = None if len(advantages) != 1 else "highest" if True in advantages else "lowest"
    try:
        found = _parse(Reader(text.strip(), start), advantage, int(first[1]) if first else 1)
    except Unclear as unclear:
        kept = [
            each if not advantage or each == text.strip() else _with_advantage(each, *advantages.values())
            for each in unclear.rewrites
        ]
        raise flags.put_back(Unclear(unclear.phrase, *kept), private, name) from None
    return replace(found, private=private or found.private, name=name)


def is_no_pool(term: Term) -> bool:
    """Tell whether dice cannot be a check: they are not d6, or are kept, dropped or multiplied."""
    if isinstance(term, Dice):
        return term.faces != range(1, 7) or any(rule.action in ("keep", "drop") for rule in term.rules)
    if isinstance(term, Operation):
        sides = [side for side in (term.left, term.right) if side is not None]
        return term.operator == "*" or any(map(is_no_pool, sides))
    if isinstance(term, Group):
        return bool(term.rules) or any(map(is_no_pool, term.items))
    return isinstance(term, Noted) and is_no_pool(term.term)


def _with_advantage(text: str, advantage: str) -> str:
    head, mark, comment = text.rpartition(" #")
    return f"{head} {advantage}{mark}{comment}" if mark else f"{text} {advantage}"


def _parse(reader: Reader, advantage: Test | None, times: int) -> Expression:
    terms = Terms(reader, advantage)
    found = Expression(terms.sum(), times)
    if terms.advantage:
        raise Unclear(Phrase("Advantage and disadvantage are for a single die, such as 1d20."), reader.text)
    found = _with_rest(found, reader)
    if not terms.dice:
        why = Phrase("Begin with dice, such as 1d20+4, 2d6+3 or 4d6kh3.")
        if reader.text[0] in PLUS + MINUS:
            raise Unclear(why, reader.swapped(0, 0, "1d20"))
        raise Unclear(why, reader.swapped(0, 0, "1d"), re.sub(r"\d+", r"\g<0>d6", reader.text, count=1))
    if not 1 <= found.times <= MOST_TIMES or terms.dice * found.times > MOST_DICE:
        raise Refused(
            "The most is {dice} dice in all, and from 1 to {times} repeats.", dice=MOST_DICE, times=MOST_TIMES
        )
    return found


def _with_rest(found: Expression, reader: Reader) -> Expression:
    mark = _MARK.search(reader.text, reader.at)
    rest = reader.text[reader.at : mark.start() if mark else None]
    marked = reader.text[mark.end() :] if mark else ""
    if rest[:1].isalnum() and not _TARGET.match(rest):
        junk = rest.split()[0]
        why = Phrase("“{typed}” after the dice is not notation that I know.", typed=junk)
        raise Unclear(
            why, reader.swapped(reader.at, reader.at + len(junk)), reader.swapped(reader.at, reader.at, " #")
        )
    if target := _TARGET.search(rest):
        found, rest = replace(found, target=_target(target)), rest.replace(target[0], " ", 1)
    if times := _TIMES_LATER.search(rest):
        count = flags.number(times["count"] or times["after"] or times["before"])
        found, rest = replace(found, times=found.times * count), rest.replace(times[0], " ", 1)
    rest = " ".join(rest.split())
    if flags.PRIVATE_ALONE.fullmatch(rest):
        found, rest = replace(found, private=True), ""
    _require_only_words(flags.PRIVATE_LAST.sub("", rest), reader)
    comment = f"{rest} {marked}".strip(" ,;:.-")
    if last := flags.PRIVATE_LAST.search(comment) or flags.PRIVATE_LAST.search(rest):
        found, comment = replace(found, private=True), comment.replace(last[0], "", 1)
    return replace(found, comment=names.line(comment, LONGEST_COMMENT))


def _target(match: re.Match[str]) -> tuple[Test, int]:
    test, number = match["test"] or ">=", int(match["number"])
    if test[0] == "=":
        return "=", number
    return (">=", number + (test == ">")) if test[0] in ">≥" else ("<=", number - (test == "<"))


def _require_only_words(rest: str, reader: Reader) -> None:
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
