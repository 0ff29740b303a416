"""Emptying the outbox. Each destination has its own task, so a slow or broken one holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from bot.battle.actions.service import Service
from bot.battle.outbox import results, wording
from bot.battle.outbox.wording import Mail
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.outbox.sending import Delivery, Sender, Trouble, Undelivered
from bot.outbox.waiting import Idle, rest
from bot.store.database import Unavailable

logger = logging.getLogger(__name__)

_TRIES_BEFORE_PAUSING = 6  # About half a minute.
_LONGEST_REST = 300
_SECONDS_A_CARD_WAITS = 3


@dataclass
class _Lane:
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    held_until: dict[int, int] = field(default_factory=dict)
    failures: int = 0


class Courier:
    def __init__(self, service: Service, sender: Callable[[], Sender], idle: Idle) -> None:
        self._service, self._sender, self._idle = service, sender, idle
        self._lanes: dict[Destination, _Lane] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def stir(self, destinations: Iterable[Destination]) -> None:
        for destination in destinations:
            if destination in self._lanes:
                self._lanes[destination].stirred.set()
            elif not self._stopped:
                lane = self._lanes[destination] = _Lane()
                task = asyncio.create_task(self._run(destination, lane))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def catch_up(self, guild: int | None = None) -> None:
        """Try whatever is waiting: after a start, or when a server's permissions have changed."""
        self.stir(await self._service.store.read(lambda db: outbox.destinations(db, guild)))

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
                    more = await self._deliver_next(destination, lane)
                except Exception as error:
                    if not isinstance(error, Unavailable):
                        logger.exception("The outbox failed")
                    more = await self._back_off(lane)
                if not more and not lane.stirred.is_set():
                    return
        finally:
            del self._lanes[destination]

    async def _deliver_next(self, destination: Destination, lane: _Lane) -> bool:
        """False when there is nothing more to do until somebody stirs the lane."""
        held: set[int] = set()
        while (letter := await wording.next_for(self._service, destination, held)) and self._holds(
            letter, lane
        ):
            held.add(letter.queued.battle)
        if letter is None:
            if held:
                await rest(self._idle, lane.stirred, _SECONDS_A_CARD_WAITS)
            return bool(held)
        try:
            await Delivery(self._service, self._sender(), self._persist, letter).run()
        except Undelivered as failure:
            logger.warning("Battle %d: not delivered: %s", letter.queued.battle, failure.__cause__ or failure)
            return await self._deal_with(letter, failure.trouble, lane)
        lane.failures = 0
        return True

    def _holds(self, letter: Mail, lane: _Lane) -> bool:
        """A card links to the round, so it gives the channel a moment to post it. Others go ahead."""
        now = self._service.now()
        return letter.awaits_report and now < lane.held_until.setdefault(
            letter.queued.id, now + _SECONDS_A_CARD_WAITS
        )

    async def _deal_with(self, letter: Mail, trouble: Trouble, lane: _Lane) -> bool:
        passing = trouble in ("outage", "stale")
        if passing and lane.failures + 1 < _TRIES_BEFORE_PAUSING:
            return await self._back_off(lane)
        if letter.destination.dm:
            await results.divert(self._service, letter, left=trouble == "left")
            return True
        if trouble == "rejected":
            logger.error("Battle %d: Discord rejected a message, which was dropped", letter.queued.battle)
            await results.drop(self._service, letter)
            return True
        fault = "outage" if trouble == "stale" else "forbidden" if trouble == "left" else trouble
        dropped = await results.note_fault(self._service, letter, fault)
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
