"""Whether the time can be trusted: the machine may have slept, or its clock may have been set."""

from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.parsing.lengths import HOUR, MINUTE
from bot.store.tables import clock

_LEEWAY = 2 * MINUTE


class Clock:
    """Notices jumps in time. It is checked after every step, so a long queue is not taken for downtime."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self.seen = now()  # The latest time, which is ahead of now if the clock has been set back.
        self._expected: float = self.seen
        self._wary_until = 0

    def expect(self, moment: float) -> None:
        """Say when the clock will next be checked."""
        self._expected = moment

    def lost_time(self) -> bool:
        """Whether much more time has passed than was expected."""
        now = self._now()
        lost = now - self._expected > _LEEWAY
        if lost:
            self._wary_until = now + HOUR
        return lost

    def set_back(self) -> int:
        """By how many seconds the clock has gone back, or 0."""
        now = self._now()
        self.seen = max(self.seen, now)
        return self.seen - now if self.seen - now > _LEEWAY else 0

    def longest_sleep(self) -> int:
        """The most seconds to sleep. It is less after a jump, since the clock may soon be set right again."""
        return MINUTE if self._now() < self._wary_until else HOUR


async def last_seen(db: AsyncConnection) -> int:
    """The latest time that was stored, which shows whether the clock was set back while the bot was off."""
    return await db.scalar(select(clock.c.seen)) or 0


async def note_seen(db: AsyncConnection, now: int) -> None:
    await db.execute(clock.delete())
    await db.execute(clock.insert(), {"seen": now})
