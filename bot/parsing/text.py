"""Turn a file's bytes into text, within limits that keep any file cheap to parse."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from bot.i18n.phrase import Phrase, Refused

LARGEST_FILE = 64 * 1024
"""The most bytes in a sheet, a roster or the configuration."""
LARGEST_READ = 8 * 1024 * 1024
MOST_LINES = 5000
LONGEST_LINE = 5000
FENCE = r"^```\w*+[ \t]*+$"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # Latin-1 fits any bytes.


def read_bytes(path: str | Path, most: int = LARGEST_READ) -> bytes:
    """Read a file of at most `most` bytes, or refuse and say why."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Refused("{path} cannot be read: {cause}.", path=str(path), cause=error.strerror) from None
    if len(data) > most:
        raise Refused("{path} is too large: the most is {most} KiB.", path=str(path), most=most // 1024)
    return data


def require_small(size: int) -> None:
    """Refuse a sheet or a roster by its size, which is known before an attachment is fetched."""
    if size > LARGEST_FILE:
        raise Refused("That file is too large: the most is {most} KiB.", most=LARGEST_FILE // 1024)


def decode(data: bytes) -> str:
    """Turn a file's bytes into text with plain line ends."""
    # With no sample to judge, the library takes the first encoding that fits every byte. Left to judge,
    # it takes some UTF-8 with dashes or symbols for Windows-1252, and refuses text that is mostly signs.
    matches = from_bytes(
        data.removeprefix(codecs.BOM_UTF8),
        steps=1,
        chunk_size=0,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    text = str(matches.best())
    if "\0" in text:
        raise Refused("This is not a text file. Save it as plain text in UTF-8.")
    # The look behind makes each run of returns be tried once, not once for each of them.
    return re.sub(r"(?<!\r)\r++\n", "\n", text.lstrip("\ufeff").rstrip("\x1a")).replace("\r", "\n")


def small_text(data: bytes) -> str:
    """Decode a sheet, a roster or the configuration, and refuse one that is past a limit of size."""
    require_small(len(data))
    text = decode(data)
    lines = text.rstrip().split("\n")
    if len(lines) > MOST_LINES:
        raise Refused("That file has too many lines: the most is {most}.", most=MOST_LINES)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise on_line(number, Phrase("A line has at most {most} characters.", most=LONGEST_LINE))
    return text


def unfenced(text: str) -> str:
    """Blank the ``` lines that are copied along from a chat message, keeping the line numbers."""
    return re.sub(f"(?m){FENCE}", "", text)


def on_line(number: int | None, cause: Phrase) -> Refused:
    """Make a refusal that names the line, if that is known."""
    if number is None:
        return Refused(cause.message, **cause.facts)
    return Refused("Line {number}: {cause}", number=number, cause=cause)


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Name the line in any refusal from within."""
    try:
        yield
    except Refused as refused:
        raise on_line(number, refused.phrase) from None
