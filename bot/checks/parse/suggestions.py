"""From a refusal to the lines that may have been meant. Only those that can be read are offered."""

from collections.abc import Callable
from typing import TypeVar

from bot.i18n.phrase import Refused
from bot.parsing.reader import Unclear

T = TypeVar("T")

MOST_CORRECTIONS = 4
_TRIES_FOR_EACH = 8


def corrections(refused: Refused, read: Callable[[str], T]) -> list[tuple[str, T]]:
    """Each line with what it reads as. A rewrite that is refused in its turn is rewritten again."""
    found: list[tuple[str, T]] = []
    for rewrite in _rewrites(refused)[: MOST_CORRECTIONS + 1]:
        waiting = [rewrite]
        for _ in range(_TRIES_FOR_EACH):
            text = " ".join(waiting.pop(0).split())
            try:
                meant = read(text)
            except Refused as again:
                waiting[:0] = _rewrites(again)
                if waiting:
                    continue
            else:
                if meant not in [each for _, each in found]:
                    found.append((text, meant))
            break
    return found[:MOST_CORRECTIONS]


def _rewrites(refused: Refused) -> list[str]:
    return list(refused.rewrites) if isinstance(refused, Unclear) else []
