"""Parse TOML as people write it: keys in any case or language, and refusals that name the line."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.parsing.text import FENCE, on_line

MOST_KEYS = 500
DEEPEST = 8  # Of brackets, and of parts in a dotted key, which cost tomllib the square of their number.
_LARGEST_INTEGER = 2**63

# Strings and comments are matched only to skip them. An unclosed one matches too, so nothing is rescanned.
_SKIPPED = (
    r'''"""(?:[^"\\]|\\[\s\S]?|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*+"""
)
_PUNCTUATION = re.compile(rf"{_SKIPPED}|[\[\]{{}}=,.\n]")
# TOML wants quotes around a key such as låsdyrkning or sleight of hand, and nobody expects it to.
_KEY = r"(?>[^\W\d](?:[\w'’ -]*\w)?)"
_INFORMAL = re.compile(
    rf"^[ \t]*+(?:(?P<key>{_KEY})(?=[ \t]*+=)|\[[ \t]*+(?P<table>{_KEY}(?:\.{_KEY})?)[ \t]*+\])"
    rf"|(?P<boolean>=[ \t]*+(?i:true|false))(?=[ \t]*+(?:#|$))|(?P<fence>{FENCE})|{_SKIPPED}",
    re.MULTILINE,
)


@dataclass(frozen=True)
class TomlEntry:
    """A key as it was spelt, its value, and the table that it is in."""

    key: str
    value: Any
    table: "TomlEntry | None"
    lines: Sequence[str]

    @property
    def line(self) -> int | None:
        """Find the line of this entry. That is a search, so ask only when there is something to refuse."""
        if self.table is None:
            return None
        start = self.table.line  # A key such as damage comes in several tables.
        return line_of(self.lines, self.key, start or 1) or start

    @contextmanager
    def here(self) -> Iterator[None]:
        """Name this entry's line in any refusal from within."""
        try:
            yield
        except Refused as refused:
            raise on_line(self.line, refused.phrase) from None

    def text(self) -> str:
        """Give the value as text, and refuse a list or a table."""
        return self._text(self.value)

    def _text(self, value: object) -> str:
        if isinstance(value, dict | list):
            raise Refused("{key} must be one value, not a list or a table.", key=self.key)
        if isinstance(value, int) and abs(value) > _LARGEST_INTEGER:
            raise Refused("That number is too large.")
        return str(value)

    def texts(self) -> list[str]:
        """Give the items of a list, or of a text with commas in it."""
        return [*map(self._text, self.value)] if isinstance(self.value, list) else values.items(self.text())

    def paragraphs(self) -> str:
        """Give the value as text. A list becomes one line for each item."""
        return "\n".join(self.texts()) if isinstance(self.value, list) else self.text()

    def entries(self) -> Iterator["TomlEntry"]:
        """Yield the entries of this table, and refuse a value that is not a table."""
        with self.here():
            if not isinstance(self.value, dict):
                raise Refused(
                    "{key} must be a table, with [{key}] on a line above its entries.", key=self.key
                )
        for key, value in self.value.items():
            yield TomlEntry(key, value, self, self.lines)

    def fields(self, known: Mapping[str, Iterable[str]]) -> dict[str, "TomlEntry"]:
        """Give the entries under their proper keys. `known` has the other spellings of each key."""
        proper = {values.squeezed(word): key for key, others in known.items() for word in (key, *others)}
        found: dict[str, TomlEntry] = {}
        for entry in self.entries():
            with entry.here():
                key = proper.get(values.squeezed(entry.key))
                if key is None:
                    near = names.nearest(entry.key, known)
                    meant = [near] if near else list(known)
                    raise Refused("There is no key “{key}”. Did you mean {near}?", key=entry.key, near=meant)
                if key in found:
                    raise Refused("This is set twice.")
                found[key] = entry
        return found


def parse_document(text: str) -> TomlEntry:
    """Parse a whole file as one table. Keys need no quotes, and true and false may be in any case."""
    text = _INFORMAL.sub(_as_strict_toml, text.replace("\u00a0", " "))
    return TomlEntry("", parse_toml(text), None, text.split("\n"))


def _as_strict_toml(match: re.Match[str]) -> str:
    if match["key"]:
        return f'"{match["key"]}"'
    if match["table"]:
        return '["' + match["table"].replace(".", '"."') + '"]'
    return "" if match["fence"] else match[0].lower() if match["boolean"] else match[0]


def parse_toml(text: str) -> dict[str, Any]:
    """Parse strict TOML. A refusal names the line but never quotes it, since it may hold a token."""
    _require_within_limits(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        lines = text.rstrip("\n").split("\n")
        at = re.search(r"at line (\d+)", str(error))
        number = min(int(at[1]), len(lines)) if at else len(lines)
        raise on_line(number, _cause(lines[number - 1], str(error))) from None


def line_of(lines: Sequence[str], key: str, start: int = 1) -> int | None:
    """Find the first line, from `start` on, that sets a key or begins its table."""
    pattern = re.compile(rf"""\s*+(?:\[.*\.|\[*+\s*+)["']?{re.escape(key)}["']?\s*+[=\].]""", re.IGNORECASE)
    return next((at for at, line in enumerate(lines[start - 1 :], start) if pattern.match(line)), None)


def _require_within_limits(text: str) -> None:
    depth = dots = keys = 0
    for token in _PUNCTUATION.finditer(text):
        mark = token[0][0]
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = 0 if mark in "[]{}=,\n" else dots + (mark == ".")
        keys += mark == "=" or (mark == "[" and depth == 1)
        if keys > MOST_KEYS:
            cause = Phrase("A file has at most {most} keys and tables.", most=MOST_KEYS)
        elif depth > DEEPEST or dots >= DEEPEST:
            cause = Phrase("This is nested too deeply: the most is {most} levels.", most=DEEPEST)
        else:
            continue
        raise on_line(text.count("\n", 0, token.start()) + 1, cause)


def _cause(line: str, error: str) -> Phrase:
    """Explain in plain words why tomllib refused a line."""
    if re.search("[“”„‘’]", line):
        return Phrase('Use straight quotes ("), not curly ones.')
    if "\u00a0" in line:
        return Phrase("There is a non-breaking space here. Type an ordinary one.")
    if "\\" in line:
        return Phrase("Put text with backslashes in single quotes, or use forward slashes.")
    if "overwrite" in error or "twice" in error:
        return Phrase("This is set twice.")
    if "=" not in line:
        return Phrase('Expected name = "value". Begin a title or a comment with #.')
    return Phrase(
        'Expected name = "value", with quotes around text, and around a name with spaces or å, ä, ö.'
    )
