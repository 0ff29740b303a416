"""Recent checks, kept so that Reveal, Roll again and an opponent's button work after a restart."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, Index, Integer, Table, Text, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.state.rolls import CheckRoll, SavedRoll
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.store.tables import battles, log, memberships, metadata, seats

DAYS_KEPT = 7

checks = Table(
    "checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user", Integer, nullable=False),
    Column("opponent", Integer),
    Column("at", Integer, nullable=False),
    Column("roll", Text, nullable=False),
    Index("checks_by_age", "at"),
    sqlite_autoincrement=True,
)

_ROLL = TypeAdapter(CheckRoll)
_READABLE = func.json_valid(checks.c.roll)
_GM = func.json_extract(checks.c.roll, "$.gm")


async def add(db: AsyncConnection, user: int, opponent: int | None, roll: CheckRoll, now: int) -> SavedRoll:
    row = {"user": user, "opponent": opponent, "at": now, "roll": _ROLL.dump_json(roll).decode()}
    number = (await db.execute(checks.insert(), row)).lastrowid
    return SavedRoll(number, user, opponent, roll)


async def by_id(db: AsyncConnection, check: int, now: int) -> SavedRoll | None:
    query = select(checks).where(checks.c.id == check, checks.c.at > now - DAYS_KEPT * DAY)
    row = (await db.execute(query)).first()
    try:
        return SavedRoll(row.id, row.user, row.opponent, _ROLL.validate_json(row.roll)) if row else None
    except ValueError:
        raise Refused("That roll is damaged in the bot's database. Make a new one with /roll.") from None


async def change(db: AsyncConnection, check: int, roll: CheckRoll) -> None:
    await db.execute(checks.update().where(checks.c.id == check).values(roll=_ROLL.dump_json(roll).decode()))


async def drop_old(db: AsyncConnection, now: int) -> None:
    await db.execute(checks.delete().where(checks.c.at <= now - DAYS_KEPT * DAY))


async def renew(db: AsyncConnection, check: int, now: int) -> None:
    """Keep a roll for as long as a new one, since it is being posted anew."""
    await db.execute(checks.update().where(checks.c.id == check).values(at=now))


async def last_sent(db: AsyncConnection, user: int, channel: int) -> tuple[int, int] | None:
    """When somebody last sent a roll to a GM from a channel, and to whom."""
    here = _READABLE & (func.json_extract(checks.c.roll, "$.channel") == channel) & (_GM > 0)
    query = select(checks.c.at, _GM).where(checks.c.user == user, here).order_by(checks.c.id.desc())
    return (await db.execute(query.limit(1))).first()


async def last_battles_gm(db: AsyncConnection, channel: int) -> tuple[int, int] | None:
    """When a channel's latest battle that had a GM was last played, and who that was."""
    played = (
        select(func.coalesce(func.max(log.c.at), 0)).where(log.c.battle == battles.c.id).scalar_subquery()
    )
    query = select(played, seats.c.user).select_from(battles.join(seats))
    query = query.where(battles.c.channel == channel, seats.c.gm).order_by(battles.c.id.desc(), seats.c.seat)
    return (await db.execute(query.limit(1))).first()


async def is_member(db: AsyncConnection, guild: int | None) -> bool:
    """Tell whether the bot has been added to a server, without which it can send its members nothing."""
    return bool(await db.scalar(select(memberships.c.guild).filter_by(guild=guild, removed=None)))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    """Somebody's rolls for their export, without the other person's id or a challenger's secret dice."""
    query = select(checks).where(or_(checks.c.user == user, checks.c.opponent == user)).order_by(checks.c.id)
    sent = await db.scalars(select(checks.c.at).where(_READABLE & (user == _GM), checks.c.user != user))
    return [{"at": at, "as": "gm"} for at in sent] + [
        {
            "at": row.at,
            "as": "roller" if row.user == user else "opponent",
            **_seen(row.roll, row.user == user),
        }
        for row in await db.execute(query)
    ]


def _seen(stored: str, by_roller: bool) -> Any:
    try:
        roll = _ROLL.validate_json(stored)
    except ValueError:
        return {"damaged": True}
    if not (by_roller or roll.outcomes):
        roll = replace(roll, requests=tuple(request.buying(()) for request in roll.requests))
    return _ROLL.dump_python(roll, mode="json") | {"gm": roll.gm is not None, "channel": str(roll.channel)}


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(checks.delete().where(or_(checks.c.user == user, checks.c.opponent == user)))
    await db.execute(
        checks.update().where(_READABLE & (user == _GM)).values(roll=func.json_set(checks.c.roll, "$.gm", 0))
    )
