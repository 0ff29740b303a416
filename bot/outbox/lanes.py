"""A lane is the task that sends to one destination. It needs one of a few slots to send a message."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.outbox.destination import Destination
from bot.store import turns

_AT_ONCE = 12
_SECONDS_IN_A_SLOT = 5


class Slots:
    """Like a semaphore, but hurried tasks go first, and a slot that is held too long stops counting."""

    def __init__(self, count: int, seconds_kept: float) -> None:
        self._count, self._seconds_kept = count, seconds_kept
        self._kept_until: dict[Hashable, float] = {}
        self._holders: set[Hashable] = set()
        self._given_back = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._waiting: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()
        self._hurried: OrderedDict[Hashable, asyncio.Future[None]] = OrderedDict()

    def hurry(self, key: Hashable) -> None:
        """Move a task that is waiting for a slot ahead of all that are not hurried."""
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
            self._holders.discard(key)
            self._given_back.set()
            self._hand_out()

    async def close(self) -> None:
        """Hand out no more slots, and wait until all have been given back."""
        self._count = 0
        while self._holders:
            self._given_back.clear()
            await self._given_back.wait()

    def _hand_out(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        # Channels that hang, or sleep on a rate limit, must not use up everybody's slots.
        self._kept_until = {key: until for key, until in self._kept_until.items() if until > now}
        while (waiting := self._hurried or self._waiting) and len(self._kept_until) < self._count:
            key, turn = waiting.popitem(last=False)
            if not turn.cancelled():
                self._kept_until[key] = now + self._seconds_kept
                self._holders.add(key)
                turn.set_result(None)
        if self._timer:
            self._timer.cancel()
        if waiting and self._kept_until:
            self._timer = loop.call_at(min(self._kept_until.values()), self._hand_out)


@dataclass
class Lane:
    """What one destination's task remembers."""

    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    followers: list["Lane"] = field(default_factory=list)  # The DM lanes that wait for this channel.
    after: Destination | None = None  # A channel whose posts are to go before these DMs.
    failures: int = 0
    hurried: bool = False  # Somebody has just done something that it is to show.
    more: bool = False  # More messages are queued behind the one that is being sent.
    plain: int | None = None  # The id of a message that failed, and is to be tried in plain words.

    def release_followers(self) -> None:
        while self.followers:
            self.followers.pop().stirred.set()


class Lanes:
    """Starts the lanes. A backlog gets its lanes only as slots come free, which bounds the memory used."""

    def __init__(self, run: Callable[[Destination, Lane], Coroutine[Any, Any, None]]) -> None:
        self._run = run
        self.slots = Slots(_AT_ONCE, _SECONDS_IN_A_SLOT)
        self._lanes: dict[Destination, Lane] = {}
        self._backlog: OrderedDict[Destination, Destination | None] = (
            OrderedDict()
        )  # With each one's `after`.
        self._tasks: set[asyncio.Task[None]] = set()
        self._feeding = self._stopped = False

    def stir(self, destinations: Iterable[Destination], *, hurry: bool) -> None:
        """Wake or start the lanes for these destinations. With `hurry` they go ahead of the backlog."""
        destinations = [] if self._stopped else list(destinations)
        channel = next((each for each in destinations if not each.dm), None)
        for destination in destinations:
            after = channel if destination.dm else None
            if destination not in self._lanes and not hurry:
                self._backlog[destination] = after
                continue
            lane = self._lanes.get(destination) or self._open(destination)
            lane.after = after
            lane.stirred.set()
            if hurry:
                lane.hurried = True
                self.slots.hurry(destination)
        if self._backlog and not self._feeding and not self._stopped:
            self._feeding = True
            self._start(self._feed())

    def ahead_of(self, lane: Lane) -> Lane | None:
        """Find the channel's lane that this one should wait for. It is given only once for each stir."""
        after, lane.after = lane.after, None
        return self._lanes.get(after) if after else None

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await self.finish()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _open(self, destination: Destination) -> Lane:
        lane = self._lanes[destination] = Lane(after=self._backlog.pop(destination, None))
        self._start(self._work(destination, lane))
        return lane

    async def _work(self, destination: Destination, lane: Lane) -> None:
        turns.go_last()
        try:
            await self._run(destination, lane)
        finally:
            del self._lanes[destination]
            lane.release_followers()

    async def _feed(self) -> None:
        while self._backlog:
            async with self.slots.one(self, hurried=False):
                if self._backlog:
                    self._open(next(iter(self._backlog)))
            await asyncio.sleep(0)  # The new lane asks for its slot first.
        self._feeding = False
