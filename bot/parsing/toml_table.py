"""A TOML table as people write one: keys in any case or language, and refusals that name the line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.i18n.phrase import Refused
from bot.parsing import names, values
from bot.parsing.text import on_line, unfenced
from bot.parsing.toml_text import line_of, outside_long_texts, parse_toml

# TOML wants quotes around a key such as épée or sleight of hand, and nobody expects it to.
_BARE = r"(?>[^\W\d](?:[\w'’ -]*\w)?)"
_KEY = re.compile(rf"^([ \t]*+)({_BARE})(?=[ \t]*+=)", re.MULTILINE)
_HEADER = re.compile(rf"^([ \t]*+\[)[ \t]*+({_BARE}(?:\.{_BARE})?)[ \t]*+(?=\])", re.MULTILINE)
_TRUTH = re.compile(r"(?<==)([ \t]*+)(true|false)(?=[ \t]*+(?:#|$))", re.IGNORECASE | re.MULTILINE)
_LARGEST_INTEGER = 2**63


@dataclass(frozen=True)
class TomlEntry:
    """A key as it was spelt, its value, and the table that it is in."""

    key: str
    value: Any
    table: "TomlEntry | None"
    lines: Sequence[str]

    @property
    def line(self) -> int | None:
        """Searched for only when there is something to refuse."""
        return self.table._line_of(self.key) if self.table else None

    @contextmanager
    def here(self) -> Iterator[None]:
        """Name this entry's line in any refusal from within."""
        try:
            yield
        except Refused as refused:
            raise on_line(self.line, refused.phrase) from None

    def text(self) -> str:
        """The value as text, refused if it is a list or a table."""
        return self._text(self.value)

    def _text(self, value: object) -> str:
        if isinstance(value, dict | list):
            raise Refused("{key} must be one value, not a list or a table.", key=self.key)
        if isinstance(value, int) and abs(value) > _LARGEST_INTEGER:
            raise Refused("That number is too large.")
        return str(value)

    def texts(self) -> list[str]:
        """A list, or text with commas in it."""
        return [*map(self._text, self.value)] if isinstance(self.value, list) else values.items(self.text())

    def paragraphs(self) -> str:
        """Text, or a list with a line in each item."""
        return "\n".join(self.texts()) if isinstance(self.value, list) else self.text()

    def entries(self) -> Iterator["TomlEntry"]:
        """The entries of this table, refused if it is not one."""
        with self.here():
            if not isinstance(self.value, dict):
                raise Refused(
                    "{key} must be a table, with [{key}] on a line above its entries.", key=self.key
                )
        for key, value in self.value.items():
            yield TomlEntry(key, value, self, self.lines)

    def fields(self, known: Mapping[str, Iterable[str]]) -> dict[str, "TomlEntry"]:
        """The entries by their proper keys. `known` has each key's other spellings."""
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

    def _line_of(self, key: str) -> int | None:
        """Searched from this table's own line, since a key such as damage comes in several."""
        own = self.line
        start = (own or 1) - 1
        dotted = re.compile(rf"""\s*+\[.*\.["']?{re.escape(key)}["']?\s*+\]""")
        header = next((at for at, line in enumerate(self.lines[start:], 1) if dotted.match(line)), None)
        found = [at for at in (header, line_of("\n".join(self.lines[start:]), key)) if at]
        return start + min(found) if found else own


def document(text: str) -> TomlEntry:
    """The whole file as one table. Keys need no quotes, and true and false may be in any case."""
    text = outside_long_texts(text, _strict)
    return TomlEntry("", parse_toml(text), None, text.split("\n"))


def _strict(text: str) -> str:
    text = _KEY.sub(r'\1"\2"', unfenced(text).replace("\u00a0", " "))
    text = _HEADER.sub(lambda match: match[1] + ".".join(f'"{key}"' for key in match[2].split(".")), text)
    return _TRUTH.sub(lambda match: match[0].lower(), text)
