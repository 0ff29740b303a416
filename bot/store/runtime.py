"""What every action needs from outside, so that a test can supply its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from bot.store.database import Store


@dataclass
class Runtime:
    """The database, the time in UTC seconds, and a source of dice."""

    store: Store
    now: Callable[[], int]
    random: Random = field(default_factory=SystemRandom, kw_only=True)
