"""Loading and saving battles. Each statement costs several thread hops, so there are few."""

import json
import logging
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Row, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.history import LogEntry
from bot.battle.state.messages import Posted
from bot.battle.state.saved import SavedBattle, Seat
from bot.battle.state.snapshot import Snapshot
from bot.i18n.phrase import Phrase, Refused
from bot.servers.store import parse_settings
from bot.store.tables import battles, log, outbox, seats, servers
from engine.battle import Battle
from engine.steps import Step

logger = logging.getLogger(__name__)

_SNAPSHOT = TypeAdapter(Snapshot)
_POSTED = TypeAdapter(Posted)
_BATTLE = TypeAdapter(Battle)
_STEP: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="kind")])

_SEAT = func.json_array(seats.c.seat, seats.c.user, seats.c.gm, seats.c.language, seats.c.dm_channel)
_LOAD = select(
    battles,
    select(func.json_group_array(_SEAT))
    .where(seats.c.battle == battles.c.id)
    .scalar_subquery()
    .label("seats"),
    select(servers.c.settings).where(servers.c.guild == battles.c.guild).scalar_subquery().label("settings"),
)
_BY_ID = _LOAD.where(battles.c.id == bindparam("key"))
_IN_CHANNEL = _LOAD.where(battles.c.channel == bindparam("key"))
_OPEN_IN_CHANNEL = _IN_CHANNEL.where(battles.c.open)
_SAVE = battles.update().where(battles.c.id == bindparam("key"))
_WAKES = select(battles.c.id, battles.c.wake).where(battles.c.wake.is_not(None)).order_by(battles.c.wake)


class Unreadable(Refused):
    """A stored battle is damaged. What is known of it without its snapshot comes along."""

    def __init__(self, row: Row[Any]) -> None:
        phrase = Phrase(
            "This battle's saved state cannot be read. Whoever hosts the bot can restore a backup, "
            "or a GM can free the channel with /battle end."
        )
        super().__init__(phrase.message)
        self.id: int = row.id
        self.channel: int = row.channel
        self.seats = _seats(row)


def _seats(row: Row[Any]) -> dict[int, Seat]:
    return {n: Seat(n, user, bool(gm), *rest) for n, user, gm, *rest in sorted(json.loads(row.seats))}


def _saved(row: Row[Any]) -> SavedBattle:
    try:
        snapshot, posted = _SNAPSHOT.validate_json(row.snapshot), _POSTED.validate_json(row.posted)
        snapshot.awaited()  # Fails on a snapshot whose parts do not agree.
    except (ValueError, KeyError):
        logger.warning("Battle %d cannot be read", row.id)
        raise Unreadable(row) from None
    settings = parse_settings(row.settings)
    return SavedBattle(row.id, row.guild, row.channel, snapshot, _seats(row), settings, posted, row.secret)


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
    return await _one(db, _OPEN_IN_CHANNEL, channel)


async def last_begun_in(db: AsyncConnection, channel: int) -> SavedBattle | None:
    """The open battle if it has begun, and otherwise the one before it."""
    latest = _IN_CHANNEL.order_by(battles.c.open.desc(), battles.c.id.desc())
    return await _one(db, latest.where(battles.c.secret.is_not(None)).limit(1), channel)


async def of_user(db: AsyncConnection, user: int, *, only_open: bool = True) -> list[SavedBattle]:
    seated = _LOAD.where(battles.c.id.in_(select(seats.c.battle).where(seats.c.user == user)))
    return await _readable(db, (seated.where(battles.c.open) if only_open else seated).order_by(battles.c.id))


async def active_in(db: AsyncConnection, guild: int) -> list[SavedBattle]:
    return await _readable(db, _LOAD.where(battles.c.guild == guild, battles.c.active))


async def count_active(db: AsyncConnection, guild: int) -> int:
    return await db.scalar(select(func.count()).where(battles.c.guild == guild, battles.c.active)) or 0


async def next_wakes(db: AsyncConnection, most: int) -> list[tuple[int, int]]:
    """The battles whose clock needs attention soonest, and when."""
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
    row = {"guild": saved.guild, "posted": "{}", **columns(saved), **searched_columns(saved)}
    return (await db.execute(battles.insert(), row)).lastrowid


async def update(db: AsyncConnection, battle: int, **values: object) -> None:
    await db.execute(_SAVE, {"key": battle, **values})


async def save_posted(db: AsyncConnection, battle: int, posted: Posted) -> None:
    await update(db, battle, posted=_POSTED.dump_json(posted).decode())


async def save_seats(db: AsyncConnection, battle: int, new: Iterable[Seat]) -> None:
    await db.execute(seats.delete().where(seats.c.battle == battle))
    names = ("battle", "seat", "user", "gm", "language", "dm_channel")
    rows = [
        dict(zip(names, (battle, s.number, s.user, s.gm, s.language, s.dm_channel), strict=True)) for s in new
    ]
    if rows:
        await db.execute(seats.insert(), rows)


async def save_dm_channel(db: AsyncConnection, user: int, channel: int | None) -> None:
    await db.execute(seats.update().where(seats.c.user == user).values(dm_channel=channel))


async def unseat(db: AsyncConnection, user: int) -> None:
    await db.execute(seats.delete().where(seats.c.user == user))


async def drop_unattended(db: AsyncConnection) -> None:
    """Delete the closed battles whose people have all had their data deleted, once their last post is out."""
    unattended = select(battles.c.id).where(
        ~battles.c.open,
        battles.c.id.not_in(select(seats.c.battle)),
        battles.c.id.not_in(select(outbox.c.battle)),
    )
    await db.execute(log.delete().where(log.c.battle.in_(unattended)))
    await db.execute(battles.delete().where(battles.c.id.in_(unattended.correlate(None))))


async def append(db: AsyncConnection, battle: int, now: int, entries: Sequence[LogEntry]) -> None:
    rows = [
        {
            "battle": battle,
            "position": entry.position,
            "at": now,
            "kind": entry.step.kind,
            "undone": False,
            "step": _STEP.dump_json(entry.step).decode(),
            "before": _BATTLE.dump_json(entry.before).decode(),
        }
        for entry in entries
    ]
    await db.execute(log.insert(), rows)


async def mark_undone(db: AsyncConnection, battle: int, start: int, end: int) -> None:
    undone = log.update().where(log.c.battle == battle, log.c.position >= start, log.c.position < end)
    await db.execute(undone.values(undone=True))


async def _entries(db: AsyncConnection, query: Select[Any]) -> list[LogEntry]:
    try:
        return [
            LogEntry(
                row.position, _STEP.validate_json(row.step), _BATTLE.validate_json(row.before), row.undone
            )
            for row in await db.execute(query)
        ]
    except ValueError:
        raise Refused("A part of this battle's history cannot be read.") from None


async def entries(db: AsyncConnection, battle: int, positions: Sequence[int] | None = None) -> list[LogEntry]:
    """The whole log, or some of it."""
    query = select(log).where(log.c.battle == battle).order_by(log.c.position)
    return await _entries(db, query if positions is None else query.where(log.c.position.in_(positions)))


async def rounds(
    db: AsyncConnection, battle: int, *, skip: int = 0, most: int | None = None
) -> list[LogEntry]:
    """The rounds that count, latest first."""
    query = select(log).where(log.c.battle == battle, log.c.kind == "round", ~log.c.undone)
    return await _entries(db, query.order_by(log.c.position.desc()).offset(skip).limit(most))
