"""Fits every cog in this package to the bot."""

import inspect
import pkgutil
from importlib import import_module

from discord import app_commands
from discord.ext import commands

import cogs
from bot.client import Spikar
from cogs.battle.events import listen
from cogs.support.components import Router
from cogs.support.context import Context, Interaction
from cogs.support.labels import put_values_back
from cogs.support.translator import Translator


async def setup(bot: Spikar) -> None:
    """Called by discord.py when the extension is loaded."""
    every: list[type[commands.Cog]] = []
    for found in pkgutil.walk_packages(cogs.__path__, "cogs."):
        for _, cog in inspect.getmembers(import_module(found.name), inspect.isclass):
            if issubclass(cog, commands.Cog) and cog.__module__ == found.name:
                every.append(cog)
    for cog in every:
        if not cog.__subclasses__():  # Otherwise it is one part of a command group.
            await bot.add_cog(cog())
    bot.add_listener(Router(bot.cogs.values()).route, "on_interaction")
    listen(bot)
    vars(bot.tree)["interaction_check"] = put_values_back
    bot.tree.error(_explain)
    await bot.tree.set_translator(Translator())


async def _explain(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """For what goes wrong before a command is reached, such as options from an older version of it."""
    await Context.of(interaction).explain(error)
