"""All of a check after its pool, in any order: its clauses, and the words that are its label."""

import re

from bot.checks.parse import vocabulary
from bot.checks.parse.aside import names_effects, read_aside, read_purchases
from bot.checks.parse.draft import Details, Draft, read_count
from bot.checks.parse.flags import PRIVATE_ALONE, PRIVATE_LAST, number
from bot.checks.parse.label import Run, label_of
from bot.checks.parse.opposition import read_opposition
from bot.checks.parse.vocabulary import CLAUSE_PATTERNS, GAP, LATER_CLAUSE, MARK, OPTION, QUOTED
from bot.checks.state.effects import Effect
from bot.i18n.phrase import Phrase
from bot.parsing.check_words import LETTER, MENTION, pattern
from bot.parsing.reader import Reader, Unclear

_NEXT_OPTION = pattern(rf" (?={LETTER}+:\S)|$")
_ENDS_OF_WORDS = (
    LATER_CLAUSE,
    PRIVATE_LAST,
    pattern(rf"(?<= )(?:#(?!\d)|[(\[](?={LATER_CLAUSE.pattern}))|{QUOTED.pattern}$"),
)


def read_clauses(draft: Draft) -> None:
    """Read to the end of the text."""
    reader = draft.reader
    while reader.take(GAP) and not reader.done:
        if quoted := reader.take(QUOTED):
            draft.label.append(quoted[1])
        elif reader.take(MARK):
            _read_marked(draft)
        elif not _read_clause(draft) and not _read_bracketed(draft) and not _read_bare(draft):
            _read_words(draft)


def _read_clause(draft: Draft) -> bool:
    reader, start = draft.reader, draft.reader.at
    if option := reader.take(OPTION):
        _read_option(draft, option)
        return True
    kind, match = next(
        ((k, m) for k, each in CLAUSE_PATTERNS.items() if (m := reader.take(each))), ("", None)
    )
    if match is None:
        return False
    if kind in ("vs", "against"):
        read_opposition(draft, kind, start)
    elif kind == "repeat":
        draft.times = draft.agreed(draft.times, number(match["count"]), Phrase("The number of rolls"), start)
    elif kind == "defence":
        draft.effects.append(Effect(match["name"], number(match["count"])))
    else:
        read_aside(draft, read_count(draft) if kind == "aside" else number(match["count"]), start)
    return True


def _read_bracketed(draft: Draft) -> bool:
    """`5 (vs 3)`."""
    opening = draft.reader.sees(vocabulary.OPENING)
    if not opening or not LATER_CLAUSE.match(draft.reader.text, opening.end()):
        return False
    draft.reader.at = opening.end()
    _read_clause(draft)
    draft.reader.take(vocabulary.CLOSING)
    return True


def _read_bare(draft: Draft) -> bool:
    """What has no keyword, or no number. Inside a label it would be unclear."""
    reader, start = draft.reader, draft.reader.at
    if draft.unmarked is None and reader.sees(MENTION):
        read_opposition(draft, "against", start)
    elif purchase := reader.take(vocabulary.PURCHASE):
        read_aside(draft, number(purchase["count"]), start)
    elif (times := reader.sees(vocabulary.BARE_TIMES)) and not draft.label:
        reader.at = times.end()
        draft.times = draft.agreed(
            draft.times, number(times["count"] or "2"), Phrase("The number of rolls"), start
        )
    elif (word := reader.sees(PRIVATE_ALONE)) and _ends_here(draft, word.end()):
        reader.at, draft.details.private = word.end(), True
    elif (aside := reader.sees(vocabulary.BARE_ASIDE)) and names_effects(draft, aside):
        reader.at = aside.end()
        read_purchases(draft, None, start)
    else:
        return False
    return True


def _ends_here(draft: Draft, at: int) -> bool:
    after = Reader(draft.reader.text, at)
    after.take(GAP)
    return after.done or any(map(after.sees, (MARK, QUOTED, LATER_CLAUSE)))


def _read_option(draft: Draft, option: re.Match[str]) -> None:
    reader = draft.reader
    end = next(found for found in _NEXT_OPTION.finditer(reader.text, reader.at)).start()
    value, reader.at = reader.text[reader.at : end], end
    if option["label"]:
        draft.label.append(value)
    else:
        draft.details.effect = draft.agreed(draft.details.effect, value, Phrase("The effect"), option.start())


def _read_marked(draft: Draft) -> None:
    """After a #, all is label but for whole clauses at the end: `5 #sneak vs 3`."""
    reader = draft.reader
    later = LATER_CLAUSE.search(reader.text, reader.at) or PRIVATE_LAST.search(reader.text, reader.at)
    end = later.start() if later and _only_clauses(draft, later.start()) else len(reader.text)
    draft.label.append(reader.text[reader.at : end].strip(" ,;:"))
    reader.at = end


def _only_clauses(draft: Draft, at: int) -> bool:
    trial = Draft(Reader(draft.reader.text, at), Details(), draft.roller, draft.pool, draft.pool_end)
    while trial.reader.take(GAP) and not trial.reader.done:
        if not (trial.reader.take(QUOTED) or _read_clause(trial) or _read_bare(trial)):
            return False
    return True


def _read_words(draft: Draft) -> None:
    """`5 pick the lock vs 3` has a difficulty. `4 fight against 2 goblins` could be read either way."""
    reader, start = draft.reader, draft.reader.at
    end = min(
        (found.start() for each in _ENDS_OF_WORDS if (found := each.search(reader.text, start + 1))),
        default=len(reader.text),
    )
    if (quote := QUOTED.match(reader.text, end)) and not _is_doubtful(draft, start, len(reader.text)):
        end = quote.end()
    label = _label(draft, start, end)
    if (
        draft.unmarked is not None
        and draft.last_count
        and not reader.text[draft.last_count[1] : start].strip()
    ):
        why = Phrase(
            "“{typed}” could be part of the check or of its label.",
            typed=reader.text[draft.last_count[0] : end],
        )
        raise Unclear(why, reader.quoted(start, end), reader.quoted(draft.unmarked, end))
    draft.label.append(label)
    reader.at, draft.unmarked = end, start


def _label(draft: Draft, start: int, end: int) -> str:
    roller = draft.roller
    return label_of(
        Run(draft.reader.text, start, end, draft.pool_end, draft.pool, roller.sheet, roller.effects)
    )


def _is_doubtful(draft: Draft, start: int, end: int) -> bool:
    try:
        _label(draft, start, end)
    except Unclear:
        return True
    return False
