"""Servers' settings, and which commands Discord has been told of."""

from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.settings import Settings
from bot.store.tables import servers

_SETTINGS = TypeAdapter(Settings)


@lru_cache(maxsize=256)
def parse_settings(stored: str | None) -> Settings:
    return _SETTINGS.validate_json(stored or "{}")


async def settings(db: AsyncConnection, guild: int | None) -> Settings:
    """The defaults, outside a server or in one that has set nothing."""
    return parse_settings(await db.scalar(select(servers.c.settings).where(servers.c.guild == guild)))


async def save_settings(db: AsyncConnection, guild: int, new: Settings) -> None:
    row = {"guild": guild, "settings": _SETTINGS.dump_json(new).decode()}
    await db.execute(servers.insert().prefix_with("OR REPLACE"), row)
