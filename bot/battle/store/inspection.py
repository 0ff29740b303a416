"""Finding every stored row that the bot cannot read."""

import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from bot.battle.store import log, messages
from bot.battle.store.loading import POSTED, parse_snapshot
from bot.characters.state.sheet import Sheet
from bot.checks.state import CheckRoll
from bot.checks.state.calls import Call, CallMessage, Part
from bot.outbox import letters
from bot.servers.store import parse_settings
from bot.store import schema

_JSON: TypeAdapter[Any] = TypeAdapter(dict[str, Any] | list[Any])

_PARSERS: dict[tuple[str, str], Callable[[str], object]] = {
    ("battles", "snapshot"): parse_snapshot,
    ("battles", "posted"): POSTED.validate_json,
    ("log", "step"): log.STEP.validate_json,
    ("log", "before"): log.BATTLE.validate_json,
    ("outbox", "letter"): lambda body: (
        body in get_args(CallMessage) or messages.from_body(body) or letters.from_body(body)
    ),
    ("servers", "settings"): parse_settings,
    ("characters", "sheet"): TypeAdapter(Sheet).validate_json,
    ("checks", "roll"): TypeAdapter(CheckRoll).validate_json,
    ("calls", "call"): TypeAdapter(Call).validate_json,
    ("call_parts", "part"): TypeAdapter(Part).validate_json,
    ("armoury", "thing"): _JSON.validate_json,
}
"""Each column's parser, which raises or gives None for a bad value. Other text need only be UTF-8."""


def unreadable_rows(path: Path) -> list[str]:
    """Name each row that cannot be parsed, as in "battles: id 7 (snapshot)". It works on any revision."""
    with schema.explained(path), schema.read_only(path) as database:
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
        ).fetchall()
        return [f"{table}: {fault}" for (table,) in tables for fault in _faults(database, table)]


def _faults(database: sqlite3.Connection, table: str) -> Iterator[str]:
    columns = database.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
    names, keys = [name for name, _ in columns], [name for name, key in columns if key]
    for rowid, *values in database.execute(f'SELECT rowid, * FROM "{table}" ORDER BY rowid'):
        row = dict(zip(names, values, strict=True))
        if bad := [name for name in names if not _parses(table, name, row[name])]:
            which = ", ".join(f"{key} {row[key]!a}" for key in keys) or f"row {rowid}"
            yield f"{which} ({', '.join(bad)})"


def _parses(table: str, column: str, value: Any) -> bool:
    parse = _PARSERS.get((table, column))
    try:
        if isinstance(value, str):
            value.encode()
        return parse is None or parse(value) is not None
    except (ValueError, LookupError):
        return False
