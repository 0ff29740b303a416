"""The state of a check while it is being parsed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.characters.parse.amounts import parse_amount
from bot.characters.state.sheet import Sum
from bot.checks.parse.flags import Flags, number
from bot.checks.parse.vocabulary import COUNT, MISSING
from bot.checks.state.effects import Effect
from bot.checks.state.rolls import Roller
from bot.i18n.phrase import Phrase
from bot.parsing import names
from bot.parsing.check_words import pattern
from bot.parsing.reader import Reader, Unclear

T = TypeVar("T")

NUMBER = pattern(COUNT)


@dataclass(slots=True)
class Details:
    """All of a check but its pool. `against` is a number of dice, and `person` a user's id."""

    difficulty: int | None = None
    against: int | None = None
    person: int | None = None
    aside: int | None = None
    effect: str | None = None
    label: str | None = None
    private: bool = False
    name: str | None = None
    defence: int | None = None
    more_people: tuple[int, ...] = ()
    gm: int | None = None

    @property
    def flags(self) -> Flags:
        return Flags(self.private or self.gm is not None, self.gm, self.name or "")


@dataclass(slots=True)
class Draft:
    """The parts of a check found so far. `unmarked` is where the last label without a # began."""

    reader: Reader
    details: Details
    roller: Roller
    pool: Sum
    pool_end: int
    times: int | None = None
    effects: list[Effect] = field(default_factory=list)
    other_terms: tuple[int, ...] = ()
    label: list[str] = field(default_factory=list)
    opposition: list[tuple[int, int]] = field(default_factory=list)
    """Where each difficulty or opponent stands in the text."""
    last_count: tuple[int, int] | None = None
    """The span of the last clause that ends in a number, which might be counting the words after it."""
    unmarked: int | None = None
    move: str = ""
    flags: Flags = field(default_factory=Flags)
    menus: bool = False

    def agreed(
        self, old: T | None, new: T, what: Phrase, start: int, rivals: Sequence[tuple[int, int]] = ()
    ) -> T:
        """Accept a value, unless a different one was given before. `rivals` are the earlier spans."""
        if old is not None and names.key(str(old)) != names.key(str(new)):
            earlier = [self.reader.swapped(*span) for span in rivals]
            raise given_twice(what, self.reader.swapped(start, self.reader.at), *earlier)
        return new


def given_twice(what: Phrase, *rewrites: str) -> Unclear:
    """Make the refusal for a part of a check that has two different values."""
    why = Phrase("{what} is given twice, and the two differ. Give it once, as in 5 vs 3.", what=what)
    return Unclear(why, *rewrites)


def parse_count(draft: Draft, missing: Phrase = MISSING["aside"], start: int = 0) -> int:
    """Parse the number that must come next. `start` is where its clause begins."""
    reader = draft.reader
    if (count := parse_amount(reader)) is not None:
        return count
    spelt = reader.sees(NUMBER)
    if spelt and spelt.end() > spelt.end("count"):
        reader.at = spelt.end()
        return number(spelt["count"])
    meant = (
        reader.swapped(*spelt.span(), str(number(spelt["count"])))
        if spelt
        else reader.swapped(start, reader.at)
    )
    raise Unclear(missing, meant, reader.quoted(start, len(reader.text)))
