"""The one writer. Writes that wait together share a commit, and people's go before the background's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import turns
from bot.store.connections import Connections
from bot.store.driver import Connection, driver_of
from bot.store.failures import explained, is_damage, is_lock

T = TypeVar("T")
Job = Callable[[AsyncConnection], Awaitable[T]]

_MOST_FOR_PEOPLE = 64
_MOST_IN_BACKGROUND = 16
_TRIES_ROUND_DAMAGE = 3


@dataclass
class _Write:
    job: Job[Any]
    done: asyncio.Future[Any]
    background: bool
    result: Any = None
    error: Exception | None = None
    tries: int = 0

    def finish(self) -> None:
        if self.done.done():  # The caller was cancelled.
            return
        if self.error:
            self.done.set_exception(explained(self.error))
        else:
            self.done.set_result(self.result)


class Writer:
    def __init__(self, connection: Connections) -> None:
        self.connection = connection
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
        """One from the background comes along in any case, so that a busy bot still sends."""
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
                async with self.connection.one() as db:
                    await self._commit(db, batch)
            except Exception as error:
                for write in batch:
                    write.error = error
            for write in batch:
                write.finish()

    async def _commit(self, db: AsyncConnection, batch: list[_Write]) -> None:
        """Leaves in the batch the writes that are settled, and puts the others back."""
        driver = await driver_of(db)
        driver.met_damage = False
        for done, write in enumerate(batch, 1):
            if not await _attempt(db, driver, write):
                await db.rollback()
                # Its next try leaves alone the damaged rows that this one found.
                again = write.error and is_damage(write.error) and write.tries < _TRIES_ROUND_DAMAGE
                self._put_back([other for other in batch if again or other is not write])
                batch[:] = [] if again else [write]
                return
            if done < len(batch):
                await asyncio.sleep(0)  # A long batch must not keep anybody from being acknowledged.
            if driver.met_damage or (write.background and self._people):
                self._put_back(batch[done:])
                del batch[done:]
        try:
            await db.commit()
        except exc.DBAPIError:
            await db.invalidate()  # SQLite may have left the transaction open.
            raise


async def _attempt(db: AsyncConnection, driver: Connection, write: _Write) -> bool:
    """False if it failed half done, so that the transaction has to be rolled back."""
    changes, write.error = driver.total_changes, None
    try:
        write.result = await write.job(db)
    except Exception as error:
        if is_lock(error):
            raise  # The rest of the batch would only wait in vain, one after another.
        write.error = error
        write.tries += is_damage(error)
        return not isinstance(error, exc.DBAPIError) and driver.total_changes == changes
    return True
