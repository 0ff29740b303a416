"""The limit on actions a minute for each person."""

from collections import Counter
from collections.abc import Callable

from bot.i18n.phrase import Refused
from bot.parsing.lengths import MINUTE


class Throttle:
    """Counts each person's actions, and forgets them all when the clock's minute changes."""

    def __init__(self, now: Callable[[], int], most: int) -> None:
        self._now, self._most = now, most
        self._minute = 0
        self._actions: Counter[int] = Counter()

    def admit(self, user: int) -> None:
        """Count an action, and refuse one too many."""
        minute, second = divmod(self._now(), MINUTE)
        if minute != self._minute:
            self._minute, self._actions = minute, Counter()
        self._actions[user] += 1
        if self._actions[user] > self._most:
            raise Refused(
                "That is more than {most} actions in a minute. Try again in {seconds} s.",
                most=self._most,
                seconds=MINUTE - second,
            )
