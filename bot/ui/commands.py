"""Commands that a post names, as mentions: they can be tapped, and show in each reader's own language."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.ui.post import Post

_CODE = r"(?<!\\)(`+).+?\1"
# At the start of a word, or of bold type. `Words.text` breaks up whatever a person typed that would match.
_START = r"""(?:(?<![^\s("“'])|(?<=\*)(?<!\\\*))"""


class CommandMentions:
    def __init__(self, mentions: Mapping[str, str]) -> None:
        """The keys are commands' whole names without the slash, in any language."""
        self._mentions = mentions
        names = "|".join(map(re.escape, sorted(mentions, key=len, reverse=True)))
        self._named = re.compile(rf"{_CODE}|{_START}/({names})(?![\w/-])", re.DOTALL) if names else None

    def within(self, post: Post) -> Post:
        """Turn a post's commands into mentions. Do it before paginating, as mentions are longer."""
        sections = [replace(part, lines=list(map(self._text, part.lines))) for part in post.sections]
        return replace(post, lead=self._text(post.lead), sections=sections)

    def _text(self, text: str) -> str:
        if self._named is None or "/" not in text:
            return text
        return self._named.sub(lambda found: self._mentions.get(found[2], found[0]), text)
