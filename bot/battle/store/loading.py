"""Turning rows into battles, so that one that cannot be parsed hides no other."""

import logging
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.store.seats import SEATS_COLUMN, seats_from
from bot.battle.store.unreadable import Unreadable
from bot.servers.settings import Settings
from bot.servers.store import parse_settings
from bot.store.tables import battles, servers
from bot.store.turns import one_by_one

logger = logging.getLogger(__name__)

SNAPSHOT = TypeAdapter(Snapshot)
POSTED = TypeAdapter(Posted)

_SETTINGS = select(servers.c.settings).where(servers.c.guild == battles.c.guild).scalar_subquery()
BATTLES = select(battles, SEATS_COLUMN, _SETTINGS.label("settings"))
"""Selects battles with their seats and their server's settings, so that loading takes one statement."""


def parse_snapshot(stored: str) -> Snapshot:
    """Raises ValueError or LookupError if it cannot be parsed."""
    snapshot = SNAPSHOT.validate_json(stored)
    snapshot.awaited()  # Fails on a snapshot whose parts do not agree.
    return snapshot


async def first(db: AsyncConnection, query: Select[Any], **parameters: int) -> SavedBattle | None:
    """The first battle that a query on `BATTLES` finds. Raises `Unreadable` if it cannot be parsed."""
    row = (await db.execute(query, parameters)).first()
    return _parsed(row) if row else None


async def readable(db: AsyncConnection, query: Select[Any], **parameters: int) -> list[SavedBattle]:
    """The battles that a query on `BATTLES` finds, leaving out those that cannot be parsed."""
    found = []
    async for row in one_by_one(await db.execute(query, parameters)):
        with suppress(Unreadable):
            found.append(_parsed(row))
    return found


def _parsed(row: Row[Any]) -> SavedBattle:
    seats, settings = seats_from(row.seats), parse_settings(row.settings)
    try:
        snapshot = parse_snapshot(row.snapshot)
    except (ValueError, LookupError):
        logger.warning("Battle %d cannot be read", row.id)
        raise Unreadable(row.id, row.channel, seats) from None
    try:
        posted = POSTED.validate_json(row.posted)
    except ValueError:
        posted = Posted()  # All that is lost is where the board is, so another will be posted.
    lost = settings is None
    return SavedBattle(
        row.id, row.guild, row.channel, snapshot, seats, settings or Settings(), posted, row.secret, lost
    )
