"""Finding battles and saving their snapshots."""

from typing import Any

from sqlalchemy import BindParameter, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.store import damage
from bot.battle.store.loading import POSTED, SNAPSHOT, Search
from bot.store.failures import unless_broken
from bot.store.prepared import Prepared
from bot.store.tables import battles, log, outbox, seats

_KEY: BindParameter[int] = bindparam("key")
_IDS = select(battles.c.id)
_IN_CHANNEL = _IDS.where(battles.c.channel == _KEY, damage.NOT_SET_ASIDE)
_LATEST_IN_CHANNEL = _IN_CHANNEL.order_by(battles.c.open.desc(), battles.c.id.desc())
_ACTIVE = _IDS.where(battles.c.guild == _KEY, battles.c.active == 1, damage.NOT_SET_ASIDE)
_SEATED = select(seats.c.battle).where(seats.c.user == _KEY)
_BEGUN = battles.c.secret.is_not(None)
_LED = select(seats.c.seat).where(seats.c.battle == battles.c.id, seats.c.gm).correlate(battles).exists()

_BY_ID = Search(select(_KEY), fast=battles.c.id == _KEY)
_TO_SHOW = Search(select(_KEY), fast=battles.c.id == _KEY, shared=True)
_OPEN_IN = Search(_IN_CHANNEL.where(battles.c.open == 1))
_LAST_BEGUN = Search(_LATEST_IN_CHANNEL, _BEGUN, first=True)
_LAST_LED = Search(_LATEST_IN_CHANNEL, _BEGUN, _LED, first=True)
_LAST_OPENED = Search(
    _SEATED.where(seats.c.seat == 1, seats.c.gm).order_by(seats.c.battle.desc()),
    battles.c.guild == bindparam("guild"),
    first=True,
)
_OF_USER = Search(_SEATED.order_by(seats.c.battle))
_OPEN_OF_USER = Search(_SEATED.order_by(seats.c.battle), battles.c.open)
_ACTIVE_IN = Search(_ACTIVE)
_OPEN_IN_SERVER = Search(_IDS.where(battles.c.guild == _KEY, damage.NOT_SET_ASIDE), battles.c.open)

_SAVE = Prepared(battles.update().where(battles.c.id == _KEY))
_WAKES = (
    select(battles.c.id, battles.c.wake)
    .where(battles.c.wake.is_not(None), damage.NOT_STOPPED)
    .order_by(battles.c.wake)
    .limit(bindparam("most"))
)


async def by_id(db: AsyncConnection, battle: int) -> SavedBattle | None:
    return await _BY_ID.one(db, key=battle) if 0 <= battle < 2**63 else None


async def to_show(db: AsyncConnection, battle: int) -> SavedBattle | None:
    """Like `by_id`, but not to be changed: one snapshot serves a round's report, board and cards."""
    return await _TO_SHOW.one(db, key=battle)


async def open_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The channel's one battle that is not closed."""
    return await _OPEN_IN.one(db, key=channel)


async def last_begun_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The open battle if it has begun, and otherwise the one before it."""
    return await _LAST_BEGUN.one(db, key=channel)


async def last_led_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """Like `last_begun_in`, among the battles that have a GM."""
    return await _LAST_LED.one(db, key=channel)


async def last_opened_by(db: AsyncConnection, guild: int, user: int) -> SavedBattle | None:
    """The latest battle in a server that somebody opened as its GM, if it can be read."""
    return next(iter(await _LAST_OPENED.readable(db, key=user, guild=guild)), None)


async def of_user(db: AsyncConnection, user: int, *, only_open: bool = True) -> list[SavedBattle]:
    """The readable battles in which somebody has a seat, oldest first."""
    return await (_OPEN_OF_USER if only_open else _OF_USER).readable(db, key=user)


async def active_in(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    """The readable battles that count toward a server's limit."""
    return await _ACTIVE_IN.readable(db, key=guild)


async def open_in_server(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    """The readable battles that are not closed."""
    return await _OPEN_IN_SERVER.readable(db, key=guild)


async def count_active(db: AsyncConnection, guild: int) -> int:
    return await db.scalar(select(func.count()).select_from(_ACTIVE.subquery()), {"key": guild}) or 0


async def open_ids(db: AsyncConnection) -> list[int]:
    """Of every battle that is not closed, whether it can be read or not."""
    return sorted(await db.scalars(_IDS.where(battles.c.open == 1, damage.NOT_SET_ASIDE)))


async def next_wakes(db: AsyncConnection, most: int) -> list[tuple[int, int]]:
    """The battles that the deadline worker must see to soonest, and when."""
    return [(battle, wake) for battle, wake in await db.execute(_WAKES, {"most": most})]


async def waking_after(db: AsyncConnection, moment: int) -> list[int]:
    return list(await db.scalars(_IDS.where(battles.c.wake > moment, damage.NOT_STOPPED)))


def columns(saved: SavedBattle) -> dict[str, Any]:
    """What every save writes."""
    snapshot = saved.snapshot
    return {"snapshot": SNAPSHOT.dump_json(snapshot).decode(), "wake": snapshot.wake}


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
    await _SAVE.run(db, {"key": battle, **values})


async def save_posted(db: AsyncConnection, battle: int, posted: Posted) -> None:
    await update(db, battle, posted=POSTED.dump_json(posted).decode())


async def drop_unattended(db: AsyncConnection) -> None:
    """Delete the closed battles whose people have all had their data deleted, once their last post is out."""
    unattended = _IDS.where(
        battles.c.open == 0,
        battles.c.id.not_in(select(seats.c.battle)),
        battles.c.id.not_in(select(outbox.c.battle)),
    )
    for (battle,) in await unless_broken(db, ("list of battles", 0), unattended) or ():
        if await unless_broken(db, ("battle", battle), select(battles).where(battles.c.id == battle)):
            await db.execute(log.delete().where(log.c.battle == battle))
            await db.execute(battles.delete().where(battles.c.id == battle))
