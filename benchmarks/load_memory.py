"""The bot's peak memory on a database of open battles, having read every one and played in some."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from load_battles import FIGHTERS, Void, give_order, peak_megabytes

from bot.battle.store import battles
from bot.client import create_bot
from bot.config import Config

ROUNDS_PLAYED = 12


async def main(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        ids, guilds = zip(*database.execute("SELECT id, guild FROM battles WHERE open"), strict=True)
    async with create_bot(Config(database=path)) as bot:
        bot.service.store.open()
        await bot.load_extension("cogs.extension")
        bot.sender = Void()
        read = [len(await bot.service.store.read(partial(battles.active_in, guild=g))) for g in set(guilds)]
        assert sum(read) == len(ids)
        for battle in ids[-ROUNDS_PLAYED:]:
            for player in range(1, len(FIGHTERS) + 1):
                await give_order(bot.service, battle, player)
            await bot.outbox_worker.finish()
    print(json.dumps({"rss_mb": peak_megabytes()}))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
