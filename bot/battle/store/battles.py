"""Loading battles and saving their snapshots. Statements are few, as each costs several thread hops."""

import logging
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Row, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.store.seats import SEATS_COLUMN, seats_from
from bot.battle.store.unreadable import Unreadable
from bot.servers.store import parse_settings
from bot.store.tables import battles, log, outbox, seats, servers

logger = logging.getLogger(__name__)

_SNAPSHOT = TypeAdapter(Snapshot)
_POSTED = TypeAdapter(Posted)

_LOAD = select(
    battles,
    SEATS_COLUMN,
    select(servers.c.settings).where(servers.c.guild == battles.c.guild).scalar_subquery().label("settings"),
)
_BY_ID = _LOAD.where(battles.c.id == bindparam("key"))
_IN_CHANNEL = _LOAD.where(battles.c.channel == bindparam("key"))
_OPEN_IN_CHANNEL = _IN_CHANNEL.where(battles.c.open)
_LAST_BEGUN = (
    _IN_CHANNEL.where(battles.c.secret.is_not(None))
    .order_by(battles.c.open.desc(), battles.c.id.desc())
    .limit(1)
)
_SAVE = battles.update().where(battles.c.id == bindparam("key"))
_WAKES = select(battles.c.id, battles.c.wake).where(battles.c.wake.is_not(None)).order_by(battles.c.wake)


def _saved(row: Row[Any]) -> SavedBattle:
    try:
        snapshot, posted = _SNAPSHOT.validate_json(row.snapshot), _POSTED.validate_json(row.posted)
        snapshot.awaited()  # Fails on a snapshot whose parts do not agree.
    except (ValueError, KeyError):
        logger.warning("Battle %d cannot be read", row.id)
        raise Unreadable(row.id, row.channel, seats_from(row.seats)) from None
    settings = parse_settings(row.settings)
    return SavedBattle(
        row.id, row.guild, row.channel, snapshot, seats_from(row.seats), settings, posted, row.secret
    )


async def _one(db: AsyncConnection, query: Select[Any], key: int) -> SavedBattle | None:
    row = (await db.execute(query, {"key": key})).first()
    return _saved(row) if row else None


async def _readable(db: AsyncConnection, query: Select[Any]) -> list[SavedBattle]:
    """One damaged battle must not hide the others."""
    found = []
    for row in await db.execute(query):
        try:
            found.append(_saved(row))
        except Unreadable:
            continue
    return found


async def by_id(db: AsyncConnection, battle: int) -> SavedBattle | None:
    return await _one(db, _BY_ID, battle)


async def open_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The channel's one battle that is not closed."""
    return await _one(db, _OPEN_IN_CHANNEL, channel)


async def last_begun_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The open battle if it has begun, and otherwise the one before it."""
    return await _one(db, _LAST_BEGUN, channel)


async def last_led_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """Like `last_begun_in`, among the battles that have a GM."""
    led = select(seats.c.seat).where(seats.c.battle == battles.c.id, seats.c.gm).exists()
    return await _one(db, _LAST_BEGUN.where(led), channel)


async def last_opened_by(db: AsyncConnection, guild: int, user: int) -> SavedBattle | None:
    """The latest battle in a server that somebody opened as its GM, if it can be read."""
    opened = select(seats.c.battle).where(seats.c.user == user, seats.c.seat == 1, seats.c.gm)
    query = _LOAD.where(battles.c.guild == guild, battles.c.id.in_(opened)).order_by(battles.c.id.desc())
    return next(iter(await _readable(db, query.limit(1))), None)


async def of_user(db: AsyncConnection, user: int, *, only_open: bool = True) -> list[SavedBattle]:
    """The readable battles in which somebody has a seat, oldest first."""
    seated = _LOAD.where(battles.c.id.in_(select(seats.c.battle).where(seats.c.user == user)))
    return await _readable(db, (seated.where(battles.c.open) if only_open else seated).order_by(battles.c.id))


async def active_in(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    """The readable battles that count toward a server's limit."""
    return await _readable(db, _LOAD.where(battles.c.guild == guild, battles.c.active))


async def count_active(db: AsyncConnection, guild: int) -> int:
    return await db.scalar(select(func.count()).where(battles.c.guild == guild, battles.c.active)) or 0


async def next_wakes(db: AsyncConnection, most: int) -> list[tuple[int, int]]:
    """The battles that the deadline worker must see to soonest, and when."""
    return [(battle, wake) for battle, wake in await db.execute(_WAKES.limit(most))]


def columns(saved: SavedBattle) -> dict[str, Any]:
    """What every save writes."""
    snapshot = saved.snapshot
    return {"snapshot": _SNAPSHOT.dump_json(snapshot).decode(), "wake": snapshot.wake}


def searched_columns(saved: SavedBattle) -> dict[str, Any]:
    """What a save writes only when it has changed, to spare the indexes."""
    snapshot = saved.snapshot
    # A battle that is over, or has lost its channel, does not count toward its server's limit.
    active = snapshot.phase not in ("ended", "closed") and snapshot.fault != "gone"
    return {"channel": saved.channel, "open": not snapshot.closed, "active": active, "secret": saved.secret}


async def create(db: AsyncConnection, saved: SavedBattle) -> int:
    """Insert a new battle, without its seats, and return its id."""
    row = {"guild": saved.guild, "posted": "{}", **columns(saved), **searched_columns(saved)}
    return (await db.execute(battles.insert(), row)).lastrowid


async def update(db: AsyncConnection, battle: int, **values: object) -> None:
    """Set some columns of a battle's row."""
    await db.execute(_SAVE, {"key": battle, **values})


async def save_posted(db: AsyncConnection, battle: int, posted: Posted) -> None:
    await update(db, battle, posted=_POSTED.dump_json(posted).decode())


async def drop_unattended(db: AsyncConnection) -> None:
    """Delete the closed battles whose people have all had their data deleted, once their last post is out."""
    unattended = select(battles.c.id).where(
        ~battles.c.open,
        battles.c.id.not_in(select(seats.c.battle)),
        battles.c.id.not_in(select(outbox.c.battle)),
    )
    await db.execute(log.delete().where(log.c.battle.in_(unattended)))
    await db.execute(battles.delete().where(battles.c.id.in_(unattended.correlate(None))))
