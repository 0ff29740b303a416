"""The one writer. Writes that wait together share a commit, and people's go before the background's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store import turns
from bot.store.failures import Health, is_lock

T = TypeVar("T")
Job = Callable[[AsyncConnection], Awaitable[T]]

_MOST_FOR_PEOPLE = 64
_MOST_IN_BACKGROUND = 16


@dataclass
class _Write:
    job: Job[Any]
    done: asyncio.Future[Any]
    background: bool
    result: Any = None
    error: Exception | None = None


class Writer:
    """Runs the waiting writes in batches. Whoever holds `lock` keeps the next batch from beginning."""

    def __init__(self, engine: AsyncEngine, health: Health) -> None:
        self.engine, self._health = engine, health
        self.lock = asyncio.Lock()
        self.after_batch: list[Callable[[], None]] = []
        self._people: deque[_Write] = deque()
        self._background: deque[_Write] = deque()
        self._writing: asyncio.Task[None] | None = None

    async def write(self, job: Job[T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        write = _Write(job, done, turns.in_background())
        self._queue_of(write).append(write)
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._drain())
        return await done

    async def finish(self) -> None:
        """Wait for the writes that are waiting."""
        if self._writing:
            await asyncio.wait([self._writing])

    def _queue_of(self, write: _Write) -> deque[_Write]:
        return self._background if write.background else self._people

    def _take(self) -> list[_Write]:
        """The next batch. It always has room for one background write, so that a busy bot still sends."""
        shares = (
            (self._people, _MOST_FOR_PEOPLE),
            (self._background, 1 if self._people else _MOST_IN_BACKGROUND),
        )
        return [queue.popleft() for queue, most in shares for _ in range(min(len(queue), most))]

    def _put_back(self, writes: list[_Write]) -> None:
        for write in reversed(writes):
            self._queue_of(write).appendleft(write)

    async def _drain(self) -> None:
        while batch := self._take():
            try:
                self._health.require_writable()
                async with self.lock, self.engine.connect() as db:
                    await self._commit(db, batch)
            except Exception as error:
                for write in batch:
                    write.error = error
            for write in batch:
                self._answer(write)
            while self.after_batch:
                self.after_batch.pop(0)()

    def _answer(self, write: _Write) -> None:
        error = write.error and self._health.explained(write.error)
        if write.done.cancelled():
            return
        if error:
            write.done.set_exception(error)
        else:
            write.done.set_result(write.result)

    async def _commit(self, db: AsyncConnection, batch: list[_Write]) -> None:
        """Run a batch. The writes that have to wait or be run again leave it, and go back in the queue."""
        for done, write in enumerate(batch, 1):
            if not await _attempt(db, write):
                self._put_back([other for other in batch if other is not write])
                batch[:] = [write]
                return await db.rollback()
            if write.background and self._people:
                self._put_back(batch[done:])
                del batch[done:]
        self._health.require_writable()  # A reader may have met corruption meanwhile.
        try:
            return await db.commit()
        except exc.DBAPIError:
            await db.invalidate()  # SQLite may have left the transaction open.
            raise


async def _attempt(db: AsyncConnection, write: _Write) -> bool:
    """Run one job. False if it failed half done, so that the transaction has to be rolled back."""
    driver = (await db.get_raw_connection()).driver_connection
    assert driver
    changes, write.error = driver.total_changes, None
    try:
        write.result = await write.job(db)
    except Exception as error:
        if is_lock(error):
            raise  # The rest of the batch would only wait in vain, one after another.
        write.error = error
        return not isinstance(error, exc.DBAPIError) and driver.total_changes == changes
    return True
