"""A bound on the messages that are being worded, drawn and sent at once."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Slots:
    """First come, first served, unless hurried. One that is kept too long is made up for."""

    def __init__(self, count: int, seconds_kept: float) -> None:
        self._count, self._seconds_kept = count, seconds_kept
        self._kept_until: dict[Hashable, float] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._waiting: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()
        self._hurried: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()

    def hurry(self, key: Hashable) -> None:
        """If it is waiting, it goes before all who are not hurried."""
        if key in self._waiting:
            self._hurried[key] = self._waiting.pop(key)

    @asynccontextmanager
    async def one(self, key: Hashable, *, hurried: bool) -> AsyncIterator[None]:
        """Hold a slot for this block. Only one task at a time may use a key."""
        turn = asyncio.get_running_loop().create_future()
        (self._hurried if hurried else self._waiting)[key] = turn
        self._hand_out()
        try:
            await turn
            yield
        finally:
            self._kept_until.pop(key, None)
            self._hand_out()

    def _hand_out(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        # Channels that hang, or sleep on a rate limit, must not use up everybody's slots.
        self._kept_until = {key: until for key, until in self._kept_until.items() if until > now}
        while (waiting := self._hurried or self._waiting) and len(self._kept_until) < self._count:
            key, turn = waiting.popitem(last=False)
            if not turn.cancelled():
                self._kept_until[key] = now + self._seconds_kept
                turn.set_result(None)
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_at(min(self._kept_until.values()), self._hand_out) if waiting else None
