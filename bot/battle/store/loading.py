"""From rows to battles, so that one that is damaged hides no other."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Row, Select, bindparam, exc, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.store.seats import SEATS_COLUMN, seats_at, seats_from
from bot.battle.store.unreadable import Unreadable
from bot.servers.settings import Settings
from bot.servers.store import parse_settings, stored_settings
from bot.store.failures import broken, is_damage, unless_broken
from bot.store.prepared import Prepared
from bot.store.tables import battles, servers

logger = logging.getLogger(__name__)

SNAPSHOT = TypeAdapter(Snapshot)
POSTED = TypeAdapter(Posted)

_SETTINGS = select(servers.c.settings).where(servers.c.guild == battles.c.guild).scalar_subquery()
_ROW = select(battles, SEATS_COLUMN)
# The unary plus makes SQLite go through the index, and leave the row's page alone.
_CHANNEL = "SELECT channel FROM battles INDEXED BY battles_by_channel WHERE +id = ?"

Found = SavedBattle | Unreadable


def parse_snapshot(stored: str) -> Snapshot:
    """Raises ValueError or LookupError if it cannot be read."""
    snapshot = SNAPSHOT.validate_json(stored)
    snapshot.awaited()  # Fails on a snapshot whose parts do not agree.
    return snapshot


_shared_snapshot = lru_cache(maxsize=16)(parse_snapshot)


class Search:
    """One statement loads all that it finds. Once a damaged page is met, battles are loaded one by one.

    `ids` must need only an index, or another table. `wanted` is asked of each battle's own row. With
    `shared`, snapshots are remembered and must not be changed.
    """

    def __init__(
        self,
        ids: Select[Any],
        *wanted: ColumnElement[bool],
        first: bool = False,
        fast: ColumnElement[bool] | None = None,
        shared: bool = False,
    ) -> None:
        self._ids, self._first = ids, first
        self._parse = _shared_snapshot if shared else parse_snapshot
        self._singly = _ROW.where(battles.c.id == bindparam("one"), *wanted)
        columns = (battles, SEATS_COLUMN, _SETTINGS.label("settings"))
        (key,) = ids.selected_columns
        together = select(*columns).where(fast) if fast is not None else ids.with_only_columns(*columns)
        if fast is None and key is not battles.c.id:
            together = together.where(battles.c.id == key)
        self._together = Prepared(together.where(*wanted).limit(1 if first else None))

    async def one(self, db: AsyncConnection, **parameters: int) -> SavedBattle | None:
        """Raises `Unreadable` if it is damaged."""
        found = next(iter(await self._all(db, parameters)), None)
        if isinstance(found, Unreadable):
            raise found
        return found

    async def readable(self, db: AsyncConnection, **parameters: int) -> list[SavedBattle]:
        return [found for found in await self._all(db, parameters) if isinstance(found, SavedBattle)]

    async def _all(self, db: AsyncConnection, parameters: dict[str, int]) -> list[Found]:
        if not broken(db):
            try:
                rows = await self._together.run(db, parameters)
                return [_found(row, self._parse, parse_settings(row.settings)) for row in rows]
            except exc.DBAPIError as error:
                if not is_damage(error):
                    raise
        found: list[Found] = []
        for battle in await db.scalars(self._ids, parameters):
            if not (found and self._first):
                found += await self._alone(db, battle, parameters)
        return found

    async def _alone(self, db: AsyncConnection, battle: int, parameters: dict[str, int]) -> list[Found]:
        rows = await unless_broken(db, ("battle", battle), self._singly, one=battle, **parameters)
        if rows is None:
            channel = (await db.exec_driver_sql(_CHANNEL, (battle,))).scalar()
            return [Unreadable(battle, channel or 0, await seats_at(db, battle))]
        return [_found(row, self._parse, await stored_settings(db, row.guild)) for row in rows]


def _found(row: Row[Any], parse: Callable[[str], Snapshot], settings: Settings | None) -> Found:
    try:
        snapshot = parse(row.snapshot)
    except (ValueError, LookupError):
        logger.warning("Battle %d cannot be read", row.id)
        return Unreadable(row.id, row.channel, seats_from(row.seats))
    try:
        posted = POSTED.validate_json(row.posted)
    except ValueError:
        posted = Posted()  # All that is lost is where the board is, so another will be posted.
    seats, lost = seats_from(row.seats), settings is None
    return SavedBattle(
        row.id, row.guild, row.channel, snapshot, seats, settings or Settings(), posted, row.secret, lost
    )
