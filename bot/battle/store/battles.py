"""Finding battles and saving their snapshots."""

from typing import Any

from sqlalchemy import BindParameter, bindparam, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.store import damage, loading
from bot.battle.store.loading import BATTLES, POSTED, SNAPSHOT
from bot.store.tables import battles, log, outbox, seats
from engine.fighter import SIDES

# Built once, since SQLAlchemy takes longer to build a statement than SQLite takes to run it.
_KEY: BindParameter[int] = bindparam("key")
_IDS = select(battles.c.id).where(damage.NOT_SET_ASIDE)
_BY_ID = BATTLES.where(battles.c.id == _KEY)
_IN_CHANNEL = BATTLES.where(battles.c.channel == _KEY, damage.NOT_SET_ASIDE)
_OPEN_IN = _IN_CHANNEL.where(battles.c.open == 1)
_LAST_BEGUN = (
    _IN_CHANNEL.where(battles.c.secret.is_not(None))
    .order_by(battles.c.open.desc(), battles.c.id.desc())
    .limit(1)
)
_LAST_LED = _LAST_BEGUN.where(select(seats).where(seats.c.battle == battles.c.id, seats.c.gm).exists())
_OF_USER = BATTLES.join(seats).where(seats.c.user == _KEY)
_IN_SERVER = BATTLES.where(battles.c.guild == _KEY, damage.NOT_SET_ASIDE)
_SAVE = battles.update().where(battles.c.id == _KEY)
_WAKES = (
    _IDS.add_columns(battles.c.wake)
    .where(battles.c.wake.is_not(None))
    .order_by(battles.c.wake)
    .limit(bindparam("most"))
)


async def by_id(db: AsyncConnection, battle: int) -> SavedBattle | None:
    return await loading.first(db, _BY_ID, key=battle) if 0 <= battle < 2**63 else None


async def open_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The channel's one battle that is not closed."""
    return await loading.first(db, _OPEN_IN, key=channel)


async def last_begun_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The open battle if it has begun, and otherwise the one before it."""
    return await loading.first(db, _LAST_BEGUN, key=channel)


async def last_led_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """Like `last_begun_in`, among the battles that have a GM."""
    return await loading.first(db, _LAST_LED, key=channel)


async def last_opened_by(db: AsyncConnection, guild: int, user: int) -> SavedBattle | None:
    """The latest battle in a server that somebody opened as its GM, if it can be read."""
    opened = _OF_USER.where(seats.c.seat == 1, seats.c.gm, battles.c.guild == guild)
    found = await loading.readable(db, opened.order_by(seats.c.battle.desc()).limit(1), key=user)
    return found[0] if found else None


async def of_user(db: AsyncConnection, user: int, *, only_open: bool = True) -> list[SavedBattle]:
    """The readable battles in which somebody has a seat, oldest first."""
    query = _OF_USER.where(battles.c.open) if only_open else _OF_USER
    return await loading.readable(db, query.order_by(seats.c.battle), key=user)


async def duels_won(db: AsyncConnection, guild: int, user: int, against: int | str) -> tuple[int, int]:
    """Count the duels in a server that somebody has won and lost against a person, or a foe of some name."""

    def stored(path: str) -> Any:
        return case((func.json_valid(battles.c.snapshot), func.json_extract(battles.c.snapshot, f"$.{path}")))

    if isinstance(against, str):
        same = (stored("seats_made") == 1) & (stored('battle.fighters."2".name') == against)
    else:
        same = battles.c.id.in_(select(seats.c.battle).where(seats.c.user == against).correlate(None))
    duels = select(seats.c.seat, stored("battle.winner")).join_from(seats, battles)
    rows = await db.execute(duels.where(seats.c.user == user, battles.c.guild == guild, stored("duel"), same))
    won = [SIDES[seat - 1] == winner for seat, winner in rows if winner in SIDES]
    return sum(won), len(won) - sum(won)


async def active_in(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    """The readable battles that count toward a server's limit."""
    return await loading.readable(db, _IN_SERVER.where(battles.c.active == 1), key=guild)


async def open_in_server(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    """The readable battles that are not closed."""
    return await loading.readable(db, _IN_SERVER.where(battles.c.open), key=guild)


async def count_active(db: AsyncConnection, guild: int) -> int:
    query = _IN_SERVER.where(battles.c.active == 1).with_only_columns(func.count())
    return await db.scalar(query, {"key": guild}) or 0


async def open_ids(db: AsyncConnection) -> list[int]:
    """The id of every battle that is not closed, whether it can be read or not."""
    return sorted(await db.scalars(_IDS.where(battles.c.open == 1)))


async def next_wakes(db: AsyncConnection, most: int) -> list[tuple[int, int]]:
    """The battles that the deadline worker must see to soonest, and when."""
    return [(battle, wake) for battle, wake in await db.execute(_WAKES, {"most": most})]


async def waking_after(db: AsyncConnection, moment: int) -> list[int]:
    return list(await db.scalars(_IDS.where(battles.c.wake > moment)))


def columns(saved: SavedBattle) -> dict[str, Any]:
    """The columns that every save writes."""
    snapshot = saved.snapshot
    return {"snapshot": SNAPSHOT.dump_json(snapshot).decode(), "wake": snapshot.wake}


def searched_columns(saved: SavedBattle) -> dict[str, Any]:
    """The columns that a save writes only when they have changed, to spare their indexes."""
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
    await update(db, battle, posted=POSTED.dump_json(posted).decode())


async def drop_unattended(db: AsyncConnection) -> None:
    """Delete the closed battles whose people have all had their data deleted, once their last post is out."""
    unattended = select(battles.c.id).where(
        battles.c.open == 0,
        battles.c.id.not_in(select(seats.c.battle)),
        battles.c.id.not_in(select(outbox.c.battle)),
    )
    await db.execute(log.delete().where(log.c.battle.in_(unattended)))
    await db.execute(battles.delete().where(battles.c.id.in_(unattended)))
