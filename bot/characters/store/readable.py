"""Parsing rows so that a bad one neither stops a server's battles and rolls nor hides the other rows."""

import json
import logging
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from sqlalchemy import Row

T = TypeVar("T")

logger = logging.getLogger(__name__)


def readable(rows: Iterable[Row[Any]], parse: Callable[[Row[Any]], T]) -> list[T]:
    """Parse these rows, leaving out the bad ones. Those stay in the file, where `spikar check` finds them."""
    found = []
    for row in rows:
        try:
            found.append(parse(row))
        except ValueError:
            logger.warning("A row of the database cannot be read. Run spikar check")
    return found


def as_stored(text: str) -> object:
    """Stored JSON for somebody's export, or its escaped text if it cannot be parsed."""
    try:
        return json.loads(text)
    except ValueError:
        return ascii(text)
