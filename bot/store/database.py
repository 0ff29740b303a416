"""Transactions. Every write goes through `Store.write`, one at a time, and is on disk when it returns."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.i18n.phrase import Refused
from bot.store import schema, turns
from bot.store.failures import Health
from bot.store.failures import Unavailable as Unavailable  # For those who catch what `write` raises.
from bot.store.writer import Job, Writer

T = TypeVar("T")

PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", schema.FULL_SYNC, "foreign_keys=ON", "secure_delete=ON")
_SECONDS_TO_WAIT_FOR_A_LOCK = 2


def _engine(path: Path, connections: int, *, writes: bool) -> AsyncEngine:
    """SQLAlchemy begins each transaction, since the driver would begin too late to stop lost updates."""
    made = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": _SECONDS_TO_WAIT_FOR_A_LOCK},
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        pool_reset_on_return=None if writes else "rollback",  # A read may be cancelled as it begins.
        hide_parameters=True,  # They would put secret orders in the log.
    )

    @event.listens_for(made.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.driver_connection.text_factory = schema.decoded
        for pragma in PRAGMAS if writes else ():
            connection.cursor().execute(f"PRAGMA {pragma}")

    @event.listens_for(made.sync_engine, "begin")
    def begin(db: Any) -> None:
        # Asking the driver takes one trip to its thread, and `exec_driver_sql` takes three.
        db.connection.run_async(lambda driver: driver.execute("BEGIN IMMEDIATE" if writes else "BEGIN"))

    return made


class Store:
    """One SQLite file, which one process at a time may have open."""

    before_waiting = staticmethod(turns.before_waiting)
    go_last = staticmethod(turns.go_last)

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        self.health = Health(path)
        self._writer = Writer(_engine(path, 1, writes=True), self.health)
        self._readers = _engine(path, 2, writes=False)
        self._background = _engine(path, 1, writes=False)
        self.scrubbed = True
        self.on_unscrubbed: Callable[[], None] = lambda: None
        self._held: ExitStack | None = None

    def open(self) -> None:
        """Claim the file, check it and bring it up to date. A corrupt file is opened only for reading."""
        if self._held:
            return
        with schema.explained(self.path), ExitStack() as held:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(self._lock)
            except Timeout:
                raise Refused("Another Spikar is already running on {path}.", path=str(self.path)) from None
            if schema.revision(self.path) == schema.REVISIONS[-1] and not schema.is_sound(self.path):
                self.health.note_corrupt()
            else:
                schema.migrate(self.path)
                schema.skip_used_ids(self.path)
            # The last connection to close would move the write-ahead log into the file, even a corrupt one.
            # A read-only connection cannot, so one is kept open until the others have closed.
            held.callback(self._empty_log)
            held.enter_context(schema.read_only(self.path)).execute("PRAGMA schema_version")
            self._held = held.pop_all()

    async def close(self) -> None:
        """Finish the writes that are waiting, and let go of the file."""
        await self._writer.finish()
        for each in (self._readers, self._background, self._writer.engine):
            await each.dispose()
        held, self._held = self._held, None
        if held:
            await asyncio.to_thread(held.close)

    async def scrub(self) -> None:
        """Erase deleted rows from the write-ahead log. `scrubbed` is False if a reader was in the way."""
        async with self._writer.lock:
            was, self.scrubbed = self.scrubbed, await asyncio.to_thread(self._empty_log)
        if was and not self.scrubbed:
            self.on_unscrubbed()

    def _empty_log(self) -> bool:
        """Move the write-ahead log into the file, and say whether that could be done."""
        if self.health.corrupt:
            return False
        try:
            with schema.writable(self.path, timeout=0.05) as database:
                return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.DatabaseError as error:
            self.health.explained(error)  # Nobody is waiting for the refusal, but it is logged.
            return False

    async def read(self, job: Job[T]) -> T:
        """Run a job that sees the database as of one moment. It never waits for a write."""
        await turns.about_to_wait()
        try:
            async with (self._background if turns.in_background() else self._readers).connect() as db:
                return await job(db)
        except exc.DBAPIError as error:
            raise self.health.explained(error) from error

    async def write(self, job: Job[T]) -> T:
        """Save all of a job or none of it. It may be run again, so it must touch only the database."""
        await turns.about_to_wait()
        return await self._writer.write(job)

    def after_commit(self, stir: Callable[[], None]) -> None:
        """From within a write, have a worker stirred once it is on disk. It is stirred even if that fails."""
        self._writer.after_batch.append(stir)
