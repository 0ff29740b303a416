"""Servers' settings. A row that cannot be read gives the defaults, until the settings are saved again."""

import logging
from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.quiet_hours import is_quiet
from bot.servers.settings import Settings
from bot.store.failures import unless_broken
from bot.store.tables import servers

logger = logging.getLogger(__name__)

_SETTINGS = TypeAdapter(Settings)
_OF_SERVER = select(servers.c.settings).where(servers.c.guild == bindparam("guild"))


@lru_cache(maxsize=256)
def parse_settings(stored: str | None) -> Settings | None:
    """None if they cannot be read."""
    try:
        parsed = _SETTINGS.validate_json("{}" if stored is None else stored)
        is_quiet(parsed, 0)  # Fails on a time zone that there is not.
    except (ValueError, LookupError, OSError, OverflowError):
        logger.warning("A server's settings cannot be read, so it has the defaults. See spikar check.")
        return None
    return parsed


async def stored_settings(db: AsyncConnection, guild: int | None) -> Settings | None:
    """None if they cannot be read."""
    rows = await unless_broken(db, ("settings of server", guild or 0), _OF_SERVER, guild=guild)
    return None if rows is None else parse_settings(rows[0].settings if rows else None)


async def settings(db: AsyncConnection, guild: int | None) -> Settings:
    """The defaults, outside a server or in one that has set nothing."""
    return await stored_settings(db, guild) or Settings()


async def save_settings(db: AsyncConnection, guild: int, new: Settings) -> None:
    row = {"guild": guild, "settings": _SETTINGS.dump_json(new).decode()}
    await db.execute(servers.insert().prefix_with("OR REPLACE"), row)
