"""Refusing a form once, for everything that is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from bot.i18n.phrase import Phrase, Refused

_MOST_NOTED = 25


class Faults:
    def __init__(self) -> None:
        self._found: list[Phrase] = []
        self._noted = 0

    @contextmanager
    def noted(self, field: Phrase) -> Iterator[None]:
        """A refusal from within is noted under this field, and reading goes on."""
        try:
            yield
        except Refused as refused:
            fault = Phrase("{field}: {cause}", field=field, cause=refused.phrase)
            self._noted += 1
            if not any(_same(fault, other) for other in self._found):
                self._found.append(fault)
            if self._noted == _MOST_NOTED:
                self._found.append(Phrase("There may be more faults than these."))
                self.require_none()

    def require_none(self) -> None:
        """Refuse with a line for each fault."""
        if self._found:
            whole = reduce(
                lambda above, fault: Phrase("{above}\n{fault}", above=above, fault=fault), self._found
            )
            raise Refused(whole.message, **whole.facts) from None


def _same(one: object, other: object) -> bool:
    if isinstance(one, Phrase) and isinstance(other, Phrase):
        return one.message == other.message and all(map(_same, one.facts.values(), other.facts.values()))
    return one == other
