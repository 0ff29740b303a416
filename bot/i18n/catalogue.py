"""The languages that the bot speaks. English is the source text; the others are gettext catalogues."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import Literal

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Language = Literal["en", "sv"]
LANGUAGES: dict[Language, str] = {"en": "English", "sv": "Svenska"}


def language_of(locale: object) -> Language:
    """The language for a Discord locale such as `sv-SE`."""
    return next((language for language in LANGUAGES if str(locale).startswith(language)), "en")


@cache
def catalogue(language: Language) -> NullTranslations:
    """Compiled in memory, so that no compiled copy can fall behind its source."""
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (files("bot.i18n") / "locales" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def spellings(message: str) -> set[str]:
    """A message in every language, for reading what people type."""
    return {catalogue(language).gettext(message) for language in LANGUAGES}
