"""The languages that the bot speaks. English is the source text; each other is one file in `locales`."""

import re
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO, StringIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = str
"""The name of a catalogue's file, such as `sv` or `pt_BR`. A stored one may no longer have a file."""

ENGLISH = "en"
OWN_NAME_CONTEXT = "name of this language"
SYNONYMS_PREFIX = "typed "
"""Begins the context of each list of words that people may type."""

_LOCALES = files("bot.i18n") / "locales"
_TRANSLATED = sorted(file.name[:-3] for file in _LOCALES.iterdir() if re.fullmatch(r"\w+\.po", file.name))
_NEEDED_AT_START = re.compile(rf'^msgctxt "({OWN_NAME_CONTEXT}|{SYNONYMS_PREFIX})', re.MULTILINE)


def _source(language: Language) -> str:
    return (_LOCALES / f"{language}.po").read_text(encoding="utf-8-sig")


@lru_cache(maxsize=64)  # Parsing takes 10 ms, and every list of synonyms asks.
def vocabulary(language: Language) -> dict[str, str]:
    """A language's own name and lists of synonyms, by context.

    Every language's are needed at start-up, so only these entries are parsed.
    """
    if language not in _TRANSLATED:
        return {}
    entries = filter(_NEEDED_AT_START.search, re.split(r"\n\s*\n", _source(language)))
    messages = read_po(StringIO("\n\n".join(entries)))
    return {each.context: str(each.string) for each in messages if each.context and not each.fuzzy}


LANGUAGES: dict[Language, str] = {ENGLISH: "English"} | {
    language: vocabulary(language).get(OWN_NAME_CONTEXT) or language for language in _TRANSLATED
}
"""Each language's name for itself."""


def spoken(language: Language) -> Language:
    """The language itself, or English if its file has gone."""
    return language if language in LANGUAGES else ENGLISH


def language_of(locale: object) -> Language:
    """The language for a Discord locale: `pt-BR` gets `pt_BR`, or else `pt`, or else English."""
    regional = str(locale).replace("-", "_")
    return regional if regional in LANGUAGES else spoken(regional.partition("_")[0])


@lru_cache(maxsize=64)  # Compiling takes 100 ms.
def catalogue(language: Language) -> NullTranslations:
    """Load a language's translations. They are compiled in memory, so no stale copy can exist."""
    if language not in _TRANSLATED:
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(StringIO(_source(language))))
    compiled.seek(0)
    return GNUTranslations(compiled)


def spellings(message: str) -> set[str]:
    """Translate a message into every language, to match what people type against."""
    return {catalogue(language).gettext(message) for language in LANGUAGES}
