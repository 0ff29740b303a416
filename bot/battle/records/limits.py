"""Parsing a record's JSON within limits that keep any file cheap. docs/records.md lists them."""

import json
from typing import Any

from bot.i18n.phrase import Phrase, Refused
from bot.parsing.text import decode, on_line, unfenced

LARGEST_RECORD = 4 * 1024 * 1024  # Checked by the caller that opens the file.
DEEPEST = 20
LONGEST_TEXT = 10_000
MOST_KEYS = 2000  # Distinct keys. Each unknown one is checked for misspelling, which is slow.
LONGEST_NAME = 200
MOST_FIGHTERS = 100
MOST_SPARES = 20
MOST_STEPS = 5000
MOST_DICE = 1000


def parsed(data: bytes) -> dict[str, Any]:
    """The record as a JSON object, whatever its keys."""
    try:
        found = json.loads(unfenced(decode(data)), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise on_line(error.lineno, Phrase("This is not valid JSON ({cause}).", cause=error.msg)) from None
    except RecursionError:
        raise Refused("The file is nested too deeply.") from None
    except ValueError:
        raise Refused("This is not a fight record.") from None
    if not isinstance(found, dict):
        raise Refused("This is not a fight record.")
    _check_shape(found)
    return found


def _check_shape(record: dict[str, Any]) -> None:
    """Check depth, keys and text lengths, a level at a time so that no file can exhaust the stack."""
    level: list[Any] = [record]
    keys: set[str] = set()
    for _ in range(DEEPEST):
        tables = [item for item in level if isinstance(item, dict)]
        keys.update(key for table in tables for key in table)
        if len(keys) > MOST_KEYS:
            raise Refused("A record may have at most {most} different keys.", most=MOST_KEYS)
        if any(isinstance(text, str) and len(text) > LONGEST_TEXT for text in (*level, *keys)):
            raise Refused("No text in a record may be longer than {most} characters.", most=LONGEST_TEXT)
        listed = [value for item in level if isinstance(item, list) for value in item]
        if not (level := listed + [value for table in tables for value in table.values()]):
            return
    raise Refused("The file is nested too deeply.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key. JSON would quietly keep the last of two orders for one fighter."""
    seen: dict[str, Any] = {}
    for key, value in pairs:
        if key in seen:
            raise Refused("The key “{key}” is given twice.", key=key[:LONGEST_NAME])
        seen[key] = value
    return seen
