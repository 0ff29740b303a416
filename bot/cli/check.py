"""Check the configuration and the database, and with --connect Discord too."""

import argparse
import asyncio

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
    from bot.store import schema

    if args.channel is not None and not args.connect:
        raise Refused("--channel needs --connect.")
    config, status = load_config(args.config), 0
    try:
        found = schema.inspect(config.database)
    except Refused as refused:
        complain(refused)
        status = 1
    try:
        token = config.checked_token()
    except Refused as refused:
        complain(refused)
        return 1
    if status == 0:
        state = (
            "up to date" if found == schema.REVISIONS[-1] else "to be migrated" if found else "yet to be made"
        )
        print(f"The configuration is in order. The database {config.database} is {state}.")
    return max(status, asyncio.run(_connect(token, args.channel))) if args.connect else status


async def _connect(token: str, channel: int | None) -> int:
    from bot.connection.trial import findings

    failed = False
    async for finding in findings(token, channel):
        print(finding, flush=True)
        failed |= finding.verdict == "FAIL"
    return int(failed)
