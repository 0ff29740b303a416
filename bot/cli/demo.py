"""Play a battle in the browser, with the real bot on a simulated Discord."""

import argparse
import asyncio
from importlib.util import find_spec

from bot.i18n.phrase import Refused


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (by default a free one)")


def run(args: argparse.Namespace) -> int:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise Refused(
            'The demo is an optional extra. In a clone, install it with: pipx install --force ".[demo]"'
        )

    from bot.demo.play import play

    asyncio.run(play(args.port))
    return 0
