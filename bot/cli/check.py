"""Check the configuration and the database, without connecting."""

import argparse

from bot.cli import add_config_option, complain
from bot.config import load_config
from bot.i18n.phrase import Refused

arguments = add_config_option


def run(args: argparse.Namespace) -> int:
    from bot.store import schema

    config, status = load_config(args.config), 0
    try:
        found = schema.inspect(config.database)
    except Refused as refused:
        complain(refused)
        status = 1
    try:
        config.checked_token()
    except Refused as refused:
        complain(refused)
        status = 1
    if status == 0:
        state = (
            "up to date" if found == schema.REVISIONS[-1] else "to be migrated" if found else "yet to be made"
        )
        print(f"The configuration is in order. The database {config.database} is {state}.")
    return status
