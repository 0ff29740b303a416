"""Servers' settings. A row that cannot be read gives the defaults, until the settings are saved again."""

import logging

from pydantic import TypeAdapter
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.quiet_hours import is_quiet
from bot.servers.settings import Settings
from bot.store.tables import servers

logger = logging.getLogger(__name__)

_SETTINGS = TypeAdapter(Settings)
_OF_SERVER = select(servers.c.settings).where(servers.c.guild == bindparam("guild"))


def parse_settings(stored: str | None) -> Settings | None:
    """The settings in a stored row, the defaults if there is no row, or None if it cannot be parsed."""
    try:
        parsed = _SETTINGS.validate_json("{}" if stored is None else stored)
        is_quiet(parsed, 0)  # Fails on a time zone that there is not.
    except (ValueError, LookupError, OSError, OverflowError):
        logger.warning("A server's settings cannot be read, so it has the defaults. See spikar check.")
        return None
    return parsed


async def settings(db: AsyncConnection, guild: int | None) -> Settings:
    """A server's settings, or the defaults outside a server and in one that has set nothing."""
    return parse_settings(await db.scalar(_OF_SERVER, {"guild": guild})) or Settings()


async def save_settings(db: AsyncConnection, guild: int, new: Settings) -> None:
    row = {"guild": guild, "settings": _SETTINGS.dump_json(new).decode()}
    await db.execute(servers.insert().prefix_with("OR REPLACE"), row)
