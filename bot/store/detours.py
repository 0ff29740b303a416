"""Going round a damaged page, for work that the rest of a transaction can do without."""

import logging
from collections.abc import Awaitable, Callable

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.failures import broken, is_damage

logger = logging.getLogger(__name__)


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
