"""Words in a check that no clause took, and the ways to rewrite the check around them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.characters.state.sheet import Sheet, Sum
from bot.checks.reading.suspects import EMOJI
from bot.checks.state.effects import ListedEffect
from bot.i18n.phrase import Phrase
from bot.parsing.reader import Reader, Unclear


@dataclass(frozen=True, slots=True)
class Run:
    """Words of a check that were not marked as its label, and the pool that ends at `pool_end`."""

    text: str
    start: int
    end: int
    pool_end: int = 0
    pool: Sum = ()
    sheet: Sheet | None = None
    effects: Sequence[ListedEffect] = ()

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def without_ids(self) -> str:
        """The words, with a server's own emoji and its channels blanked out."""
        return EMOJI.sub(lambda found: " " * len(found[0]), self.words)

    @property
    def quoted(self) -> str:
        """The whole check, with these words as no more than a label."""
        return Reader(self.text).quoted(self.start, self.end)

    def swapped(self, span: tuple[int, int], new: str = " ") -> str:
        """The whole check, with something else in a span of these words."""
        return Reader(self.text).swapped(self.start + span[0], self.start + span[1], new)

    def moved(self, span: tuple[int, int], new: str) -> str:
        """The whole check without a span of these words, and with something new after the pool."""
        return Reader(self.swapped(span)).swapped(self.pool_end, self.pool_end, f" {new} ")

    def unclear(self, typed: str, *rewrites: str) -> Unclear:
        why = Phrase("“{typed}” could be part of the check or of its label.", typed=typed.strip())
        return Unclear(why, *rewrites, *([] if self.quoted in rewrites else [self.quoted]))
