"""`/help`."""

from discord import app_commands
from discord.ext import commands

from bot.help.pages import help_page
from cogs.support.components import component
from cogs.support.context import Context, answering


class Help(commands.Cog):
    @app_commands.command(description="Learn the game in a few short pages")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @answering
    async def help(self, ctx: Context) -> None:
        await ctx.send(help_page(ctx.t))

    @component("help")
    async def from_card(self, ctx: Context) -> None:
        await ctx.send(help_page(ctx.t, "orders"))

    @component("help_page")
    async def turn_page(self, ctx: Context, page: str) -> None:
        await ctx.hold()
        await ctx.update(help_page(ctx.t, page))
