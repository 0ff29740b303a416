"""Finding every stored row that the bot cannot read."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from bot.battle.store import log, messages
from bot.battle.store.loading import POSTED, parse_snapshot
from bot.characters.state.sheet import Sheet
from bot.checks.state import CheckRoll
from bot.checks.state.calls import Call, Part
from bot.servers.store import parse_settings
from bot.store import schema
from bot.store.driver import decoded

_JSON: TypeAdapter[Any] = TypeAdapter(dict[str, Any] | list[Any])

_PARSERS: dict[tuple[str, str], Callable[[str], object]] = {
    ("battles", "snapshot"): parse_snapshot,
    ("battles", "posted"): POSTED.validate_json,
    ("log", "step"): log.STEP.validate_json,
    ("log", "before"): log.BATTLE.validate_json,
    ("outbox", "letter"): messages.from_body,
    ("servers", "settings"): parse_settings,
    ("characters", "sheet"): TypeAdapter(Sheet).validate_json,
    ("checks", "roll"): TypeAdapter(CheckRoll).validate_json,
    ("calls", "call"): TypeAdapter(Call).validate_json,
    ("call_parts", "part"): TypeAdapter(Part).validate_json,
    ("armoury", "thing"): _JSON.validate_json,
}
"""Each fails, or gives None, for what cannot be read. Any other text need only be UTF-8."""


def unreadable_rows(path: Path) -> list[str]:
    """A line for each, such as "battles: id 7 (snapshot)". It works on any revision, and changes nothing."""
    with schema.explained(path), closing(sqlite3.connect(path)) as database:
        database.text_factory = decoded
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
        ).fetchall()
        return [f"{table}: {fault}" for (table,) in tables for fault in _faults(database, table)]


def _faults(database: sqlite3.Connection, table: str) -> Iterator[str]:
    columns = database.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    names, keys = [name for name, _ in columns], [name for name, key in columns if key]
    try:
        # SQLite lists the rows from an index where there is one, so a damaged page hides no others.
        rowids = sorted(rowid for (rowid,) in database.execute(f'SELECT rowid FROM "{table}"'))
    except sqlite3.DatabaseError:
        yield "its rows cannot be listed (a damaged page)"
        return
    for rowid in rowids:
        try:
            values = database.execute(f'SELECT * FROM "{table}" WHERE rowid = ?', (rowid,)).fetchone()
        except sqlite3.DatabaseError:
            values = None
        if values is None:
            yield f"{keys[0] if len(keys) == 1 else 'row'} {rowid} (a damaged page)"
            continue
        row = dict(zip(names, values, strict=True))
        if bad := [name for name in names if not _reads(table, name, row[name])]:
            which = ", ".join(f"{key} {row[key]!a}" for key in keys) or f"row {rowid}"
            yield f"{which} ({', '.join(bad)})"


def _reads(table: str, column: str, value: Any) -> bool:
    parse = _PARSERS.get((table, column))
    try:
        if isinstance(value, str):
            value.encode()
        return parse is None or parse(value) is not None
    except (ValueError, LookupError):
        return False
