"""A whole check, from the `dice` field and the options beside it."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.characters.reading.pools import Reader, read_number, read_pool, require_few_enough
from bot.characters.state.sheet import Sheet, total
from bot.checks.reading import labels
from bot.checks.state import Request
from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names
from bot.parsing.check_words import FOR, KEYWORD, LATER_CLAUSE, MENTION, PAUSE, SIGN, clause_of
from engine.checks import Kind, shares

T = TypeVar("T")

LONGEST_CHECK = 300
LONGEST_LABEL = 100
_LARGEST_ID = 2**63 - 1


@dataclass(slots=True)
class Details:
    """All of a check but its pool. `against` is a number of dice, and `person` a user's id."""

    difficulty: int | None = None
    against: int | None = None
    person: int | None = None
    aside: int | None = None
    effect: str | None = None
    label: str | None = None


def parse(
    text: str, sheet: Sheet | None = None, options: Details | None = None
) -> tuple[Request, int | None]:
    """The check, and the person whom it is against, if any."""
    reader = Reader(names.line(text, LONGEST_CHECK))
    parts = read_pool(reader, sheet)
    pool, details = total(parts), replace(options) if options else Details()
    require_few_enough(pool)
    character = sheet.name if sheet and parts[0].kind != "modifier" else ""
    if not reader.done:
        reader.take(PAUSE)
        labels.require_no_second_number(reader, pool)
        if character and not reader.sees(KEYWORD):
            labels.require_no_loose_trait(reader, sheet)
        _read_details(reader, details)
    kind, other = _opposition(details)
    effect, label = _short(details.effect), _short(details.label)
    if effect and not details.aside:
        raise Refused("An effect needs dice set aside for it, as in 6 aside 2 for speed vs 3.")
    request = Request(parts, kind, other, details.aside or 0, effect, label, character)
    if request.aside or not pool:
        _require_dice(request)
    return request, details.person


def with_against(options: Details, text: str | None) -> Details:
    """The `against` option is a number of dice, or a mention."""
    if text is None:
        return options
    reader, details = Reader(names.line(text, LONGEST_CHECK)), replace(options)
    _read_opponent(reader, details)
    reader.take(PAUSE)
    if not reader.done:
        raise _no_opponent()
    return details


def parse_split(
    texts: tuple[str, str], dice: tuple[int, int | None], sheet: Sheet | None = None
) -> tuple[Request, Request]:
    """Two actions at once. Unless its dice are given, the second gets what the first leaves."""
    (first, person), (second, other_person) = parse(texts[0], sheet), parse(texts[1], sheet)
    if person or other_person:
        raise Refused("Two actions at once cannot be against a person. Type their dice, as in 5 against 3.")
    larger, legal = max(first.pool, second.pool), shares(first.pool, second.pool)
    if dice[0] not in legal or dice[1] not in (None, larger - dice[0]):
        raise Refused(
            "The larger pool, {larger}, is divided between the actions, and neither gets more than its own "
            "pool ({first} and {second}). So give the first from {least} to {most}, and the second the rest.",
            larger=larger,
            first=first.pool,
            second=second.pool,
            least=legal[0],
            most=legal[-1],
        )
    both = replace(first, share=dice[0]), replace(second, share=larger - dice[0])
    for request in both:
        _require_dice(request)
    return both


def parse_answer(text: str, sheet: Sheet | None) -> Request:
    """The dice of a person who was challenged."""
    request, person = parse(text, sheet)
    if person or request.kind != "plain":
        raise Refused("Give only your own dice, such as 5 or agile + dodging. The opponent is already known.")
    return request


def require_known_opponent(person: int | None) -> None:
    """Odds cannot be given against a person, whose dice are not known yet."""
    if person:
        raise Refused("Odds need the opponent's dice as a number, as in 5 against 3.")


def _agreed(old: T | None, new: T, what: Phrase) -> T:
    """Something may be said twice, as long as it is the same both times."""
    if old is not None and names.key(str(old)) != names.key(str(new)):
        raise Refused("{what} is given twice, and the two differ. Give it once, as in 5 vs 3.", what=what)
    return new


def _read_details(reader: Reader, details: Details) -> None:
    _read_clauses(reader, details)
    if reader.done:
        return
    marked = reader.rest.startswith("#")
    label = _label_before_clauses(reader, details, marked=marked)
    label = label[1:].strip(" ,;:") if marked else labels.plain_words(label)
    if label:
        details.label = _agreed(details.label, label, Phrase("The label"))


def _label_before_clauses(reader: Reader, details: Details, *, marked: bool) -> str:
    """`5 pick the lock vs 3` has a difficulty. `4 fight against 2 goblins` could be read either way."""
    later = LATER_CLAUSE.search(reader.text, reader.at)
    if later is None:
        return reader.rest
    trial = Reader(reader.text, later.start())
    _read_clauses(trial, Details())
    if trial.done:
        _read_clauses(Reader(reader.text, later.start()), details)
        return reader.text[reader.at : later.start()]
    if marked:
        return reader.rest
    raise Refused(
        "“{typed}” could be part of the check or of its label. Put the label last, after a #, "
        "as in 5 vs 3 #pick the lock.",
        typed=reader.text[later.start() :],
    )


def _read_clauses(reader: Reader, details: Details) -> None:
    while keyword := reader.take(KEYWORD):
        clause = clause_of(keyword[1])
        if clause == "aside":
            _read_aside(reader, details)
        elif clause == "against" or reader.sees(MENTION):
            _read_opponent(reader, details)
        else:
            _read_difficulty(reader, details)
        reader.take(PAUSE)


def _read_difficulty(reader: Reader, details: Details) -> None:
    difficulty = read_number(reader)
    if difficulty is None and not reader.sees(SIGN):
        raise Refused("The difficulty is missing. It is a number, as in 5 vs 3.")
    if difficulty is None or difficulty < 0:
        raise Refused("The difficulty is a number from 0 up, with no sign before it, as in 5 vs 3.")
    details.difficulty = _agreed(details.difficulty, difficulty, Phrase("The difficulty"))


def _read_opponent(reader: Reader, details: Details) -> None:
    if (mention := reader.take(MENTION)) and 0 < int(mention[1]) <= _LARGEST_ID:
        details.person = _agreed(details.person, int(mention[1]), Phrase("The opponent"))
    elif not mention and (dice := read_number(reader)) is not None:
        details.against = _agreed(details.against, max(0, dice), Phrase("The opponent"))
    else:
        raise _no_opponent()


def _no_opponent() -> Refused:
    return Refused(
        "Give the opponent's dice as a number, as in 5 against 3, or pick a person in the opponent option."
    )


def _read_aside(reader: Reader, details: Details) -> None:
    aside = read_number(reader)
    if aside is None or aside < 0:
        raise Refused("Say how many dice are set aside, as in 6 aside 2 vs 3.")
    details.aside = _agreed(details.aside, aside, Phrase("The number of dice set aside"))
    if reader.take(FOR):
        later = LATER_CLAUSE.search(reader.text, reader.at)
        effect = reader.text[reader.at : later.start() if later else None].partition("#")[0]
        reader.at += len(effect)
        details.effect = _agreed(details.effect, labels.plain_words(effect), Phrase("The effect"))


def _opposition(details: Details) -> tuple[Kind, int]:
    if details.difficulty is None and details.against is None:
        return "plain" if details.person is None else "opposed", 0
    if (details.difficulty, details.against, details.person).count(None) < 2:
        raise Refused("A check has one difficulty or one opponent: either 5 vs 3 or 5 against 3.")
    other = details.difficulty or details.against or 0
    require_few_enough(other)
    return "opposed" if details.difficulty is None else "simple", other


def _short(text: str | None) -> str:
    return names.line(text, LONGEST_LABEL) if text else ""


def _require_dice(request: Request) -> None:
    check = request.check
    if check.dice < 0:
        raise Refused(
            "That sets aside {aside} from a pool of {pool}. Set aside fewer, as in 6 aside 2 vs 3.",
            aside=check.aside,
            pool=check.pool,
        )
    if not check.may_be_tried:
        raise Refused("With no dice to roll, only difficulty 0 may be tried, as in 0 vs 0.")
