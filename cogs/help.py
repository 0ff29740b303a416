"""`/help`."""

from discord import app_commands
from discord.ext import commands

from bot.render.help import help_page
from cogs.call import Call, answering
from cogs.components import component


class Help(commands.Cog):
    @app_commands.command(description="Learn the game in a few short pages")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @answering
    async def help(self, call: Call) -> None:
        await call.send(help_page(call.t))

    @component("help")
    async def from_card(self, call: Call) -> None:
        await call.send(help_page(call.t, "orders"))

    @component("help_page")
    async def turn_page(self, call: Call, page: str) -> None:
        await call.hold()
        await call.update(help_page(call.t, page))
