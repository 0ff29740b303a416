"""A bound on the messages that are being worded, drawn and sent at once."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Slots:
    """First come, first served, unless hurried. One that is kept too long is made up for."""

    def __init__(self, count: int, seconds_kept: float) -> None:
        self._free, self._seconds_kept = count, seconds_kept
        self._waiting: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()
        self._hurried: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()

    def hurry(self, key: Hashable) -> None:
        """If it is waiting, it goes before all who are not hurried."""
        if key in self._waiting:
            self._hurried[key] = self._waiting.pop(key)

    @asynccontextmanager
    async def one(self, key: Hashable, *, hurried: bool) -> AsyncIterator[None]:
        """Hold a slot for this block. Only one task at a time may use a key."""
        await self._take(key, hurried)
        kept = True

        def give_back() -> None:
            nonlocal kept
            if kept:
                kept = False
                self._pass_on()

        # Channels that hang, or sleep on a rate limit, must not use up everybody's slots.
        timer = asyncio.get_running_loop().call_later(self._seconds_kept, give_back)
        try:
            yield
        finally:
            timer.cancel()
            give_back()

    async def _take(self, key: Hashable, hurried: bool) -> None:
        if self._free:
            self._free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        (self._hurried if hurried else self._waiting)[key] = turn
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on()
            raise

    def _pass_on(self) -> None:
        while waiting := self._hurried or self._waiting:
            _, turn = waiting.popitem(last=False)
            if not turn.cancelled():
                return turn.set_result(None)
        self._free += 1
        return None
