"""What every action needs from outside, so that a test can supply its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from bot.store.database import Store


@dataclass
class Runtime:
    """The database, the time in UTC seconds, and a source of dice.

    After a commit, `on_queued` stirs the outbox for some destinations, and `on_wake` the deadlines.
    """

    store: Store
    now: Callable[[], int]
    random: Random = field(default_factory=SystemRandom, kw_only=True)
    on_queued: Callable[[Iterable[Any]], None] = field(default=lambda destinations: None, kw_only=True)
    on_wake: Callable[[int], None] = field(default=lambda moment: None, kw_only=True)
