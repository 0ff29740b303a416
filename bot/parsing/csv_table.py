"""A table of text, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from bot.i18n.phrase import Phrase, Refused
from bot.parsing import names, values
from bot.parsing.text import on_line

_SEPARATORS = ",;\t|"
_MISSPELT = 0.75
_LINES_TO_FIND_A_HEADER_IN = 30

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Row:
    """The cells that are not empty, by column."""

    line: int
    cells: dict[str, str]


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Name the line in any refusal from within."""
    try:
        yield
    except Refused as refused:
        raise on_line(number, refused.phrase) from None


def unfenced(text: str) -> str:
    """Without the ``` lines that come along from a chat message. Line numbers stay as they were."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text)


def read_table(text: str, columns: Mapping[str, Iterable[str]], required: Sequence[str]) -> list[Row]:
    """`columns` has each column's other names. What stands above the header is passed over."""
    text = unfenced(text)
    known = {_heading(name): column for column, others in columns.items() for name in (column, *others)}
    separator, start = _find_header(text, known, required)
    (number, headings), *lines = _lines(text, separator, start)
    with at_line(number):
        header = _header(headings, known, required)
    # A header may come again, where two tables were pasted together.
    return [_row(line, header) for line in lines if line[1] != headings]


def _heading(text: str) -> str:
    return values.squeezed(text).strip(":*#'")


def _find_header(text: str, known: Mapping[str, str], required: Sequence[str]) -> tuple[str, int]:
    """The separator and the line that together give the most known headings."""
    best, found = 1, None
    filled = [(at, line) for at, line in enumerate(text.split("\n")) if line.strip(_SEPARATORS + ' "')]
    for at, line in filled[:_LINES_TO_FIND_A_HEADER_IN]:
        for separator in _SEPARATORS:
            headings = {known.get(_heading(cell.strip().strip('"'))) for cell in line.split(separator)}
            if len(headings - {None}) > best:
                best, found = len(headings - {None}), (separator, at)
    if found is None:
        cause = Phrase("No header was found. Begin with a row such as {header}.", header=",".join(required))
        raise on_line(filled[0][0] + 1 if filled else 1, cause)
    return found


def _lines(text: str, separator: str, start: int) -> Iterator[Line]:
    """The rows that hold something, each with the line that it begins on."""
    rest = io.StringIO(text.split("\n", start)[-1])
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in reader:
            cells = [names.cleaned(cell) for cell in row]
            if not all(re.fullmatch(r"(:?-{3,}:?)?", cell) for cell in cells):
                yield number, cells
            number = start + reader.line_num + 1
    except csv.Error:
        raise on_line(number, Phrase("A quotation mark here is not closed, or has text after it.")) from None


def _header(headings: Sequence[str], known: Mapping[str, str], required: Sequence[str]) -> list[str | None]:
    """A column that is not ours, such as notes, is None, and one with no heading is empty."""
    header = [known.get(_heading(heading)) if heading else "" for heading in headings]
    absent = [name for name, column in known.items() if column not in header]
    for heading, column in zip(headings, header, strict=True):
        if column and header.count(column) > 1:
            raise Refused("There are two columns for {column}.", column=column)
        if column is None and (near := names.nearest(_heading(heading), absent, _MISSPELT)):
            raise Refused("There is no column “{typed}”. Did you mean {near}?", typed=heading, near=near)
    if missing := [column for column in required if column not in header]:
        raise Refused("The header lacks the column {column}.", column=missing[0])
    return header


def _row(line: Line, header: Sequence[str | None]) -> Row:
    number, cells = line
    # A spreadsheet's row numbers stand before the first heading. After it, a stray cell means a shifted row.
    first = next(at for at, column in enumerate(header) if column)
    for at, cell in enumerate(cells):
        if cell and at > first and (at >= len(header) or header[at] == ""):
            cause = Phrase(
                "“{typed}” is under no heading. Put quotation marks around a cell with a separator in it.",
                typed=cell,
            )
            raise on_line(number, cause)
    return Row(number, {column: cell for column, cell in zip(header, cells, strict=False) if column and cell})
