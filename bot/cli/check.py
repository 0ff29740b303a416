"""Check the configuration and the database, and with --connect Discord too."""

import argparse
import asyncio
from contextlib import suppress
from pathlib import Path

from bot.cli import add_config_option, complain
from bot.config import load_config
from bot.i18n.phrase import Refused


def arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--connect", action="store_true", help="also log in, and check the application")
    parser.add_argument(
        "--channel", type=int, metavar="ID", help="with --connect: post, edit and delete test messages there"
    )


def run(args: argparse.Namespace) -> int:
    if args.channel is not None and not args.connect:
        raise Refused("--channel needs --connect.")
    config = load_config(args.config)
    faults, state = _database(config.database)
    for fault in faults:
        complain(fault)
    token = config.checked_token()
    if not faults:
        print(f"The configuration is in order. The database {config.database} is {state}.")
    failed = args.connect and asyncio.run(_connect(token, args.channel))
    return int(bool(faults or failed))


def _database(path: Path) -> tuple[list[Refused], str]:
    """The database's faults, with one for each row that cannot be parsed, and whether it is up to date."""
    from bot.battle.store.inspection import unreadable_rows
    from bot.store import schema

    faults, found, rows = [], None, []
    try:
        found = schema.inspect(path)
    except Refused as refused:
        faults.append(refused)
    with suppress(Refused):  # Then the whole file is at fault, which has been said.
        rows = unreadable_rows(path) if schema.revision(path) else []
    faults += [Refused("This cannot be read: {row}", row=row) for row in rows]
    if rows:
        faults.append(Refused("The rest plays on. To get those back, use spikar restore with a backup."))
    states = {schema.REVISIONS[-1]: "up to date", None: "yet to be made"}
    return faults, states.get(found, "to be migrated")


async def _connect(token: str, channel: int | None) -> bool:
    from bot.connection.trial import findings

    failed = False
    async for finding in findings(token, channel):
        print(finding, flush=True)
        failed |= finding.verdict == "FAIL"
    return failed
