"""The `spikar` command. Each module here is a subcommand, with `arguments(parser)` and `run(args)`."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.metadata import version

from bot.config import ConfigError
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.parsing.terminal import Harmless
from engine.illegal import Illegal

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows console may lack a name's letters.
    with redirect_stdout(Harmless(sys.stdout)), redirect_stderr(Harmless(sys.stderr)):
        return _run(_parser().parse_args(argv))


def _run(args: argparse.Namespace) -> int:
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except (Refused, Illegal, ConfigError) as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def complain(error: Refused | Illegal | ConfigError) -> None:
    """Print an error as one line on standard error."""
    cause = str(error) if isinstance(error, ConfigError) else refusal(words(markup=False), error)
    print(f"spikar: {cause}", file=sys.stderr)


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", metavar="FILE", help="the configuration (by default config.toml, if it exists)"
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="spikar", description="Referees dice and melee on Discord.")
    parser.add_argument("--version", action="version", version=f"spikar {version('spikar')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        command = commands.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        module.arguments(command)
        command.set_defaults(run=module.run)
    return parser
