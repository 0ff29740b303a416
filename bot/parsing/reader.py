"""A place in a typed line, and refusals that know what might have been meant."""

import re
from dataclasses import dataclass

from bot.i18n.phrase import Phrase, Refused


class Unclear(Refused):
    """`rewrites` are whole lines that may have been meant, the likeliest first. They are yet to be tried."""

    def __init__(self, why: Phrase, *rewrites: str) -> None:
        super().__init__(why.message, **why.facts)
        self.rewrites = rewrites


@dataclass(slots=True)
class Reader:
    """A place in cleaned text."""

    text: str
    at: int = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    @property
    def done(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match at this place, without moving on."""
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The match at this place, moving past it."""
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def swapped(self, start: int, end: int, new: str = " ") -> str:
        """The text, with something else in one place."""
        return self.text[:start] + new + self.text[end:]

    def quoted(self, start: int, end: int) -> str:
        """The text, with some of it in quotes, which makes that a label whatever it holds."""
        words = re.sub('["“”]', "'", self.text[start:end].strip(" ,;:"))
        return self.swapped(start, end, f' "{words}" ')
