"""The worker that sleeps until the next deadline. The database is its only memory."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.deadlines import clock, timeouts
from bot.battle.service import Service
from bot.battle.store import battles
from bot.checks.calls import flow
from bot.checks.store import calls
from bot.outbox import queue
from bot.outbox.waiting import Idle, rest
from bot.parsing.lengths import DAY, HOUR
from bot.store import turns
from bot.store.failures import Unavailable

logger = logging.getLogger(__name__)

AT_ONCE = 8
_SECONDS_BETWEEN_TRIES = 15
_LONGEST_HOLD = 30  # Seconds.

Sweep = Callable[[AsyncConnection, int], Awaitable[None]]
"""Deletes what has expired by a given time."""


class DeadlineWorker:
    """Wakes each battle and call when its time comes, and runs `sweep` at the start and once a day."""

    def __init__(self, service: Service, sweep: Sweep, idle: Idle) -> None:
        self._service, self._store, self._daily_sweep, self._idle = service, service.store, sweep, idle
        self._clock = clock.Clock(lambda: service.now())
        self._stirred = asyncio.Event()
        self._sleeping_until: float | None = None
        self._listening_since: int | None = None
        self._sweep_at = 0
        self._noted: int | None = None
        self._put_off: dict[int, int] = {}  # Battles that could not even be paused, and when to try again.
        self._interactions: dict[asyncio.Future[None], int] = {}  # Those under way, and when each arrived.
        self._store.on_unscrubbed = self._stirred.set

    def listen(self, connected: bool) -> None:
        """Say whether people can reach the bot, since deadlines count only while they can."""
        self._listening_since = self._service.now() if connected else None
        self._stirred.set()

    def expect(self, moment: int) -> None:
        """Make sure that the worker is awake at this moment."""
        if (
            self._sleeping_until is None
            or moment < self._sleeping_until
            or self._clock.set_back()
            or self._clock.lost_time()
        ):
            self._stirred.set()

    @contextmanager
    def holding_deadlines(self) -> Iterator[None]:
        """Wrap an interaction, so that a tap that arrives in time counts however long it takes to handle."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._interactions[done] = self._service.now()
        try:
            yield
        finally:
            del self._interactions[done]
            done.set_result(None)

    async def run(self) -> None:
        """Work until cancelled."""
        turns.go_last()
        while True:
            self._stirred.clear()
            self._sleeping_until = None
            chores = (self._check_clock, self._catch_up, self._wake_calls, self._release_held, self._tidy)
            moments = [await self._guarded(chore) for chore in chores]
            now = self._service.now()
            self._sleeping_until = until = min(*moments, now + self._clock.longest_sleep())
            self._clock.expect(until)
            await rest(self._idle, self._stirred, until - now)

    async def _guarded(self, chore: Callable[[], Awaitable[float]]) -> float:
        """Run a chore and return when it is next due. One that fails stops no other."""
        try:
            return await chore()
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("The clock failed")
            return self._service.now() + _SECONDS_BETWEEN_TRIES

    async def _check_clock(self) -> float:
        """Notice if the clock has been set back, and move the deadlines back with it."""
        now = self._service.now()
        if self._noted is None:
            self._noted = await self._store.read(clock.last_seen)
            self._clock.seen = max(self._clock.seen, self._noted)
        if seconds := self._clock.set_back():
            for battle in await self._store.read(partial(battles.waking_after, moment=now)):
                await timeouts.set_back(self._service, battle, seconds)
            self._clock.seen, self._sweep_at = now, 0
            self._put_off.clear()
            self._listening_since = self._listening_since and min(self._listening_since, now)
        if seconds or now - self._noted >= HOUR:
            await self._store.write(partial(clock.note_seen, now=now))
            self._noted = now
        return math.inf

    async def _catch_up(self) -> float:
        while self._listening_since is not None:
            now = self._service.now()
            if self._clock.lost_time():
                self._listening_since = now
            self._clock.expect(now)
            since, wakes = self._listening_since, await self._next_wakes(now)
            due = [battle for battle, moment in wakes if moment <= now]
            if not due:
                return min([moment for _, moment in wakes] + list(self._put_off.values()), default=math.inf)
            await self._let_finish(arrived_by=max(moment for battle, moment in wakes if battle in due))
            await asyncio.gather(*(self._wake(battle, since) for battle in due))
            if len(due) > 1 and self._put_off.keys() >= set(due):
                return now + _SECONDS_BETWEEN_TRIES  # It is the database, and the rest would fare the same.
        return math.inf

    async def _let_finish(self, arrived_by: int) -> None:
        """Wait for the interactions that came in time, but not for one that hangs."""
        give_up = self._service.now() - _LONGEST_HOLD
        if held := [done for done, at in self._interactions.items() if give_up < at <= arrived_by]:
            await asyncio.wait(held, timeout=_LONGEST_HOLD)

    async def _next_wakes(self, now: int) -> list[tuple[int, int]]:
        put_off = {battle for battle, moment in self._put_off.items() if moment > now}
        wakes = await self._store.read(partial(battles.next_wakes, most=AT_ONCE + len(self._put_off)))
        for battle in self._put_off.keys() - {battle for battle, moment in wakes if moment <= now}:
            del self._put_off[battle]
        # Those that have failed go last, so that they cannot keep the others waiting.
        ready = [(battle, moment) for battle, moment in wakes if battle not in put_off]
        return sorted(ready, key=lambda wake: (wake[1] > now, wake[0] in self._put_off))[:AT_ONCE]

    async def _wake(self, battle: int, since: int) -> None:
        try:
            await timeouts.wake_or_pause(self._service, battle, since, stuck=battle in self._put_off)
            self._put_off.pop(battle, None)
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("Battle %d could not be paused", battle)
            wait = _SECONDS_BETWEEN_TRIES if isinstance(error, Unavailable) else HOUR
            self._put_off[battle] = self._service.now() + wait

    async def _wake_calls(self) -> float:
        while (since := self._listening_since) and (first := await self._store.read(calls.next_wake)):
            call, moment = first
            if moment > (now := self._service.now()):
                return moment
            self._clock.expect(now)
            await self._let_finish(arrived_by=moment)
            await flow.wake(self._service, call, since)
        return math.inf

    async def _release_held(self) -> float:
        """Send the messages that were held until now."""
        while (due := await self._store.read(queue.next_release)) and due <= (now := self._service.now()):
            self._service.on_queued(await self._store.write(partial(queue.release, now=now)))
        return due or math.inf

    async def _tidy(self) -> float:
        """Delete what has expired, and what lingers of anything that was deleted."""
        now = self._service.now()
        sweeping = now >= self._sweep_at
        if sweeping:
            await self._store.write(lambda db: self._daily_sweep(db, now))
            self._sweep_at = now + DAY
        if sweeping or not self._store.scrubbed:
            await self._store.scrub()
        return self._sweep_at if self._store.scrubbed else now + _SECONDS_BETWEEN_TRIES
