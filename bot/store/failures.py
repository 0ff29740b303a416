"""What it means when the database fails, and which rows are known to be beyond reading."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import Executable, Row, exc
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.i18n.phrase import Refused
from bot.store.driver import code_of

logger = logging.getLogger(__name__)


class Unavailable(Refused):
    """The database cannot be used just now. The same thing may work later."""


class Damaged(Refused):
    """A page of the file is damaged. What does not touch that page still works."""


def is_lock(error: BaseException) -> bool:
    return code_of(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_damage(error: BaseException) -> bool:
    return code_of(error) == sqlite3.SQLITE_CORRUPT


def explained(error: Exception) -> Exception:
    """A refusal that names the cause, unless the fault is the program's own."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else None
    if not isinstance(cause, sqlite3.OperationalError) and type(cause) is not sqlite3.DatabaseError:
        return error
    logger.warning("The database failed: %s", cause)
    if is_damage(error):
        return Damaged(
            "A part of the bot's database is damaged, so that did not work. Tell whoever hosts the bot."
        )
    if is_lock(error):
        return Unavailable("The database is locked by another program, so nothing was saved. Try again soon.")
    if code_of(error) == sqlite3.SQLITE_FULL:
        return Unavailable("The bot's disk is full, so nothing was saved. Tell whoever hosts the bot.")
    return Unavailable("The bot's disk or database failed, so nothing was saved. Tell whoever hosts the bot.")


def broken(db: AsyncConnection) -> set[tuple[str, int]]:
    """What has been found on a damaged page since the start, by kind and key."""
    assert db.sync_connection
    known: set[tuple[str, int]] = db.sync_connection.get_execution_options()["broken"]
    return known


async def unless_broken(
    db: AsyncConnection, what: tuple[str, int], query: Executable, **parameters: object
) -> list[Row[Any]] | None:
    """None if the rows are on a damaged page. It is then left alone, as it stops a transaction's writes."""
    if what in broken(db):
        return None
    try:
        return list(await db.execute(query, parameters))
    except exc.DBAPIError as error:
        if not is_damage(error):
            raise
    logger.warning("On a damaged page of the database: %s %d", *what)
    broken(db).add(what)
    return None


async def unless_damaged(
    db: AsyncConnection, what: tuple[str, int], work: Callable[[], Awaitable[object]]
) -> None:
    """For a write. Damage still fails it, so nothing is half done, but its next try skips this work."""
    if what in broken(db):
        return
    try:
        await work()
    except exc.DBAPIError as error:
        if is_damage(error):
            logger.warning("On a damaged page of the database: %s %d", *what)
            broken(db).add(what)
        raise
