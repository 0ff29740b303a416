"""One task for each destination that is being sent to, and a bound on how many are at work."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from typing import Any

from bot.outbox.destination import Destination
from bot.outbox.slots import Slots
from bot.store import turns

_AT_ONCE = 12
_SECONDS_IN_A_SLOT = 5


@dataclass
class Lane:
    """What one destination's task remembers."""

    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    held_since: dict[int, int] = field(default_factory=dict)
    failures: int = 0
    hurried: bool = False  # Somebody has just done something that it is to show.
    more: bool = False  # Others waited behind the message that was last taken.
    plain: int | None = None  # The message that is to be tried in plain words.


class Lanes:
    """A backlog waits as bare destinations, and each gets its task only when there is a slot for it."""

    def __init__(self, run: Callable[[Destination, Lane], Coroutine[Any, Any, None]]) -> None:
        self._run = run
        self.slots = Slots(_AT_ONCE, _SECONDS_IN_A_SLOT)
        self._lanes: dict[Destination, Lane] = {}
        self._backlog: OrderedDict[Destination, None] = OrderedDict()
        self._tasks: set[asyncio.Task[None]] = set()
        self._feeding = self._stopped = False

    def stir(self, destinations: Iterable[Destination], *, hurry: bool) -> None:
        """With `hurry` they go ahead of the backlog."""
        for destination in () if self._stopped else destinations:
            if destination not in self._lanes and not hurry:
                self._backlog[destination] = None
                continue
            lane = self._lanes.get(destination) or self._open(destination)
            lane.stirred.set()
            if hurry:
                lane.hurried = True
                self.slots.hurry(destination)
        if self._backlog and not self._feeding and not self._stopped:
            self._feeding = True
            self._start(self._feed())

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
        self._backlog.pop(destination, None)
        lane = self._lanes[destination] = Lane()
        self._start(self._work(destination, lane))
        return lane

    async def _work(self, destination: Destination, lane: Lane) -> None:
        turns.go_last()
        try:
            await self._run(destination, lane)
        finally:
            del self._lanes[destination]

    async def _feed(self) -> None:
        while self._backlog:
            async with self.slots.one(self, hurried=False):
                if self._backlog:
                    self._open(next(iter(self._backlog)))
            await asyncio.sleep(0)  # The new lane asks for its slot first.
        self._feeding = False
