"""The processor time of a whole round, messages and pictures included, over that of a bare transaction."""

import asyncio
import json
import sys
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from time import process_time

from load_battles import Void, bare_engine, give_order, six_fighters
from sqlalchemy import bindparam

from bot.battle.actions.play import orders
from bot.battle.store import battles
from bot.client import Spikar, create_bot
from bot.config import Config
from bot.servers.people import Person
from bot.store import tables

ROUNDS = 30
BARE_FOR_EACH = 20
PARTY, FOES = (1, 2, 3, 4), (5, 6)


async def processor_time(work: Awaitable[None]) -> float:
    """Of every thread."""
    start = process_time()
    await work
    return process_time() - start


async def ready(bot: Spikar, number: int) -> int:
    """Its fighters have names of their own, so that no picture of another battle can be used again."""
    battle = await six_fighters(bot.service, surname=f" {number}")
    for player in FOES:
        await bot.service.act(Person(player), battle, orders.set_autopilot, None, True)
    await bot.outbox_worker.finish()
    return battle


async def play(bot: Spikar, battle: int) -> None:
    """Each order's messages are out before the next is given, so none are merged."""
    for player in PARTY:
        await give_order(bot.service, battle, player, note=False)
        await bot.outbox_worker.finish()


async def measure(path: Path) -> dict[str, float]:
    async with create_bot(Config(database=path)) as bot:
        store, bot.sender = bot.service.store, Void()
        store.open()
        engine = bare_engine(path)
        update = tables.battles.update().where(tables.battles.c.id == bindparam("key"))
        insert = tables.outbox.insert()

        async def bare(battle: int, columns: dict[str, object]) -> None:
            queued = {
                "battle": battle,
                "destination": 0,
                "dm": False,
                "letter": "",
                "nonce": "",
                "lines_sent": 0,
            }
            for _ in range(BARE_FOR_EACH):
                async with engine.begin() as db:
                    await db.execute(update, {"key": battle, **columns})
                    await db.execute(insert, queued)

        rounds, transactions = [], []
        for number in range(ROUNDS):
            battle = await ready(bot, number)
            rounds.append(await processor_time(play(bot, battle)))
            saved = await store.read(lambda db: battles.by_id(db, battle))  # noqa: B023
            assert saved and saved.posted.report
            transactions.append(await processor_time(bare(battle, battles.columns(saved))) / BARE_FOR_EACH)
        await engine.dispose()
    return {"round_vs_bare": median(rounds) / median(transactions), "round_ms": median(rounds) * 1000}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(measure(Path(sys.argv[1])))))
