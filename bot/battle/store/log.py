"""A battle's log: every step, with the battle as it stood before. An undo only marks steps."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Select, bindparam, exc, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.state.history import LogEntry
from bot.i18n.phrase import Refused
from bot.store.failures import broken, is_damage
from bot.store.prepared import Prepared
from bot.store.tables import log
from engine.battle import Battle
from engine.steps import End, Step

BATTLE = TypeAdapter(Battle)
STEP: TypeAdapter[Step] = TypeAdapter(Annotated[Step, Field(discriminator="kind")])

_OF_BATTLE = select(log).where(log.c.battle == bindparam("battle"))
_WHOLE = _OF_BATTLE.order_by(log.c.position)
_SOME = _WHOLE.where(log.c.position.in_(bindparam("positions", expanding=True)))
_ROUNDS = Prepared(
    _OF_BATTLE.where(log.c.kind == "round", ~log.c.undone)
    .order_by(log.c.position.desc())
    .offset(bindparam("skip"))
    .limit(bindparam("most"))
)
_APPEND = Prepared(log.insert())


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
        for entry in entries
    ]
    # A battle can be ended even if its log is on a damaged page. Any other step is refused, not lost.
    ending, mark = isinstance(entries[-1].step, End), ("log of battle", battle)
    try:
        if not (ending and mark in broken(db)):
            await _APPEND.run_for_each(db, rows)
    except exc.DBAPIError as error:
        if is_damage(error):
            broken(db).add(mark)
        raise


async def mark_undone(db: AsyncConnection, battle: int, start: int, end: int) -> None:
    """From the position `start` up to, but not including, `end`."""
    undone = log.update().where(log.c.battle == battle, log.c.position >= start, log.c.position < end)
    await db.execute(undone.values(undone=True))


@lru_cache(maxsize=16)
def _parsed(step: str, before: str) -> tuple[Step, Battle]:
    """A round is read for its report, and again for each card."""
    return STEP.validate_json(step), BATTLE.validate_json(before)


async def _entries(
    db: AsyncConnection, query: Select[Any] | Prepared, **parameters: object
) -> list[LogEntry]:
    try:
        rows = await (
            query.run(db, parameters) if isinstance(query, Prepared) else db.execute(query, parameters)
        )
        return [LogEntry(row.position, *_parsed(row.step, row.before), row.undone) for row in rows]
    except (ValueError, exc.DBAPIError) as error:
        if isinstance(error, exc.DBAPIError) and not is_damage(error):
            raise
        raise Refused("A part of this battle's history cannot be read.") from None


async def entries(db: AsyncConnection, battle: int, positions: Sequence[int] | None = None) -> list[LogEntry]:
    """The whole log, or some of it."""
    if positions is None:
        return await _entries(db, _WHOLE, battle=battle)
    return await _entries(db, _SOME, battle=battle, positions=positions) if positions else []


async def rounds(
    db: AsyncConnection, battle: int, *, skip: int = 0, most: int | None = None
) -> list[LogEntry]:
    """The rounds that count, latest first."""
    return await _entries(db, _ROUNDS, battle=battle, skip=skip, most=-1 if most is None else most)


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
