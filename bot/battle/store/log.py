"""A battle's log: every step, with the battle as it stood before. An undo only marks steps."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Select, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.history import LogEntry
from bot.i18n.phrase import Refused
from bot.store.tables import log
from bot.store.turns import one_by_one
from engine.battle import Battle
from engine.steps import Ruling, Step

BATTLE = TypeAdapter(Battle)
STEP: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="kind")])

_OF_BATTLE = select(log).where(log.c.battle == bindparam("battle"))
_WHOLE = _OF_BATTLE.order_by(log.c.position)
_SOME = _WHOLE.where(log.c.position.in_(bindparam("positions", expanding=True)))
_COUNTED_ROUNDS = _OF_BATTLE.where(log.c.kind == "round", ~log.c.undone)
_ROUNDS = _COUNTED_ROUNDS.order_by(log.c.position.desc()).offset(bindparam("skip")).limit(bindparam("most"))


async def append(db: AsyncConnection, battle: int, now: int, entries: Sequence[LogEntry]) -> None:
    rows = [
        {
            "battle": battle,
            "position": entry.position,
            "at": now,
            "kind": entry.step.kind,
            "undone": False,
            "step": STEP.dump_json(entry.step).decode(),
            "before": BATTLE.dump_json(entry.before).decode(),
        }
        async for entry in one_by_one(entries)
    ]
    await db.execute(log.insert(), rows)


async def mark_undone(db: AsyncConnection, battle: int, start: int, end: int) -> None:
    """Mark the steps from position `start` up to, but not including, `end`."""
    undone = log.update().where(log.c.battle == battle, log.c.position >= start, log.c.position < end)
    await db.execute(undone.values(undone=True))


async def _entries(db: AsyncConnection, query: Select[Any], **parameters: object) -> list[LogEntry]:
    rows = await db.execute(query, parameters)
    try:
        return [
            LogEntry(row.position, STEP.validate_json(row.step), BATTLE.validate_json(row.before), row.undone)
            async for row in one_by_one(rows)
        ]
    except ValueError:
        raise Refused("A part of this battle's history cannot be read.") from None


async def entries(db: AsyncConnection, battle: int, positions: Sequence[int] | None = None) -> list[LogEntry]:
    """The whole log, or some of it."""
    if positions is None:
        return await _entries(db, _WHOLE, battle=battle)
    return await _entries(db, _SOME, battle=battle, positions=positions) if positions else []


async def rounds(
    db: AsyncConnection, battle: int, *, skip: int = 0, most: int | None = None
) -> list[LogEntry]:
    """The rounds that have not been undone, latest first."""
    return await _entries(db, _ROUNDS, battle=battle, skip=skip, most=-1 if most is None else most)


async def numbered_round(db: AsyncConnection, battle: int, number: int | None) -> list[LogEntry]:
    """The round with this number, or with None the latest. No other round is parsed."""
    if number is None:
        return await rounds(db, battle, most=1)
    query = _COUNTED_ROUNDS.order_by(log.c.position).offset(number - 1).limit(1)
    return await _entries(db, query, battle=battle) if 0 < number < 2**63 else []


async def rulings(db: AsyncConnection, battle: int, number: int) -> list[LogEntry]:
    """The rulings that stand on what was done in a round, however much later they were made."""
    made = await _entries(db, _WHOLE.where(log.c.kind == "ruling", ~log.c.undone), battle=battle)
    return [entry for entry in made if isinstance(entry.step, Ruling) and entry.step.round == number]


async def latest(db: AsyncConnection, battle: int, *, before: int, most: int) -> list[LogEntry]:
    """The steps before a position that have not been undone, latest first."""
    query = select(log).where(log.c.battle == battle, log.c.kind != "undo", ~log.c.undone)
    return await _entries(
        db, query.where(log.c.position < before).order_by(log.c.position.desc()).limit(most)
    )
