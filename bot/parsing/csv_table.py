"""A table of text, however a spreadsheet saved it or a Markdown page shows it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.i18n.phrase import Phrase
from bot.parsing import names
from bot.parsing.headings import MOST_COLUMNS, Columns
from bot.parsing.text import at_line, on_line, unfenced

_SEPARATORS = ",;\t|"
_LINES_TO_FIND_A_HEADER_IN = 30
_RULE = re.compile(r"(:?-+:?)?")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1")

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Row:
    """The cells that are not empty, by column."""

    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    """`passed_over` has the headings of the columns that hold something, and were not read.

    `slips` has each misspelt heading with what it was read as.
    """

    rows: list[Row]
    passed_over: list[str]
    slips: dict[str, str]


def read_table(text: str, columns: Columns) -> Table:
    """What stands above the header is passed over."""
    text = unfenced(text)
    separator, start = _find_header(text, columns)
    (number, headings), *lines = _lines(text, separator, start)
    # A header may come again, where two tables were pasted together.
    lines = [line for line in lines if line[1] != headings]
    slips = {typed: meant for typed in headings if (meant := columns.meant(typed, headings))}
    with at_line(number):
        header = columns.header(
            [slips.get(typed, typed) for typed in headings], [cells for _, cells in lines]
        )
    filled = {at for _, cells in lines for at, cell in enumerate(cells) if cell}
    unread = [headings[at] for at, column in enumerate(header) if column is None and at in filled]
    return Table([_row(line, header) for line in lines], unread, slips)


def _find_header(text: str, columns: Columns) -> tuple[str, int]:
    """The separator and the line that together give the most known headings."""
    best, found = 1, None
    filled = [(at, line) for at, line in enumerate(text.split("\n")) if line.strip(_SEPARATORS + ' "')]
    for at, line in filled[:_LINES_TO_FIND_A_HEADER_IN]:
        for separator in _SEPARATORS:
            cells = line.split(separator, MOST_COLUMNS)[:MOST_COLUMNS]
            known = {columns.named(cell.strip().strip('"')) for cell in cells} - {None}
            if len(known) > best:
                best, found = len(known), (separator, at)
    if found is None:
        header = ",".join(columns.required)
        cause = Phrase("No header was found. Begin with a row such as {header}.", header=header)
        raise on_line(filled[0][0] + 1 if filled else 1, cause)
    return found


def _lines(text: str, separator: str, start: int) -> Iterator[Line]:
    """The rows that hold something, each with the line that it begins on."""
    lines = text.split("\n")[start:]
    ruled = separator == "|" and len(lines) > 1 and "-" in lines[1] and not lines[1].strip("|:- \t")
    for number, row in _markdown(lines, start) if ruled else _csv(lines, separator, start):
        while row and not row[-1].strip():
            row.pop()
        if len(row) > MOST_COLUMNS:
            raise on_line(number, Phrase("A table has at most {most} columns.", most=MOST_COLUMNS))
        cells = [names.cleaned(cell) for cell in row]
        if not all(map(_RULE.fullmatch, cells)):
            yield number, cells


def _csv(lines: Sequence[str], separator: str, start: int) -> Iterator[Line]:
    rest = io.StringIO("\n".join(lines))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in reader:
            yield number, row
            number = start + reader.line_num + 1
    except csv.Error:
        raise on_line(number, Phrase("A quotation mark here is not closed, or has text after it.")) from None


def _markdown(lines: Sequence[str], start: int) -> Iterator[Line]:
    """Quotation marks are only text here, and a line without a bar is the page's own prose."""
    for number, line in enumerate(lines, start + 1):
        if "|" in line:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            yield number, [_EMPHASIS.sub(r"\2", cell).replace("\\|", "|") for cell in cells]


def _row(line: Line, header: Sequence[str | None]) -> Row:
    """Cells under several headings for one column make a list."""
    number, cells = line
    # A spreadsheet's row numbers stand before the first heading. After it, a stray cell means a shifted row.
    first = next(at for at, column in enumerate(header) if column)
    read: dict[str, str] = {}
    for at, cell in enumerate(cells):
        column = header[at] if at < len(header) else ""
        if cell and column:
            read[column] = f"{read[column]}, {cell}" if column in read else cell
        elif cell and at > first and column == "":
            cause = Phrase(
                "“{typed}” is under no heading. Put quotation marks around a cell with a separator in it.",
                typed=cell,
            )
            raise on_line(number, cause)
    return Row(number, read)
