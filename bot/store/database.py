"""Transactions. Every write goes through `Store.write`, one at a time, and is on disk when it returns."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import exc

from bot.i18n.phrase import Refused
from bot.store import schema, turns
from bot.store.connections import Connections
from bot.store.driver import driver_of
from bot.store.failures import Unavailable as Unavailable  # For those who catch what `write` raises.
from bot.store.failures import explained
from bot.store.writer import Job, Writer

T = TypeVar("T")


class Store:
    """One SQLite file, which one process at a time may have open."""

    before_waiting = staticmethod(turns.before_waiting)
    go_last = staticmethod(turns.go_last)

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        broken: set[tuple[str, int]] = set()
        self._writer = Writer(Connections(path, "writer", 1, broken=broken))
        self._readers = Connections(path, "reader", 2, broken=broken)
        self._background = Connections(path, "background", 1, broken=broken)
        self.scrubbed = True
        self.on_unscrubbed: Callable[[], None] = lambda: None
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
            schema.skip_used_ids(self.path)
        except BaseException:
            self._lock.release()
            raise
        self._open = True

    async def close(self) -> None:
        """Finish the writes that are waiting, and let go of the file."""
        await self._writer.finish()
        for connections in (self._readers, self._background, self._writer.connection):
            await connections.close()
        if self._open:
            self._open = False
            self._lock.release()

    async def scrub(self) -> None:
        """Deleted rows linger in the write-ahead log until now. If a reader is in the way, it stays due."""
        async with self._writer.connection.one() as db:
            was, self.scrubbed = self.scrubbed, await (await driver_of(db)).empty_log()
        if was and not self.scrubbed:
            self.on_unscrubbed()

    async def read(self, job: Job[T]) -> T:
        """Sees the database as of one moment. People never wait for writes or the background."""
        await turns.about_to_wait()
        try:
            async with (self._background if turns.in_background() else self._readers).one() as db:
                if turns.in_background():
                    await asyncio.sleep(0)  # One at a time, with the event loop's other work between them.
                return await job(db)
        except exc.DBAPIError as error:
            raise explained(error) from error

    async def write(self, job: Job[T]) -> T:
        """All of the job or none of it. It may be run again, so it must touch nothing but the database."""
        await turns.about_to_wait()
        return await self._writer.write(job)
