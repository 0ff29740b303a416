"""The database as a file: checking it, copying it and bringing it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, create_engine, exc

from bot.i18n.phrase import Refused
from bot.store.failures import is_corruption

_FIRST_MILLISECOND = 1_735_689_600_000  # 2025, which keeps ids short.
_OLDEST_SQLITE = (3, 24, 0)  # The first with ON CONFLICT DO UPDATE.
FULL_SYNC = "fullfsync=ON"  # On macOS, a plain fsync leaves the data in the drive's cache.
_COUNTED = "SELECT name FROM sqlite_sequence"
_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.split("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def decoded(stored: bytes) -> str:
    """Decode stored text so that a byte that is not UTF-8 spoils its own value, and not the whole query."""
    return stored.decode(errors="surrogateescape")


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """A connection that cannot change the file, not even by a checkpoint when it is closed."""
    database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
    database.text_factory = decoded
    return closing(database)


def writable(path: Path, timeout: float = 5) -> closing[sqlite3.Connection]:
    """A connection whose commits and checkpoints reach the disk."""
    database = sqlite3.connect(path, timeout=timeout)
    database.execute(f"PRAGMA {FULL_SYNC}")
    return closing(database)


def _require_usable_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as database, suppress(sqlite3.OperationalError):
        database.execute("SELECT json_array()")
        if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
            return
    raise Refused(
        "Spikar needs SQLite {needed} or later with its JSON functions, and this Python has {found}. "
        "Upgrade SQLite, or install a Python that brings its own.",
        needed=".".join(map(str, _OLDEST_SQLITE)),
        found=sqlite3.sqlite_version,
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault with the file into a refusal of one line."""
    try:
        yield
    except (sqlite3.Error, exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
        if is_corruption(error):
            raise _must_restore(path, cause) from None
        raise Refused("The database {path} cannot be used: {cause}.", path=str(path), cause=cause) from None


def _must_restore(path: Path, cause: str) -> Refused:
    return Refused(
        "The database {path} cannot be used: {cause}. To put a backup in its place, run: spikar restore FILE",
        path=str(path),
        cause=cause,
    )


def revision(path: Path) -> str | None:
    """The file's schema revision, or None if it is new. Refuses a file that this version must not touch."""
    _require_usable_sqlite()
    with explained(path):
        if not path.exists():
            return None
        with read_only(path) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            versions = (
                database.execute("SELECT * FROM alembic_version") if "alembic_version" in tables else []
            )
            found: str | None = next((version for (version,) in versions), None)
    if found is None:
        raise Refused("{path} is some other program's database.", path=str(path))
    if found not in REVISIONS:
        raise Refused(
            "The database {path} is from a newer version of Spikar. Upgrade Spikar.", path=str(path)
        )
    return found


def is_sound(path: Path) -> bool:
    """Whether SQLite finds no corruption. Its quick check would miss an index that lacks a row."""
    try:
        with read_only(path) as database:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if not is_corruption(error):
            raise
        return False


def _require_sound(path: Path) -> None:
    with explained(path):
        if not is_sound(path):
            raise _must_restore(path, "it is damaged")


def inspect(path: Path) -> str | None:
    """Like `revision`, and also make sure that the file is whole and can be written."""
    found = revision(path)
    with explained(path):
        file = path.resolve()
        nearest = next(place for place in (file, *file.parents) if place.exists())
        if not os.access(nearest, os.W_OK) or (nearest != file and not nearest.is_dir()):
            raise OSError(f"{nearest} cannot be written to")
    if found:
        _require_sound(path)
    return found


def backup(path: Path, copy: Path) -> None:
    """Copy a sound database, even while the bot writes. The copy appears whole or not at all."""
    if not path.exists():
        raise Refused("There is no database at {path} yet.", path=str(path))
    if os.path.lexists(copy):
        raise Refused("{path} already exists. Choose another name.", path=str(copy))
    _require_sound(path)
    partial = copy.with_name(f"{copy.name}.partial")
    with explained(copy):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with read_only(path) as source, writable(partial) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def migrate(path: Path, to: str = REVISIONS[-1]) -> None:
    """Bring the file up to a revision in one transaction, after checking it and backing it up."""
    found = revision(path)
    if found == to:
        return
    if found:
        names = (f"{path.name}.before-{to}" + (f"-{n}" if n > 1 else "") for n in range(1, 10_000))
        backup(path, next(copy for name in names if not os.path.lexists(copy := path.with_name(name))))
    with explained(path):
        path.touch(mode=0o600)  # It holds secret orders and dice.
        _upgrade(path, to)


def skip_used_ids(path: Path) -> None:
    """Number new rows from the clock's milliseconds, which run faster than rows are made.

    Posted buttons hold ids. A backup that is copied back, or a new file, would otherwise give them out again.
    """
    floor = time.time_ns() // 1_000_000 - _FIRST_MILLISECOND
    numbered = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    with explained(path), writable(path) as database, database:
        database.execute("PRAGMA journal_mode=WAL")  # A backup is not in that mode.
        database.execute(f"INSERT INTO sqlite_sequence SELECT name, 0 FROM ({numbered} EXCEPT {_COUNTED})")
        database.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor,))


def _upgrade(path: Path, to: str) -> None:
    # Imported here because most starts need no migration, and Alembic is large.
    from alembic.command import upgrade
    from alembic.config import Config

    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"isolation_level": None})
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA {FULL_SYNC}")
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            upgrade(config, to)
    finally:
        engine.dispose()
