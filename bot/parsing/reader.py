"""A cursor for parsing a typed line, and a refusal that carries corrected lines."""

import re
from dataclasses import dataclass

from bot.i18n.phrase import Phrase, Refused


class Unclear(Refused):
    """Refuses a line. `rewrites` are untested lines that may have been meant, the likeliest first."""

    def __init__(self, why: Phrase, *rewrites: str) -> None:
        super().__init__(why.message, **why.facts)
        self.rewrites = rewrites


@dataclass(slots=True)
class Reader:
    """A cursor that moves through cleaned text."""

    text: str
    at: int = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    @property
    def done(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the cursor, without moving it."""
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the cursor, and move past the match."""
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def swapped(self, start: int, end: int, new: str = " ") -> str:
        """Give the text with one span replaced."""
        return self.text[:start] + new + self.text[end:]

    def quoted(self, start: int, end: int) -> str:
        """Give the text with one span in quotes, which makes that span a label whatever it holds."""
        words = re.sub('["“”]', "'", self.text[start:end].strip(" ,;:"))
        return self.swapped(start, end, f' "{words}" ')
