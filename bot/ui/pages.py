"""Splitting a post into messages that fit Discord's limits. Nothing is ever cut."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.i18n.words import words
from bot.ui.post import File, Post, Row, Section

CONTENT = 2000
DESCRIPTION = 4096
ALL_EMBEDS = 6000
EMBEDS = 10
_MENTION = re.compile(r"<@[!&]?\d+>|</[^:>]+:\d+>")
_LONGEST_LINE = 1700  # Leaves room for a section's title on a page of plain text.


@dataclass(frozen=True)
class Allowance:
    """What the bot is permitted to send in a channel, beyond text."""

    embeds: bool = True
    files: bool = True


EVERYTHING = Allowance()
TEXT_ONLY = Allowance(embeds=False, files=False)


@dataclass
class Page:
    """One message. `end` counts the post's lines up to here, so that an interrupted send can resume."""

    content: str = ""
    embeds: list[tuple[str, str]] = field(default_factory=list)
    rows: Sequence[Row] = ()
    files: Sequence[File] = ()
    pings: Sequence[int] = ()
    silent: bool = False
    end: int = 0
    roles: Sequence[int] = ()

    def add_text(self, text: str) -> bool:
        joined = f"{self.content}\n{text}" if self.content else text
        if length(joined) > CONTENT:
            return False
        self.content = joined
        return True

    def add_embed(self, title: str, text: str) -> bool:
        used = sum(length(heading + body) for heading, body in self.embeds)
        if (
            len(self.embeds) == EMBEDS
            or length(text) > DESCRIPTION
            or used + length(title + text) > ALL_EMBEDS
        ):
            return False
        self.embeds.append((title, text))
        return True


def length(text: str) -> int:
    """Count a text in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def paginate(post: Post, allowance: Allowance = EVERYTHING, start: int = 0) -> list[Page]:
    """The messages for a post, leaving out its first `start` lines. Files and controls go on the last."""
    pages, count = [Page()], 0
    lead = Section("", post.lead.split("\n") if post.lead else [])
    # In an embed, a mention of a person or a command may show as a bare number. Text comes above embeds,
    # so it is all text down to the last section that has one.
    last_text = max((n for n, part in enumerate(post.sections, 1) if _mentions(part)), default=0)
    # These come last, so that `start` means the same whatever is allowed.
    instead = Section("", [] if allowance.files else [line for file in post.files for line in file.fallback])
    for place, section in enumerate((lead, *post.sections, instead)):
        lines = [piece for line in section.lines for piece in _pieces(line)]
        spaced = section is not lead and section is not instead
        embed = allowance.embeds and spaced and place > last_text
        count += len(lines)
        lines = lines[max(0, start - (count - len(lines))) :]
        while lines:
            taken = _fill(pages[-1], words().text(section.title), lines, embed=embed, spaced=spaced)
            lines = lines[taken:]
            if taken:
                pages[-1].end = count - len(lines)
            if lines:
                pages.append(Page())
    for page in pages:
        page.pings, page.roles, page.silent = post.pings, post.roles, post.silent
    pages[-1].rows, pages[-1].files = post.rows, post.files if allowance.files else ()
    return pages


def _mentions(section: Section) -> bool:
    return any(_MENTION.search(line) for line in section.lines)


def _fill(page: Page, title: str, lines: list[str], *, embed: bool, spaced: bool) -> int:
    """Add as many lines as fit and return how many. A section that fits a new page is not split."""

    def add(to: Page, count: int) -> bool:
        text = "\n".join(lines[:count])
        if embed:
            return to.add_embed(title, text)
        heading = f"__{title}__\n" if title else ""
        return to.add_text(("\n" if spaced and to.content else "") + heading + text)

    if add(page, len(lines)):
        return len(lines)
    if add(Page(), len(lines)):
        return 0
    return next((count for count in range(len(lines) - 1, 0, -1) if add(page, count)), 0)


def _pieces(line: str) -> Iterator[str]:
    """A very long line, broken at a comma or a space."""
    while length(line) > _LONGEST_LINE:
        head = line[: _LONGEST_LINE // 2]
        at = max(head.rfind(", ") + 1, 0) or max(head.rfind(" "), 0) or len(head)
        yield line[:at]
        line = line[at:].lstrip()
    yield line
