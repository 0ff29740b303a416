"""Commands' names and descriptions in the languages of the catalogue."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n.catalogue import ENGLISH, catalogue, language_of

NAME_CONTEXT = "command"
"""Names have their own entries: they must be single words, where the same word elsewhere need not be."""

NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


def name_entry(named: object, name: str) -> str:
    """Give the catalogue's entry for a name. A command whose name has two meanings states its own."""
    return str(named.extras.get("entry", name)) if isinstance(named, app_commands.Command) else name


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale)
        if language == ENGLISH:
            return None
        if context.location in NAMES:
            return catalogue(language).pgettext(NAME_CONTEXT, name_entry(context.data, string.message))
        return catalogue(language).gettext(string.message)
