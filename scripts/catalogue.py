"""Bring the catalogues in line with the source: `.venv/bin/python scripts/catalogue.py`."""

import ast
import asyncio
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.client import create_bot
from bot.config import Config
from cogs.support.translator import NAME_CONTEXT

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "bot" / "i18n" / "locales"
_WORDERS = {"t", "label", ".t", ".plain", "Phrase", "Refused", "Unavailable"}
_HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def _of_source(path: Path) -> Iterator[str | tuple[str, ...]]:
    """From the syntax tree, because Babel's extractor passes over some calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or f".{getattr(node.func, 'attr', '')}"
            texts = tuple(str(arg.value) for arg in node.args[:2] if isinstance(arg, ast.Constant))
            if name in _WORDERS and texts:
                yield texts[0]
            elif name == ".n" and len(texts) == 2:
                yield texts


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
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for message in _of_source(path):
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
            file.write(_HEADER.format(language=path.stem, plurals=catalogue.plural_forms).encode())
            write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)
        missing = [m for m in catalogue if not (all(m.string) if m.pluralizable else m.string)]
        print(f"{path.name}: {len(missing)} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    main()
