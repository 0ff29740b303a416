"""Transactions. Every write goes through `Store.write`, one at a time, and is on disk when it returns."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.i18n.phrase import Refused
from bot.store import schema, turns

T = TypeVar("T")
Job = Callable[[AsyncConnection], Awaitable[T]]

logger = logging.getLogger(__name__)

_LARGEST_BATCH = 64
_SECONDS_TO_WAIT_FOR_A_LOCK = 2
PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Unavailable(Refused):
    """The database cannot be used just now. The same thing may work later."""


@dataclass
class _Write:
    job: Job[Any]
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None

    def finish(self) -> None:
        if self.done.done():  # The caller was cancelled.
            return
        if self.error:
            self.done.set_exception(self.error)
        else:
            self.done.set_result(self.result)


def connect(path: Path, begin: str, connections: int) -> AsyncEngine:
    """The driver's own transactions begin too late to stop lost updates, so ours begin with `begin`."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": _SECONDS_TO_WAIT_FOR_A_LOCK},
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        pool_reset_on_return=None,
        hide_parameters=True,  # They would put secret orders in the log.
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


class Store:
    """One SQLite file, which one process at a time may have open."""

    before_waiting = staticmethod(turns.before_waiting)

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        self._writer = connect(path, "BEGIN IMMEDIATE", connections=1)
        self._readers = connect(path, "BEGIN", connections=2)
        self._waiting: deque[_Write] = deque()
        self._writing: asyncio.Task[None] | None = None
        self._open = False

    def open(self) -> None:
        """Claim the file and bring it up to date."""
        if self._open:
            return
        with schema.explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise Refused("Another Spikar is already running on {path}.", path=str(self.path)) from None
        try:
            schema.migrate(self.path)
        except BaseException:
            self._lock.release()
            raise
        self._open = True

    async def close(self) -> None:
        """Finish the writes that are waiting, and let go of the file."""
        if self._writing:
            await asyncio.wait([self._writing])
        await self._writer.dispose()
        await self._readers.dispose()
        if self._open:
            self._open = False
            self._lock.release()

    async def scrub(self) -> None:
        """Deleted rows are overwritten in the file, but linger in its write-ahead log until now."""
        async with self._writer.connect() as connection:
            driver: Any = (await connection.get_raw_connection()).driver_connection
            with suppress(sqlite3.OperationalError):  # Later writes will overwrite the log in any case.
                await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def read(self, job: Job[T]) -> T:
        """Sees the database as it stood at one moment, and never waits for a writer."""
        await turns.about_to_wait()
        try:
            async with self._readers.connect() as connection:
                return await job(connection)
        except exc.DBAPIError as error:
            raise _explained(error) from error

    async def write(self, job: Job[T]) -> T:
        """All of the job or none of it. It may be run again, so it must touch nothing but the database."""
        await turns.about_to_wait()
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(job, done))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._drain())
        return await done

    async def _drain(self) -> None:
        """Writes that wait together share one commit, which is most of what a write costs."""
        while self._waiting:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_BATCH))]
            try:
                finished = await self._commit(batch)
            except Exception as error:
                finished, cause = batch, _explained(error)
                for write in batch:
                    write.error = cause
            for write in finished:
                write.finish()

    async def _commit(self, batch: list[_Write]) -> list[_Write]:
        """Returns the writes that are settled. Those undone by another's failure go back in the queue."""
        async with self._writer.connect() as connection:
            await connection.begin()
            driver: Any = (await connection.get_raw_connection()).driver_connection
            for write in batch:
                changes, write.error = driver.total_changes, None
                try:
                    write.result = await write.job(connection)
                except Exception as error:
                    write.error = _explained(error)
                    if isinstance(error, exc.DBAPIError) or driver.total_changes != changes:
                        await connection.rollback()
                        self._waiting.extendleft(other for other in reversed(batch) if other is not write)
                        return [write]
            try:
                await connection.commit()
            except exc.DBAPIError:
                await connection.invalidate()  # SQLite may have left the transaction open.
                raise
        return batch


def _explained(error: Exception) -> Exception:
    cause = error.orig if isinstance(error, exc.DBAPIError) else None
    if not isinstance(cause, sqlite3.OperationalError) and type(cause) is not sqlite3.DatabaseError:
        return error
    logger.warning("The database failed: %s", cause)
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Unavailable("The database is locked by another program, so nothing was saved. Try again soon.")
    if code == sqlite3.SQLITE_FULL:
        return Unavailable("The bot's disk is full, so nothing was saved. Tell whoever hosts the bot.")
    return Unavailable("The bot's disk or database failed, so nothing was saved. Tell whoever hosts the bot.")
