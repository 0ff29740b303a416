"""One damaged row must not stop a server's battles or rolls, or hide the others."""

import json
import logging
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from sqlalchemy import Row

T = TypeVar("T")

logger = logging.getLogger(__name__)


def readable(rows: Iterable[Row[Any]], read: Callable[[Row[Any]], T]) -> list[T]:
    """What can be read of these rows. The others stay in the file, where `spikar check` finds them."""
    found = []
    for row in rows:
        try:
            found.append(read(row))
        except ValueError:
            logger.warning("A row of the database cannot be read. Run spikar check")
    return found


def as_stored(text: str) -> object:
    """For handing somebody their data, even if it is damaged."""
    try:
        return json.loads(text)
    except ValueError:
        return ascii(text)
