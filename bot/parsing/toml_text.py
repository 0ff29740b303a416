"""TOML as text: limits that are checked before it is parsed, and errors in plain words."""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from bot.i18n.phrase import Phrase
from bot.parsing.text import on_line

MOST_KEYS = 500
DEEPEST = 8
"""Brackets within brackets, or parts of a dotted key, which cost tomllib the square of their number."""

# Text that is never closed runs to the end, so that nothing is scanned twice.
_TOKEN = re.compile(
    r'''(?P<long>"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5})'''
    r"""|"(?:[^"\\\n]|\\[^\n])*+"?|'[^'\n]*+'?|#[^\n]*+|[\[\]{}=,.\n]""",
    re.DOTALL,
)


def parse_toml(text: str) -> dict[str, Any]:
    """A refusal names the line but never quotes it, since it may hold a token."""
    _require_simple(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        lines = text.rstrip("\n").split("\n")
        at = re.search(r"at line (\d+)", str(error))
        number = min(int(at[1]), len(lines)) if at else len(lines)
        raise on_line(number, _cause(lines[number - 1], str(error))) from None


def outside_long_texts(text: str, change: Callable[[str], str]) -> str:
    """Change all but the texts in triple quotes, whose lines are neither keys nor tables."""
    parts, at = [], 0
    for token in _TOKEN.finditer(text):
        if token["long"]:
            parts += [change(text[at : token.start()]), token[0]]
            at = token.end()
    return "".join(parts) + change(text[at:])


def line_of(text: str, key: str) -> int | None:
    """Where a key is set, or its table begins."""
    pattern = re.compile(rf"""\s*+\[*+\s*+["']?{re.escape(key)}["']?\s*+[=\].]""", re.IGNORECASE)
    return next((number for number, line in enumerate(text.split("\n"), 1) if pattern.match(line)), None)


def _require_simple(text: str) -> None:
    depth = dots = keys = 0
    for token in _TOKEN.finditer(text):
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
