"""Bring the catalogues in line with the source: `.venv/bin/python scripts/catalogue.py`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.client import create_bot
from bot.config import Config
from cogs.translator import NAME_CONTEXT

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "bot" / "locales"
_KEYWORDS = {"t": None, "label": None, "plain": None, "n": (1, 2), "Phrase": None, "Refused": None}


def _of_commands(tree: app_commands.CommandTree) -> Iterator[tuple[str, str | None]]:
    for command in tree.walk_commands():
        parameters = command.parameters if isinstance(command, app_commands.Command) else []
        yield command.name, NAME_CONTEXT
        yield command.description, None
        for parameter in parameters:
            yield parameter.display_name, NAME_CONTEXT
            yield parameter.description, None
            yield from ((choice.name, None) for choice in parameter.choices)


async def template() -> Catalog:
    """Every message that the source and the commands use."""
    found = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        for _, message, _, _ in extract_from_file("python", path, _KEYWORDS):
            found.add(message)
    async with create_bot(Config()) as bot:
        await bot.load_extension("cogs.extension")
        for message, context in _of_commands(bot.tree):
            found.add(message, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def main() -> None:
    used = asyncio.run(template())
    for path in LOCALES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(used, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            message.flags.clear()
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True)
        missing = [m for m in catalogue if not (all(m.string) if m.pluralizable else m.string)]
        print(f"{path.name}: {len(missing)} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    main()
