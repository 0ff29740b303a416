"""A TOML table as people write one: keys in any case or language, and refusals that name the line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from bot.i18n.phrase import Refused
from bot.parsing import names, values
from bot.parsing.csv_table import at_line, unfenced
from bot.parsing.text import line_of, parse_toml

# TOML wants quotes around a key such as épée or sleight of hand, and nobody expects it to.
_BARE = r"[^\W\d](?:[\w'’ -]*\w)?"
_KEY = re.compile(rf"^([ \t]*)({_BARE})(?=[ \t]*=)", re.MULTILINE)
_HEADER = re.compile(rf"^([ \t]*\[)[ \t]*({_BARE}(?:\.{_BARE})?)[ \t]*(?=\])", re.MULTILINE)
_TRUTH = re.compile(r"(?<==)([ \t]*)(true|false)(?=[ \t]*(?:#|$))", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class TomlEntry:
    """A key as it was spelt, its value, and the line that it is on."""

    key: str
    value: Any
    line: int | None
    lines: Sequence[str]

    def here(self) -> AbstractContextManager[None]:
        """Name this entry's line in any refusal from within."""
        return at_line(self.line)

    def text(self) -> str:
        """The value as text, refused if it is a list or a table."""
        if isinstance(self.value, dict | list):
            raise Refused("{key} must be one value, not a list or a table.", key=self.key)
        return str(self.value)

    def texts(self) -> list[str]:
        """A list, or text with commas in it."""
        return list(map(str, self.value)) if isinstance(self.value, list) else values.items(self.text())

    def entries(self) -> Iterator["TomlEntry"]:
        """The entries of this table, refused if it is not one."""
        with self.here():
            if not isinstance(self.value, dict):
                raise Refused(
                    "{key} must be a table, with [{key}] on a line above its entries.", key=self.key
                )
        for key, value in self.value.items():
            yield TomlEntry(key, value, self._line_of(key), self.lines)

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
        start = (self.line or 1) - 1
        dotted = re.compile(rf"""\s*\[.*\.["']?{re.escape(key)}["']?\s*\]""")
        header = next((at for at, line in enumerate(self.lines[start:], 1) if dotted.match(line)), None)
        found = [at for at in (header, line_of("\n".join(self.lines[start:]), key)) if at]
        return start + min(found) if found else self.line


def document(text: str) -> TomlEntry:
    """The whole file as one table. Keys need no quotes, and true and false may be in any case."""
    text = _KEY.sub(r'\1"\2"', unfenced(text).replace("\u00a0", " "))
    text = _HEADER.sub(lambda match: match[1] + ".".join(f'"{key}"' for key in match[2].split(".")), text)
    text = _TRUTH.sub(lambda match: match[0].lower(), text)
    return TomlEntry("", parse_toml(text), None, text.split("\n"))
