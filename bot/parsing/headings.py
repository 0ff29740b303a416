"""Which column of a table each heading means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from bot.i18n.phrase import Refused
from bot.i18n.synonyms import Synonyms
from bot.parsing import names, values

MOST_COLUMNS = 100

_MISSPELT = 0.75
_DECORATION = re.compile(r"\([^()]*\)|[.:*#'?`]")


def _plain(heading: str) -> str:
    """`No. Appearing`, `**Name**` and `Pool (dice)` without what only decorates them."""
    return values.squeezed(_DECORATION.sub("", heading)) or heading.strip()


_MAY_NUMBER_ROWS = {*map(_plain, Synonyms("heading of row numbers", "#, no, nr, number, num"))}


class Columns:
    """Each column's headings, the likeliest first. One in `lists` may be spread over several headings."""

    def __init__(
        self, headings: Mapping[str, Iterable[str]], required: Sequence[str], lists: Sequence[str] = ()
    ) -> None:
        self.required, self._lists = required, lists
        self._known = {_plain(name): own for own, others in headings.items() for name in (own, *others)}

    def named(self, heading: str) -> str | None:
        """The column that a heading can mean."""
        return self._known.get(_plain(heading))

    def meant(self, heading: str, headings: Sequence[str]) -> str | None:
        """The missing column that an unknown heading names with two letters swapped. Mount is not count."""
        if self.named(heading):
            return None
        typed, present = _plain(heading), {*map(self.named, headings)}
        return next(
            (name for name, own in self._known.items() if own not in present and _swapped(typed, name)), None
        )

    def header(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str | None]:
        """Each heading's column. One that is not read, such as notes, is None, and no heading is empty."""
        header = [self.named(heading) if heading else "" for heading in headings]
        if _numbers_rows(headings, rows):
            header[0] = None
        for column in dict.fromkeys(header):
            if column and column not in self._lists:
                for at in self._rivals(column, headings, header):
                    header[at] = None
        self._require_needed([h for h, own in zip(headings, header, strict=True) if own is None], header)
        return header

    def _rivals(self, column: str, headings: Sequence[str], header: Sequence[str | None]) -> list[int]:
        """Beside Name, a column called Monster says something else."""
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
            raise Refused("The header lacks the column {column}.", column=missing[0])


def _swapped(typed: str, name: str) -> bool:
    return len(typed) == len(name) > 3 and any(
        typed == name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)
    )


def _numbers_rows(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """A first column called # or No. that runs 1, 2, 3 does not say how many there are."""
    if _plain(headings[0]) not in _MAY_NUMBER_ROWS or len(rows) < 2:
        return False
    numbers = [re.fullmatch(r"(\d{1,6})\.?", cells[0]) for cells in rows]
    return all(one and two and int(two[1]) == int(one[1]) + 1 for one, two in pairwise(numbers))
