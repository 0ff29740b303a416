"""The database as a file: checking it, copying it and bringing it up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, create_engine, exc

from bot.i18n.phrase import Refused

_FIRST_MILLISECOND = 1_735_689_600_000  # 2025, which keeps ids short.
_COUNTED = "SELECT name FROM sqlite_sequence"
_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name.split("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault with the file into one clear line."""
    try:
        yield
    except (sqlite3.Error, exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
        raise Refused("The database {path} cannot be used: {cause}.", path=str(path), cause=cause) from None


def revision(path: Path) -> str | None:
    """None for a database that is yet to be made. Refuses one that this version must not touch."""
    with explained(path):
        if not path.exists():
            return None
        with closing(sqlite3.connect(path)) as database:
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


def inspect(path: Path) -> str | None:
    """Like `revision`, and also make sure that the file is whole and can be written."""
    found = revision(path)
    with explained(path):
        nearest = next(place for place in (path, *path.parents) if place.exists())
        if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
            raise OSError(f"{nearest} cannot be written to")
        if found:
            with closing(sqlite3.connect(path)) as database:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("it is damaged; restore a backup")
    return found


def backup(path: Path, copy: Path) -> None:
    """A consistent copy, even while the bot writes. It appears whole or not at all."""
    if not path.exists():
        raise Refused("There is no database at {path} yet.", path=str(path))
    if copy.exists():
        raise Refused("{path} already exists. Choose another name.", path=str(copy))
    partial = copy.with_name(f"{copy.name}.partial")
    with explained(copy):
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def migrate(path: Path, to: str = REVISIONS[-1]) -> None:
    """In one transaction, after a backup of whatever was there."""
    found = revision(path)
    if found == to:
        return
    if found:
        names = (f"{path.name}.before-{to}" + (f"-{n}" if n > 1 else "") for n in range(1, 10_000))
        backup(path, next(copy for name in names if not (copy := path.with_name(name)).exists()))
    with explained(path):
        path.touch(mode=0o600)  # It holds secret orders and dice.
        _upgrade(path, to)


def skip_used_ids(path: Path) -> None:
    """Number new rows from the clock's milliseconds, which run faster than rows are made.

    Posted buttons hold ids. A backup that is copied back, or a new file, would otherwise give them out again.
    """
    floor = time.time_ns() // 1_000_000 - _FIRST_MILLISECOND
    numbered = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    with explained(path), closing(sqlite3.connect(path)) as database, database:
        database.execute(f"INSERT INTO sqlite_sequence SELECT name, 0 FROM ({numbered} EXCEPT {_COUNTED})")
        database.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor,))


def _upgrade(path: Path, to: str) -> None:
    # Imported here because most starts need no migration, and Alembic is large.
    from alembic.command import upgrade
    from alembic.config import Config

    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"isolation_level": None})
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            upgrade(config, to)
    finally:
        engine.dispose()
