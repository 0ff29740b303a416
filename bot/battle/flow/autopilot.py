"""The autopilot thinks between transactions, since there is only one writer for every server.

A transaction that meets a question with no answer is given up. The answer is worked out in a thread, and the
transaction is run again. It counts only if the very same question is then asked.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Unanswered(Exception):
    """Ends a transaction that would otherwise have to think."""


class Thinking(Random):
    """One action's answers and random draws, in order, so that its next attempt can have the same."""

    def __init__(self, source: Random) -> None:
        self._source = source
        self._known: list[tuple[object, Any]] = []
        self._told = 0
        self._unanswered: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self.may_think = False

    def rewind(self) -> None:
        """Begin another attempt."""
        self._told = 0

    def think(self, function: Callable[..., T], *facts: object) -> T:
        """`function(*facts, random)`, which must depend on nothing else."""

        def answer() -> T:
            if not self.may_think:
                self._unanswered = function, facts
                raise Unanswered
            return function(*facts, self._source)

        return self._recall((function, facts), answer)

    def catch_up(self, go_on: Callable[[], None]) -> None:
        """Answer the question that was left, and those that `go_on` comes to after it."""
        assert self._unanswered
        (function, facts), told = self._unanswered, self._told
        self.may_think = True
        try:
            self.think(function, *facts)
            self._told = told  # `go_on` asks it again.
            go_on()
        finally:
            self.may_think = False

    def random(self) -> float:
        return self._recall("random", self._source.random)

    def getrandbits(self, k: int, /) -> int:
        return self._recall(k, lambda: self._source.getrandbits(k))

    def _recall(self, question: object, answer: Callable[[], T]) -> T:
        if self._told == len(self._known) or self._known[self._told][0] != question:
            self._known[self._told :] = [(question, answer())]
        known: T = self._known[self._told][1]
        self._told += 1
        return known


def think(random: Random, function: Callable[..., T], *facts: object) -> T:
    """`function(*facts, random)`, for what is slow. Pass a change's `random`, and change nothing first."""
    return random.think(function, *facts) if isinstance(random, Thinking) else function(*facts, random)
