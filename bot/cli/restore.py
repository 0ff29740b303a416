"""Put a backup in the database's place, with new dice and boards for its battles."""

import argparse
import asyncio
from pathlib import Path

from bot.cli import add_config_option
from bot.config import load_config


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, which is left as it is")
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    from bot.store import restoring

    config = load_config(args.config)
    with restoring.staged(args.file, config.database) as copy:
        battles = asyncio.run(_take_up(copy, config.battles_per_server))
        kept = restoring.swap_in(copy, config.database)
    print(f"Restored {config.database} from {args.file}.")
    if kept:
        print(f"What was there is kept as {kept}.")
    print(f"Open battles: {battles}. Each gets new dice, a notice, a board and cards when the bot starts.")
    return 0


async def _take_up(database: Path, battles_per_server: int) -> int:
    from bot.battle.actions.end.restore import resume_all
    from bot.battle.service import Service
    from bot.client import now
    from bot.store.database import Store

    store = Store(database)
    store.open()
    try:
        return await resume_all(Service(store, now, battles_per_server))
    finally:
        await store.close()
