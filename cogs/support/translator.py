"""Commands' names and descriptions in the languages of the catalogue."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n.catalogue import ENGLISH, catalogue, language_of

NAME_CONTEXT = "command"
"""Names have their own entries: they must be single words, where the same word elsewhere need not be."""

NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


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
            return catalogue(language).pgettext(NAME_CONTEXT, string.message)
        return catalogue(language).gettext(string.message)
