"""Called checks. Each person's part is a row of its own, so that it can be handed over or deleted."""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.store.readable import readable
from bot.checks.state.calls import Call, Part, SavedCall
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.servers import absences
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
    Column("wake", Integer),
    Index("calls_by_age", "at"),
    Index("calls_by_wake", "wake", sqlite_where=text("wake IS NOT NULL")),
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
    await db.execute(calls.insert(), {**row, **_columns(saved.call)})
    await save_parts(db, saved.id, saved.parts)


async def by_id(db: AsyncConnection, call: int, now: int) -> SavedCall | None:
    query = select(calls).where(calls.c.id == call, calls.c.at > now - DAYS_KEPT * DAY)
    row = (await db.execute(query)).first()
    if row is None:
        return None
    try:
        called = _CALL.validate_json(row.call)
    except ValueError:
        raise Refused("That call is damaged in the bot's database. Make a new one with /call.") from None
    found = await _parts_of(db, call)
    return SavedCall(row.id, row.guild, row.user, called, found, await absences.away(db, found, now))


async def waiting_for(db: AsyncConnection, user: int, now: int) -> list[SavedCall]:
    """The open calls in which somebody has yet to act, and whose message is known."""
    found = []
    for call in await db.scalars(select(parts.c.call).filter_by(user=user)):
        with suppress(Refused):
            found.append(await by_id(db, call, now))
    return [each for each in found if each and each.call.message and not each.over and user in each.waiting]


async def last_in(db: AsyncConnection, channel: int) -> tuple[int, int] | None:
    """When a channel's latest call was made, and by whom."""
    here = func.json_valid(calls.c.call) & (func.json_extract(calls.c.call, "$.channel") == channel)
    row = (await db.execute(select(calls).where(here).order_by(calls.c.at.desc()).limit(1))).first()
    return (row.at, row.user) if row else None


async def next_wake(db: AsyncConnection) -> tuple[int, int] | None:
    """The call that the deadline worker must see to first, and when."""
    query = select(calls.c.id, calls.c.wake).where(calls.c.wake.is_not(None)).order_by(calls.c.wake)
    row = (await db.execute(query.limit(1))).first()
    return (row.id, row.wake) if row else None


async def stop_waking(db: AsyncConnection, call: int) -> None:
    await db.execute(calls.update().filter_by(id=call).values(wake=None))


async def note_message(db: AsyncConnection, call: int, message: int) -> None:
    """Remember which message shows a call."""
    noted = func.json_set(calls.c.call, "$.message", message)
    await db.execute(
        calls.update().filter_by(id=call).where(func.json_valid(calls.c.call)).values(call=noted)
    )


def _columns(call: Call) -> dict[str, Any]:
    return {"call": _CALL.dump_json(call).decode(), "wake": call.remind_at or call.deadline}


async def _parts_of(db: AsyncConnection, call: int) -> dict[int, Part]:
    """Each person's part in a call. One that cannot be parsed is replaced, so that they are asked again."""
    rows = (await db.execute(select(parts).where(parts.c.call == call))).all()
    found = dict(readable(rows, lambda row: (row.user, _PART.validate_json(row.part))))
    last = max((max(part.place, part.helps or 0) for part in found.values()), default=0)
    lost = [row.user for row in rows if row.user not in found]
    found |= {user: Part(place, called=True) for place, user in enumerate(lost, last + 1)}
    return dict(sorted(found.items(), key=lambda each: each[1].place))


async def change(db: AsyncConnection, call: int, new: Call) -> None:
    await db.execute(calls.update().where(calls.c.id == call).values(_columns(new)))


async def save_parts(db: AsyncConnection, call: int, by_user: dict[int, Part]) -> None:
    rows = [
        {"call": call, "user": user, "part": _PART.dump_json(part).decode()} for user, part in by_user.items()
    ]
    if rows:
        await db.execute(parts.insert().prefix_with("OR REPLACE"), rows)


async def drop_old(db: AsyncConnection, now: int) -> None:
    await db.execute(calls.delete().where(calls.c.at <= now - DAYS_KEPT * DAY))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    """Somebody's calls and parts for their export, without the difficulty's dice, which may be secret."""
    made = await db.execute(select(calls).where(calls.c.user == user))
    own = await db.execute(select(calls.c.at, parts.c.part).join(calls).where(parts.c.user == user))
    return [
        *(
            {"at": row.at, "as": "caller", "server": str(row.guild), **_held(_CALL, row.call), "faces": None}
            for row in made
        ),
        *({"at": row.at, "as": "called", **_without_difficulty(_held(_PART, row.part))} for row in own),
    ]


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(parts.delete().where(parts.c.user == user))
    await db.execute(calls.delete().where(calls.c.user == user))


def _held(adapter: TypeAdapter[Any], stored: str) -> Any:
    """A stored value for an export. One that cannot be parsed is withheld, as it may hold secrets."""
    try:
        return adapter.dump_python(adapter.validate_json(stored), mode="json")
    except ValueError:
        return {"damaged": True}


def _without_difficulty(part: dict[str, Any]) -> dict[str, Any]:
    for holder, secret in (("request", "other"), ("outcome", "other_faces")):
        (part.get(holder) or {}).pop(secret, None)
    return part
