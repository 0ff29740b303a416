"""What people and the host are told when the database fails."""

import logging
import sqlite3
from pathlib import Path

from sqlalchemy import exc

from bot.i18n.phrase import Phrase, Refused

logger = logging.getLogger(__name__)


class Unavailable(Refused):
    """The database cannot be used just now. The same thing may work later."""


class Corrupt(Unavailable):
    """SQLite has found the file corrupt, so nothing can be saved until the host restores a backup."""

    def __init__(self) -> None:
        said = Phrase(
            "The bot's database is damaged, so nothing can be saved. "
            "Whoever hosts the bot must restore a backup."
        )
        super().__init__(said.message)


def _code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def is_lock(error: BaseException) -> bool:
    return _code_of(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_corruption(error: BaseException) -> bool:
    return _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Health:
    """Explains one file's failures, and remembers whether SQLite has ever called it corrupt."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.corrupt = False

    def note_corrupt(self) -> None:
        if not self.corrupt:
            logger.error(
                "The database %s is damaged, so nothing more is saved or posted. "
                "Stop the bot, and put a backup in its place with: spikar restore FILE",
                self._path,
            )
        self.corrupt = True

    def require_writable(self) -> None:
        if self.corrupt:
            raise Corrupt

    def explained(self, error: Exception) -> Exception:
        """A refusal that names the cause, or the error itself if the fault is the program's own."""
        if is_corruption(error):
            self.note_corrupt()
            return Corrupt()
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        if not isinstance(cause, sqlite3.OperationalError) and type(cause) is not sqlite3.DatabaseError:
            return error
        logger.warning("The database failed: %s", cause)
        if is_lock(error):
            return Unavailable(
                "The database is locked by another program, so nothing was saved. Try again soon."
            )
        if _code_of(error) == sqlite3.SQLITE_FULL:
            return Unavailable("The bot's disk is full, so nothing was saved. Tell whoever hosts the bot.")
        return Unavailable(
            "The bot's disk or database failed, so nothing was saved. Tell whoever hosts the bot."
        )
