"""Called checks. Each person's part is a row of its own, so that it can be handed over or deleted."""

import json
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.state.calls import Call, Part, SavedCall
from bot.parsing.lengths import DAY
from bot.store.tables import metadata

DAYS_KEPT = 30

calls = Table(
    "calls",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("guild", Integer, nullable=False),
    Column("user", Integer, nullable=False),
    Column("at", Integer, nullable=False),
    Column("call", Text, nullable=False),
    Index("calls_by_age", "at"),
)

parts = Table(
    "call_parts",
    metadata,
    Column("call", ForeignKey("calls.id", ondelete="CASCADE"), primary_key=True),
    Column("user", Integer, primary_key=True),
    Column("part", Text, nullable=False),
)

_CALL = TypeAdapter(Call)
_PART = TypeAdapter(Part)


async def add(db: AsyncConnection, saved: SavedCall, now: int) -> None:
    row = {"id": saved.id, "guild": saved.guild, "user": saved.user, "at": now}
    await db.execute(calls.insert(), {**row, "call": _CALL.dump_json(saved.call).decode()})
    await save_parts(db, saved.id, saved.parts)


async def by_id(db: AsyncConnection, call: int, guild: int | None, now: int) -> SavedCall | None:
    query = select(calls).where(
        calls.c.id == call, calls.c.guild == guild, calls.c.at > now - DAYS_KEPT * DAY
    )
    row = (await db.execute(query)).first()
    if row is None:
        return None
    rows = await db.execute(select(parts).where(parts.c.call == call))
    found = sorted(
        ((each.user, _PART.validate_json(each.part)) for each in rows), key=lambda each: each[1].place
    )
    return SavedCall(row.id, row.guild, row.user, _CALL.validate_json(row.call), dict(found))


async def change(db: AsyncConnection, call: int, new: Call) -> None:
    await db.execute(calls.update().where(calls.c.id == call).values(call=_CALL.dump_json(new).decode()))


async def save_parts(db: AsyncConnection, call: int, by_user: dict[int, Part]) -> None:
    rows = [
        {"call": call, "user": user, "part": _PART.dump_json(part).decode()} for user, part in by_user.items()
    ]
    if rows:
        await db.execute(parts.insert().prefix_with("OR REPLACE"), rows)


async def drop_old(db: AsyncConnection, now: int) -> None:
    await db.execute(calls.delete().where(calls.c.at <= now - DAYS_KEPT * DAY))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    """Without the difficulty's dice, which may be hidden, or yet to be shown."""
    made = await db.execute(select(calls).where(calls.c.user == user))
    own = await db.execute(select(calls.c.at, parts.c.part).join(calls).where(parts.c.user == user))
    return [
        *(
            {"at": row.at, "as": "caller", "server": str(row.guild), **json.loads(row.call), "faces": None}
            for row in made
        ),
        *({"at": row.at, "as": "called", **_without_difficulty(json.loads(row.part))} for row in own),
    ]


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(parts.delete().where(parts.c.user == user))
    await db.execute(calls.delete().where(calls.c.user == user))


def _without_difficulty(part: dict[str, Any]) -> dict[str, Any]:
    for holder, secret in (("request", "other"), ("outcome", "other_faces")):
        (part[holder] or {}).pop(secret, None)
    return part
