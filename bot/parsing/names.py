"""Names as people type them: cleaning them, telling them apart and finding them again."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import TypeVar

from bot.i18n.phrase import Refused

T = TypeVar("T")

LONGEST_NAME = 32

_APOSTROPHES = re.compile("[’‘ʼ´`′]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+m")  # Comes along with text copied from a terminal.
_JOINER = "\u200d"  # Holds emoji such as families together.
# Normalising sorts the marks on a letter, in time that is the square of their number. No script needs more.
_MOST_MARKS = 30
_LONGEST_FOLDED = 500  # Nothing longer is a name, and one character can unfold into eighteen.
_VOICING_MARKS = "\uff9e\uff9f"  # Unicode calls these letters, but they normalise to marks.
# Letters that Unicode does not decompose into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})


def cleaned(text: str) -> str:
    """Make text one line, without the invisible characters that can hide or reorder it."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", "".join(_visible(_COLOUR_CODE.sub("", text))))
    return " ".join(text.split()).strip(_JOINER + " ")


def _visible(text: str) -> Iterator[str]:
    marks = 0
    for char in text:
        category = unicodedata.category(char)
        if char == _JOINER:
            yield char
        elif char.isspace() or category not in ("Cc", "Cf", "Cs"):
            marks = marks + 1 if category[0] == "M" or char in _VOICING_MARKS else 0
            if marks <= _MOST_MARKS:
                yield char


def line(text: str, longest: int) -> str:
    """Clean a line of text, and refuse it if it is too long."""
    text = cleaned(text)
    if len(text) > longest:
        raise Refused("“{text}” is too long: the most is {longest} characters.", text=text, longest=longest)
    return text


def name(text: str) -> str:
    """Clean a name, and refuse it if it is empty or too long."""
    if not cleaned(text):
        raise Refused("A name is needed.")
    return line(text, LONGEST_NAME)


def key(text: str) -> str:
    """Give the form in which names are compared. Letter case is ignored, but Åsa is not Asa."""
    return _APOSTROPHES.sub("'", cleaned(text)).casefold().replace(_JOINER, "")


def folded(text: str) -> str:
    """Give a name's key without accents, so that it can be typed on a keyboard that lacks them."""
    if (letters := key(text)).isascii() or len(letters) > _LONGEST_FOLDED:
        return letters
    letters = unicodedata.normalize("NFKD", letters.translate(_PLAIN_LETTERS))
    return "".join(char for char in letters if not unicodedata.combining(char))


def any_of(words: Iterable[str]) -> str:
    """Make a regular expression for any of these words, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def matches(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Find things by their whole name, or else without accents, or else by the start of a word."""
    things, exact, loose = list(things), key(typed), folded(typed)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: key(name) == exact,
        lambda name: folded(name) == loose,
        lambda name: bool(loose) and f" {loose}" in f" {folded(name)}",
    )
    return next((found for test in tests if (found := [t for t in things if test(name_of(t))])), [])


def containing(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Find the things whose names contain the text, with those that begin with it first."""
    loose = folded(typed)
    found = [thing for thing in things if loose in folded(name_of(thing))]
    return sorted(found, key=lambda thing: not folded(name_of(thing)).startswith(loose))


def nearest(typed: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """Find the name that a misspelling most likely means."""
    if len(typed) > 4 * LONGEST_NAME:
        return None
    by_fold = {folded(name): name for name in names}
    close = get_close_matches(folded(typed), by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def find(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> T:
    """Find the one thing that a typed name means, or refuse."""
    things = list(things)
    found = matches(typed, things, name_of)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused("“{typed}” could be {names}. Say which.", typed=typed, names=[*map(name_of, found)])
    raise not_found(typed, map(name_of, things))


def not_found(typed: str, names: Iterable[str]) -> Refused:
    """Make the refusal for an unknown name, which suggests the one that it is part of or near."""
    names = list(names)
    if near := next(iter(matches(typed, names, str)), None) or nearest(typed, names):
        return Refused("There is no “{typed}” here. Did you mean {near}?", typed=typed, near=near)
    return Refused("There is no “{typed}” here.", typed=typed)
