"""Run the bot on Discord."""

import argparse
import asyncio
import logging
import re

from bot.cli import add_config_option, demo
from bot.config import load_config

_HOW_TO_GET_A_TOKEN = """\
There is no Discord token yet. To get one:
  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Copy config.example.toml to config.toml and put the token there, or set DISCORD_TOKEN.
Until then, here is the demo, on a simulated Discord.
"""
_WEB_PAGE = re.compile(r"<(!doctype )?html\b.*?(</html>|\Z)", re.IGNORECASE | re.DOTALL)


class _WithoutWebPages(logging.Formatter):
    """Leaves out the web page that discord.py quotes when Cloudflare answers in Discord's place."""

    def format(self, record: logging.LogRecord) -> str:
        return _WEB_PAGE.sub("(a web page)", super().format(record))


def arguments(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument(
        "--or-demo", action="store_true", help="with no token, say how to get one and run the demo"
    )


def run(args: argparse.Namespace) -> int:
    config = load_config(args.config)
    if args.or_demo and not config.token.get_secret_value():
        print(_HOW_TO_GET_A_TOKEN, flush=True)
        return demo.run(argparse.Namespace(port=0))
    token = config.checked_token()

    from bot.client import create_bot
    from bot.hosting import serve

    log = logging.StreamHandler()
    log.setFormatter(_WithoutWebPages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[log], level=logging.WARNING)
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(config.log_level.upper())
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
    asyncio.run(serve(create_bot(config), token))
    return 0
