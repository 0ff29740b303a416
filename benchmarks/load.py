"""Load figures, through the real service and store. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import sqlite3
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from load_battles import PLAYERS, bare_engine, copy_battle, give_order, open_service, six_fighters
from sqlalchemy import bindparam
from sqlalchemy.dialects import sqlite

from bot.battle.deadlines.worker import AT_ONCE
from bot.battle.service import Service
from bot.battle.state.messages import Board
from bot.battle.store import battles, messages
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.store import tables
from bot.store.database import PRAGMAS

SAMPLES = 200
BURST_BATTLES = 100
Timed = Callable[[int], Awaitable[Any]]


async def medians(*rivals: Timed, samples: int = SAMPLES) -> list[float]:
    """Taken in turn, so that the disk and the machine treat them all alike."""
    seconds: list[list[float]] = [[] for _ in rivals]
    for sample in range(samples):
        for turn in range(len(rivals)):
            which = (sample + turn) % len(rivals)
            start = perf_counter()
            await rivals[which](sample)
            seconds[which].append(perf_counter() - start)
    return [median(taken) for taken in seconds]


def ordering(service: Service, ids: Sequence[int]) -> Timed:
    """Each is a fighter's first order of the round, and never the last one in."""
    return lambda sample: give_order(service, ids[sample % len(ids)], PLAYERS[sample // len(ids)])


async def against_bare(service: Service, ids: Sequence[int]) -> dict[str, float]:
    """The rivals write the very rows that an order does, made beforehand, and read nothing."""
    await give_order(service, ids[-1], PLAYERS[0])
    after = await service.store.read(lambda db: battles.by_id(db, ids[-1]))
    assert after is not None
    columns, (queued,) = (
        battles.columns(after),
        outbox.rows(after.id, [(Destination(after.channel), messages.to_body(Board()))]),
    )
    update = tables.battles.update().where(tables.battles.c.id == bindparam("key"))
    insert = tables.outbox.insert()
    update_sql, insert_sql = (
        str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(row)))
        for statement, row in ((update, columns), (insert, queued))
    )
    engine = bare_engine(service.store.path)

    async def bare(sample: int) -> None:
        async with engine.begin() as db:
            await db.execute(update, {"key": ids[SAMPLES + sample], **columns})
            await db.execute(insert, queued)

    with closing(sqlite3.connect(service.store.path, isolation_level=None)) as plain:
        for pragma in PRAGMAS:
            plain.execute(f"PRAGMA {pragma}")

        async def floor(sample: int) -> None:
            plain.execute("BEGIN IMMEDIATE")
            plain.execute(update_sql, {"key": ids[2 * SAMPLES + sample], **columns})
            plain.execute(insert_sql, queued)
            plain.execute("COMMIT")

        ours, alchemy, sqlite_alone = await medians(ordering(service, ids[:SAMPLES]), bare, floor)
    await engine.dispose()
    return {"order_vs_bare": ours / alchemy, "order_vs_sqlite": ours / sqlite_alone, "order_ms": ours * 1000}


async def growth(
    small: Service, small_ids: Sequence[int], large: Service, large_ids: Sequence[int]
) -> dict[str, float]:
    def next_deadline(service: Service) -> Timed:
        return lambda _: service.store.read(lambda db: battles.next_wakes(db, AT_ONCE))

    few, many = await medians(ordering(small, small_ids[::5]), ordering(large, large_ids[::50]))
    soon, late = await medians(next_deadline(small), next_deadline(large))
    return {"growth_10x": many / few, "growth_10x_deadline": late / soon}


async def long_battle(service: Service) -> dict[str, float]:
    copies = [copy_battle(service, await six_fighters(service, at_round=number), 30) for number in (10, 100)]
    early, late = await medians(*(ordering(service, ids) for ids in copies), samples=30 * len(PLAYERS))
    return {"growth_10x_rounds": late / early}


async def burst(service: Service, ids: Sequence[int]) -> dict[str, float]:
    def orders(some: Sequence[int]) -> Iterator[Awaitable[Any]]:
        return (give_order(service, battle, player) for player in PLAYERS for battle in some)

    at_once, in_turn = ids[:BURST_BATTLES], ids[BURST_BATTLES : 2 * BURST_BATTLES]
    start = perf_counter()
    await asyncio.gather(*orders(at_once), return_exceptions=True)
    middle = perf_counter()
    for order in orders(in_turn):
        await order
    end = perf_counter()
    kept = 0
    with closing(sqlite3.connect(service.store.path)) as database:
        for battle in at_once:
            (snapshot,) = database.execute("SELECT snapshot FROM battles WHERE id = ?", (battle,)).fetchone()
            kept += sum(f'"note":"{battle}/{player}"' in snapshot for player in PLAYERS)
    return {
        "burst_lost": len(PLAYERS) * BURST_BATTLES - kept,
        "burst_vs_serial": (middle - start) / (end - middle),
    }


def in_its_own_process(script: str, *arguments: object) -> dict[str, float]:
    command = [sys.executable, str(Path(__file__).with_name(script)), *map(str, arguments)]
    figures: dict[str, float] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return figures


async def measure(folder: Path) -> dict[str, float]:
    services = [open_service(folder / f"{name}.db") for name in ("bare", "small", "large", "burst")]
    sizes = (1_000, 1_000, 10_000, 1_000)
    ids = [
        copy_battle(service, await six_fighters(service), size)
        for service, size in zip(services, sizes, strict=True)
    ]
    figures = await against_bare(services[0], ids[0])
    figures |= await growth(services[1], ids[1], services[2], ids[2])
    figures |= await burst(services[3], ids[3])
    figures |= await long_battle(services[3])
    for service in services:
        await service.store.close()
    figures |= in_its_own_process("load_memory.py", services[2].store.path)
    figures |= in_its_own_process("load_requests.py", folder / "requests.db")
    figures |= in_its_own_process("load_round.py", folder / "round.db")
    for load in ("backlog", "due"):
        figures |= in_its_own_process("load_busy.py", folder / f"{load}.db", load)
    return figures | in_its_own_process("load_heavy.py", folder / "heavy.db")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    with TemporaryDirectory() as folder:
        figures = {name: round(figure, 2) for name, figure in asyncio.run(measure(Path(folder))).items()}
    print(
        json.dumps(figures)
        if as_json
        else "\n".join(f"{name:22}{figure}" for name, figure in figures.items())
    )


if __name__ == "__main__":
    main()
