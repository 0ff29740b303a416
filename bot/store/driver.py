"""SQLite under SQLAlchemy, going to the connection's thread only for what may have to wait.

aiosqlite makes three or four trips for each statement, which was most of what the database cost. Here the
commit makes one, as it waits for the disk, and so does a first statement that may have to wait for a lock.
The others take microseconds, and are run on the spot for as long as that proves true.
"""

import sqlite3
from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, Literal, Self

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
SECONDS_TO_WAIT_FOR_A_LOCK = 2
_PATIENT = f"PRAGMA busy_timeout = {SECONDS_TO_WAIT_FOR_A_LOCK * 1000}"
_SLOW_SECONDS = 0.05
_SECONDS_WARY = 10

Role = Literal["writer", "reader", "background"]
"""The background's reader never waits for a lock, so not even its first statement needs the thread."""


def decoded(stored: bytes) -> str:
    """A byte that is not UTF-8 spoils its own value when that is parsed, rather than the whole query."""
    return stored.decode(errors="surrogateescape")


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


class Connection(aiosqlite.Connection):
    """The driver's own transactions begin too late to stop lost updates, so this begins its own."""

    def __init__(self, path: Path, role: Role) -> None:
        super().__init__(lambda: _opened(path, role), iter_chunk_size=64)
        getattr(self, "_thread", self).daemon = True  # type: ignore[union-attr]
        self._role, self._slow_until = role, 0.0
        self.met_damage = False  # SQLite then refuses to write any more in the same transaction.

    def cursor(self) -> Any:
        return _Cursor(self)

    async def run(self, sql: str, parameters: Any, *, many: bool) -> tuple[sqlite3.Cursor, list[Any]]:
        def statement() -> tuple[sqlite3.Cursor, list[Any]]:
            if not self._conn.in_transaction:
                self._conn.execute("BEGIN IMMEDIATE" if self._role == "writer" else "BEGIN")
            cursor = self._conn.executemany(sql, parameters) if many else self._conn.execute(sql, parameters)
            return cursor, cursor.fetchall()

        try:
            if (start := monotonic()) < self._slow_until or self._may_wait():
                return await self._execute(statement)  # type: ignore[no-any-return, no-untyped-call]
            result = statement()
            if monotonic() - start > _SLOW_SECONDS:
                self._slow_until = monotonic() + _SECONDS_WARY
            return result
        except sqlite3.DatabaseError as error:
            self.met_damage |= code_of(error) == sqlite3.SQLITE_CORRUPT
            raise

    def _may_wait(self) -> bool:
        """For a lock. The writer takes its own here if it is free, as it is unless another program has it."""
        if self.in_transaction or self._role == "background":
            return False
        if self._role == "writer":
            self._conn.execute("PRAGMA busy_timeout = 0")
            with suppress(sqlite3.DatabaseError):  # The thread tries again, and tells what is wrong.
                self._conn.execute("BEGIN IMMEDIATE")
            self._conn.execute(_PATIENT)
        return not self.in_transaction

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self._role != "writer":
            self._conn.rollback()  # Ending a read touches no disk.
        elif self.in_transaction:
            await super().rollback()

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the file. False, at once, if somebody is still reading it."""

        def in_thread() -> bool:
            self._conn.execute("PRAGMA busy_timeout = 50")
            try:
                with suppress(sqlite3.DatabaseError):
                    return not self._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
                return False
            finally:
                self._conn.execute(_PATIENT)

        return bool(await self._execute(in_thread))  # type: ignore[no-untyped-call]


async def driver_of(db: AsyncConnection) -> Connection:
    """It connects again if the connection was given up."""
    assert db.sync_connection
    pooled = await db.get_raw_connection() if db.invalidated else db.sync_connection.connection
    assert isinstance(pooled.driver_connection, Connection)
    return pooled.driver_connection


class _Cursor:
    """As much of aiosqlite's cursor as SQLAlchemy uses. The rows come back with the statement."""

    description: Any = None
    lastrowid: int | None = None
    rowcount = -1

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = (), *, many: bool = False) -> None:
        done, self._rows = await self._connection.run(sql, parameters, many=many)
        self.description, self.lastrowid, self.rowcount = done.description, done.lastrowid, done.rowcount

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> None:
        await self.execute(sql, parameters, many=True)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """It holds nothing open."""


def _opened(path: Path, role: Role) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = decoded
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    if role == "background":
        connection.execute("PRAGMA busy_timeout = 0")
    return connection


def engine(path: Path, role: Role, connections: int, **options: Any) -> AsyncEngine:
    """`options` can be had from any of its connections, as execution options."""
    return create_async_engine(
        "sqlite+aiosqlite:///file",  # Only says that it is not in memory.
        async_creator=lambda: Connection(path, role),
        pool_size=connections,
        max_overflow=0,
        pool_timeout=None,
        pool_reset_on_return=None,
        hide_parameters=True,  # They would put secret orders in the log.
        execution_options=options,
    )
