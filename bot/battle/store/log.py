"""A battle's log: every step, with the battle as it stood before. An undo only marks steps."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.history import LogEntry
from bot.i18n.phrase import Refused
from bot.store.tables import log
from engine.battle import Battle
from engine.steps import Step

_BATTLE = TypeAdapter(Battle)
_STEP: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="kind")])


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
    """From the position `start` up to, but not including, `end`."""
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


async def numbered_round(db: AsyncConnection, battle: int, number: int | None) -> list[LogEntry]:
    """One of the rounds that count, or the latest. Those before it are passed over unread."""
    if number is None:
        return await rounds(db, battle, most=1)
    query = select(log).where(log.c.battle == battle, log.c.kind == "round", ~log.c.undone)
    in_range = 0 < number < 2**63
    return await _entries(db, query.order_by(log.c.position).offset(number - 1).limit(1)) if in_range else []


async def latest(db: AsyncConnection, battle: int, *, before: int, most: int) -> list[LogEntry]:
    """The steps that count before a position, latest first."""
    query = select(log).where(log.c.battle == battle, log.c.kind != "undo", ~log.c.undone)
    return await _entries(
        db, query.where(log.c.position < before).order_by(log.c.position.desc()).limit(most)
    )
