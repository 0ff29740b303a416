"""`/help`."""

from discord import app_commands
from discord.ext import commands

from bot.help.pages import help_page
from bot.ui.post import Post
from cogs.support.components import component
from cogs.support.context import Context, answering


def _page(ctx: Context, name: str) -> Post:
    """Where the app is only a person's own install, the bot is not there to hold a duel."""
    asked = ctx.interaction
    present = asked.is_guild_integration() or not asked.is_user_integration() or asked.context.dm_channel
    return help_page(ctx.t, name, may_duel=present)


class Help(commands.Cog):
    @app_commands.command(description="Learn the game in a few short pages")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @answering
    async def help(self, ctx: Context) -> None:
        await ctx.send(_page(ctx, "dice"))

    @component("help")
    async def from_card(self, ctx: Context) -> None:
        await ctx.send(_page(ctx, "card"))

    @component("help_page")
    async def turn_page(self, ctx: Context, page: str) -> None:
        await ctx.hold()
        await ctx.update(_page(ctx, page))
