"""Bring the catalogues in line with the source: `.venv/bin/python scripts/catalogue.py [--new CODE]`."""

import argparse
import ast
import asyncio
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.client import create_bot
from bot.config import Config
from bot.i18n.catalogue import ENGLISH, LANGUAGES, OWN_NAME_CONTEXT, SYNONYMS_PREFIX
from bot.i18n.words import capital
from cogs.support.translator import NAME_CONTEXT, name_entry

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "bot" / "i18n" / "locales"
_WORDERS = {"t", "label", ".t", ".plain", "Phrase", "Refused", "Unavailable"}
_SYNONYMS_NOTE = "Any number of words that people may type for this, with commas between them."
_HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def _of_source(path: Path) -> Iterator[Message]:
    """From the syntax tree, because Babel's extractor passes over some calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or f".{getattr(node.func, 'attr', '')}"
            texts = tuple(str(arg.value) for arg in node.args[:2] if isinstance(arg, ast.Constant))
            if name in _WORDERS and texts:
                yield Message(texts[0])
            elif name == ".n" and len(texts) == 2:
                yield Message(texts)
            elif name == "Synonyms":
                if len(texts) != 2:
                    raise SystemExit(f"{path}:{node.lineno}: Synonyms takes two literal strings.")
                yield Message(texts[1], context=SYNONYMS_PREFIX + texts[0], auto_comments=[_SYNONYMS_NOTE])


def _of_commands(tree: app_commands.CommandTree) -> Iterator[tuple[str, str | None]]:
    for command in tree.walk_commands():
        parameters = command.parameters if isinstance(command, app_commands.Command) else []
        yield name_entry(command, command.name), NAME_CONTEXT
        yield command.description, None
        for parameter in parameters:
            yield parameter.display_name, NAME_CONTEXT
            yield parameter.description, None
            # A language keeps its own name everywhere, so a new one changes no other catalogue.
            yield from (
                (each.name, None) for each in parameter.choices if LANGUAGES.get(each.value) != each.name
            )


async def template() -> Catalog:
    """Every message that the source and the commands use."""
    found = Catalog()
    found.add(LANGUAGES[ENGLISH], context=OWN_NAME_CONTEXT)
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for message in _of_source(path):
            found[message.id] = message
    async with create_bot(Config()) as bot:
        await bot.load_extension("cogs.extension")
        for message, context in _of_commands(bot.tree):
            found.add(message, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        file.write(_HEADER.format(language=path.stem, plurals=catalogue.plural_forms).encode())
        write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)


def start(code: str) -> None:
    """A new language's file, with its plural rule and its own name filled in."""
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise SystemExit(f"{code} is not a language's code. Give one such as de or pt-BR.") from None
    language = "_".join(filter(None, (locale.language, locale.territory)))
    if language in LANGUAGES:
        raise SystemExit(f"There is already a language {language}.")
    catalogue = Catalog(locale=locale)
    catalogue.add(LANGUAGES[ENGLISH], capital(locale.display_name or code), context=OWN_NAME_CONTEXT)
    write(LOCALES / f"{language}.po", catalogue)


def update(catalogue: Catalog, used: Catalog) -> None:
    """Add and drop messages. A list of synonyms is kept when only its English words have changed."""
    lists = {m.context: m.string for m in catalogue if (m.context or "").startswith(SYNONYMS_PREFIX)}
    catalogue.update(used, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.clear()
        message.string = lists.get(message.context, message.string)


def main() -> None:
    parser = argparse.ArgumentParser(description="Bring the catalogues in line with the source.")
    parser.add_argument("--new", metavar="CODE", help="first start a language, such as de or pt-BR")
    if code := parser.parse_args().new:
        start(code)
    used = asyncio.run(template())
    for path in sorted(LOCALES.glob("*.po")):
        catalogue = read(path)
        update(catalogue, used)
        write(path, catalogue)
        missing = [m for m in catalogue if not (all(m.string) if m.pluralizable else m.string)]
        print(f"{path.name}: {len(missing)} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    main()
