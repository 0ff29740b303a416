"""Emptying the outbox. Each destination has its own task, so a slow or broken one holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Generic

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.outbox import queue
from bot.outbox.destination import Destination
from bot.outbox.handler import Handler, M
from bot.outbox.sender import NotSent, Sender, Trouble
from bot.outbox.sending import Sending
from bot.outbox.waiting import Idle, rest
from bot.store.database import Unavailable
from bot.store.runtime import Runtime

logger = logging.getLogger(__name__)

_TRIES_BEFORE_REPORTING = 6  # About half a minute.
_LONGEST_REST = 300
_SECONDS_HELD = 3


@dataclass
class _Lane:
    """What one destination's task remembers."""

    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    held_until: dict[int, int] = field(default_factory=dict)
    failures: int = 0


class OutboxWorker(Generic[M]):
    """Sends each destination's messages in order, and tries again when trouble may pass."""

    def __init__(self, runtime: Runtime, handler: Handler[M], sender: Sender, idle: Idle) -> None:
        self._runtime, self._handler, self._idle = runtime, handler, idle
        self.sender = sender
        self._lanes: dict[Destination, _Lane] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def stir(self, destinations: Iterable[Destination]) -> None:
        """Try these now: something was queued for them, or what held them up may be gone."""
        for destination in destinations:
            if destination in self._lanes:
                self._lanes[destination].stirred.set()
            elif not self._stopped:
                lane = self._lanes[destination] = _Lane()
                task = asyncio.create_task(self._run(destination, lane))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def catch_up(self) -> None:
        """Try whatever is waiting, as after a start."""
        self.stir(await self._runtime.store.read(queue.destinations))

    async def finish(self) -> None:
        """Wait until everything that can be sent has been."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def stop(self) -> None:
        """What is unsent stays in the outbox."""
        self._stopped = True
        for task in self._tasks:
            task.cancel()
        await self.finish()

    async def _run(self, destination: Destination, lane: _Lane) -> None:
        try:
            while True:
                lane.stirred.clear()
                try:
                    more = await self._send_next(destination, lane)
                except Exception as error:
                    if not isinstance(error, Unavailable):
                        logger.exception("The outbox failed")
                    more = await self._back_off(lane)
                if not more and not lane.stirred.is_set():
                    return
        finally:
            del self._lanes[destination]

    async def _send_next(self, destination: Destination, lane: _Lane) -> bool:
        """False when there is nothing more to do until somebody stirs the lane."""
        held: set[int] = set()
        while (outgoing := await self._next(destination, held)) and self._holds(outgoing, lane):
            held.add(outgoing.queued.topic)
        if outgoing is None:
            if held:
                await rest(self._idle, lane.stirred, _SECONDS_HELD)
            return bool(held)
        try:
            await self._send(outgoing)
        except NotSent as failure:
            topic = self._handler.describe(outgoing.queued.topic)
            logger.warning("%s: not delivered: %s", topic, failure.__cause__ or failure)
            return await self._deal_with(outgoing, failure.trouble, lane)
        lane.failures = 0
        return True

    async def _next(self, destination: Destination, skip: Collection[int]) -> M | None:
        async def job(db: AsyncConnection) -> M | None:
            waiting = await queue.waiting(db, destination, skip)
            return await self._handler.word(db, waiting[0], waiting[1:]) if waiting else None

        return await self._runtime.store.read(job)

    def _holds(self, outgoing: M, lane: _Lane) -> bool:
        """A message is held only for a moment, and other topics go ahead meanwhile."""
        now = self._runtime.now()
        return outgoing.held and now < lane.held_until.setdefault(outgoing.queued.id, now + _SECONDS_HELD)

    async def _send(self, outgoing: M) -> None:
        if outgoing.post is None:
            await self._persist(lambda: self._drop(outgoing))
        else:
            await Sending(self._handler, self.sender, self._persist, outgoing).send(outgoing.post)

    async def _drop(self, outgoing: M) -> None:
        await self._runtime.store.write(lambda db: queue.remove(db, outgoing.queued))

    async def _deal_with(self, outgoing: M, trouble: Trouble, lane: _Lane) -> bool:
        passing = trouble in ("outage", "stale")
        if passing and lane.failures + 1 < _TRIES_BEFORE_REPORTING:
            return await self._back_off(lane)
        if outgoing.destination.dm:
            await self._handler.note_dm_failed(outgoing, left=trouble == "left")
            return True
        if trouble == "rejected":
            topic = self._handler.describe(outgoing.queued.topic)
            logger.error("%s: Discord rejected a message, which was dropped", topic)
            await self._drop(outgoing)
            return True
        fault = "outage" if trouble == "stale" else "forbidden" if trouble == "left" else trouble
        dropped = await self._handler.note_fault(outgoing, fault)
        # Discord blocks addresses that keep being refused, so a refusal is not retried on a timer.
        return dropped or (passing and await self._back_off(lane))

    async def _back_off(self, lane: _Lane) -> bool:
        await rest(self._idle, lane.stirred, min(2**lane.failures, _LONGEST_REST))
        lane.failures += 1
        return True

    async def _persist(self, write: Callable[[], Awaitable[None]]) -> None:
        patience = _Lane()
        while True:
            try:
                return await write()
            except Unavailable:
                await self._back_off(patience)
