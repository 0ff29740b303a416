"""Refusing a form once, for everything that is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from bot.i18n.phrase import Phrase, Refused

_MOST_NAMED = 25


class Faults:
    def __init__(self) -> None:
        self._found: list[Phrase] = []

    @contextmanager
    def noted(self, field: Phrase) -> Iterator[None]:
        """A refusal from within is noted under this field, and reading goes on."""
        try:
            yield
        except Refused as refused:
            fault = Phrase("{field}: {cause}", field=field, cause=refused.phrase)
            if not any(_same(fault, other) for other in self._found[:_MOST_NAMED]):
                self._found.append(fault)

    def require_none(self) -> None:
        """Refuse with a line for each fault."""
        named = self._found[:_MOST_NAMED]
        if more := len(self._found) - len(named):
            named.append(Phrase("Faults not shown: {count}.", count=more))
        if named:
            whole = reduce(lambda above, fault: Phrase("{above}\n{fault}", above=above, fault=fault), named)
            raise Refused(whole.message, **whole.facts)


def _same(one: object, other: object) -> bool:
    if isinstance(one, Phrase) and isinstance(other, Phrase):
        return one.message == other.message and all(map(_same, one.facts.values(), other.facts.values()))
    return one == other
