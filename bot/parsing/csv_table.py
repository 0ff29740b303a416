"""Parse a table, however a spreadsheet saved it or a Markdown page shows it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.i18n.phrase import Phrase, Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values
from bot.parsing.text import at_line, on_line, unfenced

MOST_COLUMNS = 100

_MISSPELT = 0.75
_DECORATION = re.compile(r"\([^()]*\)|[.:*#'?`]")
_SEPARATORS = ",;\t|"
_LINES_TO_FIND_A_HEADER_IN = 30
_RULE = re.compile(r"(:?-+:?)?")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*_`]+)\1")

Line = tuple[int, list[str]]


def _plain(heading: str) -> str:
    """Strip a heading such as `**Name**` or `Pool (dice)` of its decoration."""
    return values.squeezed(_DECORATION.sub("", heading)) or heading.strip()


_MAY_NUMBER_ROWS = {*map(_plain, Synonyms("heading of row numbers", "#, no, nr, number, num"))}


class Columns:
    """Maps headings to columns. A column in `lists` may be spread over several headings."""

    def __init__(
        self, headings: Mapping[str, Iterable[str]], required: Sequence[str], lists: Sequence[str] = ()
    ) -> None:
        self.required, self._lists = required, lists
        self._known = {_plain(name): own for own, others in headings.items() for name in (own, *others)}

    def named(self, heading: str) -> str | None:
        """Find the column that a heading names, if any."""
        return self._known.get(_plain(heading))

    def meant(self, heading: str, headings: Sequence[str]) -> str | None:
        """Find the missing column that an unknown heading names with two of its letters swapped."""
        if self.named(heading):
            return None
        typed, present = _plain(heading), {*map(self.named, headings)}
        return next(
            (name for name, own in self._known.items() if own not in present and _swapped(typed, name)), None
        )

    def header(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], *, counts: bool
    ) -> list[str | None]:
        """Give each heading's column: None for one that is ignored, and "" where there is no heading."""
        header = [self.named(heading) if heading else "" for heading in headings]
        for at, heading in enumerate(headings):
            if _plain(heading) in _MAY_NUMBER_ROWS:
                first, cells = not any(headings[:at]), ["".join(row[at : at + 1]) for row in rows]
                alone = header.count(header[at]) == 1
                if (first and not alone) or (alone and counts and _numbers_rows(heading, cells, first)):
                    header[at] = None
        for column in dict.fromkeys(header):
            if column and column not in self._lists:
                for at in self._duplicates(column, headings, header):
                    header[at] = None
        self._require_needed([h for h, own in zip(headings, header, strict=True) if own is None], header)
        return header

    def _duplicates(self, column: str, headings: Sequence[str], header: Sequence[str | None]) -> list[int]:
        """Find the headings to ignore where several name one column, such as Monster beside Name."""
        order = list(self._known)
        best, *rest = sorted(
            (order.index(_plain(headings[at])), at) for at, own in enumerate(header) if own == column
        )
        if rest and rest[0][0] == best[0]:
            raise Refused("There are two columns for {column}.", column=column)
        return [at for _, at in rest]

    def _require_needed(self, unread: Sequence[str], header: Sequence[str | None]) -> None:
        needed = [name for name, own in self._known.items() if own in self.required and own not in header]
        for heading in unread:
            if near := names.nearest(_plain(heading), needed, _MISSPELT):
                raise Refused("There is no column “{typed}”. Did you mean {near}?", typed=heading, near=near)
        if missing := [column for column in self.required if column not in header]:
            if missing[1:]:
                raise Refused(
                    "The header lacks the columns {first} and {second}.", first=missing[0], second=missing[1]
                )
            raise Refused("The header lacks the column {column}.", column=missing[0])


def _swapped(typed: str, name: str) -> bool:
    return len(typed) == len(name) > 3 and any(
        typed == name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)
    )


def _numbers_rows(heading: str, cells: Sequence[str], first: bool) -> bool:
    """Tell whether a column only numbers the rows. Ask if it could also count fighters."""
    numbers = [int(found[1]) for cell in cells if (found := re.fullmatch(r"(\d{1,6})(?:[.,]0*)?", cell))]
    in_order = [*range(1, len(cells) + 1)]
    rising = first and len(numbers) > 1 and numbers == sorted(set(numbers))
    if rising and numbers == in_order:
        return True
    # Deleting a row leaves a gap, and sorting the rows mixes their numbers.
    if rising or (len(numbers) > 2 and sorted(numbers) == in_order):
        raise Refused(
            "Does “{heading}” ({numbers}) number the rows, or say how many there are of each? "
            "Rename it row or count, and send the file again.",
            heading=heading,
            numbers=", ".join(map(str, numbers[:3])) + "…" * (len(numbers) > 3),
        )
    return False


@dataclass(frozen=True)
class Row:
    """A row's line number, and its cells that are not empty, by column."""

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


def parse_table(text: str, columns: Columns, *, counts: bool = True) -> Table:
    """Parse a table's rows, ignoring whatever stands above its header. `counts` is whether those matter."""
    text = unfenced(text)
    separator, start = _find_header(text, columns)
    (number, headings), *lines = _lines(text, separator, start)
    # A header may come again, where two tables were pasted together.
    lines = [line for line in lines if line[1] != headings]
    slips = {typed: meant for typed in headings if (meant := columns.meant(typed, headings))}
    with at_line(number):
        header = columns.header(
            [slips.get(typed, typed) for typed in headings], [cells for _, cells in lines], counts=counts
        )
    filled = {at for _, cells in lines for at, cell in enumerate(cells) if cell}
    unread = [headings[at] for at, column in enumerate(header) if column is None and at in filled]
    return Table([_row(line, header) for line in lines], unread, slips)


def _find_header(text: str, columns: Columns) -> tuple[str, int]:
    """Find the separator and the line that together give the most known headings."""
    best, found = (1, 1), None
    filled = [(at, line) for at, line in enumerate(text.split("\n")) if line.strip(_SEPARATORS + ' "')]
    for at, line in filled[:_LINES_TO_FIND_A_HEADER_IN]:
        for separator in _SEPARATORS:
            cells = [cell.strip().strip('"') for cell in line.split(separator, MOST_COLUMNS)[:MOST_COLUMNS]]
            known = {*map(columns.named, cells)} - {None}
            # One known word makes a header only if it is a required one, among other words.
            lone = known.intersection(columns.required) and not any(cell[:1].isdigit() for cell in cells)
            fit = (len(known), 0) if len(known) > 1 else (1, sum(map(bool, cells))) if lone else (0, 0)
            if fit > best:
                best, found = fit, (separator, at)
    if found is None:
        header = ",".join(columns.required)
        cause = Phrase("No header was found. Begin with a row such as {header}.", header=header)
        raise on_line(filled[0][0] + 1 if filled else 1, cause)
    return found


def _lines(text: str, separator: str, start: int) -> Iterator[Line]:
    """Yield the rows that are not empty, each with the number of the line that it begins on."""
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
    """Split a Markdown table into cells. Quotes are plain text, and a line without a bar is skipped."""
    for number, line in enumerate(lines, start + 1):
        if "|" in line:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            yield number, [_EMPHASIS.sub(r"\2", cell).replace("\\|", "|") for cell in cells]


def _row(line: Line, header: Sequence[str | None]) -> Row:
    """Put a line's cells under their columns. Several cells for one column are joined as a list."""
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
