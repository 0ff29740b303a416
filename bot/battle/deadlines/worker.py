"""The worker that sleeps until the next deadline. The database is its only memory."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.service import Service
from bot.battle.deadlines import timeouts
from bot.battle.store import battles
from bot.outbox.waiting import Idle, rest
from bot.parsing.lengths import DAY
from bot.store.database import Unavailable

logger = logging.getLogger(__name__)


AT_ONCE = 16
_SECONDS_BETWEEN_TRIES = 15


Sweep = Callable[[AsyncConnection, int], Awaitable[None]]
"""Deletes what has expired by a given time."""


class DeadlineWorker:
    """Wakes each battle when its time comes, and runs `sweep` at the start and once a day."""

    def __init__(self, service: Service, sweep: Sweep, idle: Idle) -> None:
        self._service, self._daily_sweep, self._idle = service, sweep, idle
        self._stirred = asyncio.Event()
        self._sleeping_until: float | None = None
        self._listening_since: int | None = None
        self._sweep_at = 0

    def listen(self, connected: bool) -> None:
        """Deadlines only count while people can reach the bot."""
        self._listening_since = self._service.now() if connected else None
        self._stirred.set()

    def expect(self, moment: int) -> None:
        """Something is due at this moment, so sleep no longer than that."""
        if self._sleeping_until is None or moment < self._sleeping_until:
            self._stirred.set()

    async def run(self) -> None:
        """Work until cancelled."""
        while True:
            self._stirred.clear()
            self._sleeping_until = None
            try:
                until = min(await self._catch_up() or math.inf, await self._sweep())
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("The clock failed")
                until = self._service.now() + _SECONDS_BETWEEN_TRIES
            self._sleeping_until = until
            await rest(self._idle, self._stirred, until - self._service.now())

    async def _catch_up(self) -> int | None:
        """Deal with everything that is due, and say when the next thing is."""
        while (since := self._listening_since) is not None:
            wakes = await self._service.store.read(lambda db: battles.next_wakes(db, AT_ONCE))
            due = [battle for battle, moment in wakes if moment <= self._service.now()]
            if not due:
                return wakes[0][1] if wakes else None
            for battle in due:
                await self._wake(battle, since)
        return None

    async def _sweep(self) -> int:
        """Once a day, delete what has expired. Says when that is next due."""
        now = self._service.now()
        if now >= self._sweep_at:
            await self._service.store.write(lambda db: self._daily_sweep(db, now))
            self._sweep_at = now + DAY
        return self._sweep_at

    async def _wake(self, battle: int, since: int) -> None:
        try:
            await timeouts.wake(self._service, battle, since)
        except Unavailable:
            raise
        except Exception:
            logger.exception("Battle %d failed at its deadline, and is paused", battle)
            await self._service.act(None, battle, timeouts.stall)
