"""Bytes to text, however an editor or a spreadsheet saved them."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from bot.i18n.phrase import Phrase, Refused

LARGEST_FILE = 64 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: str | Path) -> bytes:
    """A file's contents, or a refusal that says why it cannot be read."""
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise Refused("{path} cannot be read: {cause}.", path=str(path), cause=error.strerror) from None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if "\0" in text:
        raise Refused("This is not a text file. Save it as plain text in UTF-8.")
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def parse_toml(text: str) -> dict[str, Any]:
    """A refusal names the line but never quotes it, since it may hold a token."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused("The file is nested too deeply.") from None
    except ValueError as error:
        lines = text.rstrip("\n").split("\n")
        at = re.search(r"at line (\d+)", str(error))
        number = min(int(at[1]), len(lines)) if at else len(lines)
        raise on_line(number, _toml_cause(lines[number - 1], str(error))) from None


def on_line(number: int | None, cause: Phrase) -> Refused:
    """A refusal that names the line, if it is known."""
    if number is None:
        return Refused(cause.message, **cause.facts)
    return Refused("Line {number}: {cause}", number=number, cause=cause)


def line_of(text: str, key: str) -> int | None:
    """Where a TOML key is set, or its table begins."""
    pattern = re.compile(rf"""\s*\[*\s*["']?{re.escape(key)}["']?\s*[=\].]""", re.IGNORECASE)
    return next((number for number, line in enumerate(text.split("\n"), 1) if pattern.match(line)), None)


def _toml_cause(line: str, error: str) -> Phrase:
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


def require_small(size: int) -> None:
    """For rosters and sheets alike. An attachment's size is known before it is fetched."""
    if size > LARGEST_FILE:
        raise Refused("That file is too large: the most is {most} KiB.", most=LARGEST_FILE // 1024)
