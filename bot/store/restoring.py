"""Putting a backup in the database's place, without losing what was there."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.i18n.phrase import Refused
from bot.store import schema

_PARTS = ("", "-wal", "-shm")


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """Check a backup, and yield a migrated copy of it beside the database. No bot can start meanwhile."""
    if backup.exists() and database.exists() and backup.samefile(database):
        raise Refused("{path} is the database itself. Name a backup of it.", path=str(backup))
    with schema.explained(backup):
        if backup.is_file() and not schema.is_sound(backup):
            raise Refused("{path} cannot be used: it is damaged, so try an older backup.", path=str(backup))
    if not backup.is_file() or schema.revision(backup) is None:
        raise Refused("{path} is not a backup of Spikar's database.", path=str(backup))
    with schema.explained(database):
        database = database.resolve()  # A link may lead to another disk.
        database.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(f"{database}.lock", timeout=0).acquire()
        except Timeout:
            raise Refused("Spikar is running on {path}. Stop it first.", path=str(database)) from None
        with lock, TemporaryDirectory(prefix="restoring-", dir=database.parent) as folder:
            copy = Path(folder) / backup.name
            schema.backup(backup, copy)
            schema.migrate(copy)
            yield copy


def swap_in(copy: Path, database: Path) -> Path | None:
    """Put the copy in place, and say where the old file went. That is never read, as it may be corrupt."""
    database = database.resolve()
    names = (f"{database.name}.before-restore" + (f"-{n}" if n > 1 else "") for n in count(1))
    kept = next(path for name in names if not (path := database.with_name(name)).exists())
    for part in _PARTS:
        with suppress(FileNotFoundError):
            Path(f"{database}{part}").replace(f"{kept}{part}")
    copy.replace(database)
    return kept if kept.exists() else None
