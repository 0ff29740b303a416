"""The few statements that every order and message runs, which go straight to the driver.

SQLAlchemy's way there and back costs several times what SQLite does for them. It still writes the SQL and
owns the transaction, and a failure is raised as it would raise it.
"""

import asyncio
import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Boolean, Delete, Insert, Select, Update, exc
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.driver import driver_of

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    """Its parameters and columns are integers, booleans, text or bytes. No list can be a parameter."""

    def __init__(self, statement: Select[Any] | Insert | Update | Delete) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, Any]]] = {}
        columns = list(statement.exported_columns)
        self._row: Any = namedtuple("Row", [str(column.key) for column in columns], rename=True)  # type: ignore[misc]
        self._booleans = [place for place, column in enumerate(columns) if isinstance(column.type, Boolean)]

    async def run(self, db: AsyncConnection, parameters: Mapping[str, object]) -> list[Any]:
        """The rows that it finds, as named tuples."""
        sql, constants = self._sql(tuple(parameters))
        rows = await _executed(db, sql, {**constants, **parameters}, many=False)
        return [self._typed(list(row)) for row in rows]

    async def run_for_each(self, db: AsyncConnection, rows: Sequence[Mapping[str, object]]) -> None:
        """There must be at least one, and all with the same keys."""
        sql, constants = self._sql(tuple(rows[0]))
        await _executed(db, sql, [{**constants, **row} for row in rows], many=True)

    def _sql(self, keys: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
        """With the values that the statement itself holds. The keys say which columns a write sets."""
        if keys not in self._compiled:
            compiled = self._statement.compile(dialect=_DIALECT, column_keys=list(keys))
            self._compiled[keys] = str(compiled), dict(compiled.construct_params(dict.fromkeys(keys)) or {})
        return self._compiled[keys]

    def _typed(self, row: list[Any]) -> Any:
        for place in self._booleans:
            row[place] = None if row[place] is None else bool(row[place])
        return self._row._make(row)


async def _executed(db: AsyncConnection, sql: str, parameters: object, *, many: bool) -> list[Any]:
    driver = await driver_of(db)
    assert db.sync_connection
    if not db.in_transaction():
        db.sync_connection.begin()  # It only takes note, so that it will commit or roll back.
    try:
        return (await driver.run(sql, parameters, many=many))[1]
    except sqlite3.Error as error:
        raise exc.DBAPIError.instance(sql, None, error, sqlite3.Error, hide_parameters=True) from error
    except asyncio.CancelledError:
        await db.invalidate()  # Its thread may yet begin a transaction that nobody would end.
        raise
