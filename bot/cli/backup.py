"""Make a consistent copy of the database, even while the bot runs."""

import argparse
from pathlib import Path

from bot.cli import add_config_option
from bot.config import load_config


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the copy, which must not exist yet")
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    from bot.store import schema

    database = load_config(args.config).database
    schema.backup(database, args.file)
    print(f"Copied {database} to {args.file}.")
    return 0
