"""Taking back a step, and closing a battle so that none can be."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions.end import end
from bot.battle.actions.gm import undo
from cogs.battle.gm.run import do
from cogs.support.components import component
from cogs.support.context import Context, answering


class Undoing(commands.Cog):
    """A part of the `/gm` group."""

    @app_commands.command(name="undo", description="Take back the last round, claim or removal")
    @app_commands.describe(
        whole_round="Go back to before the last round, even if claims have been made since"
    )
    @answering
    async def take_back(self, ctx: Context, whole_round: bool = False) -> None:
        await ctx.defer()
        await ctx.send(await undo.undo(ctx.service, ctx.who, ctx.place, whole_round=whole_round))

    @component("put_back")
    async def put_back(self, ctx: Context, battle: int, removal: int) -> None:
        await ctx.hold()
        await ctx.update(await undo.undo_removal(ctx.service, ctx.who, battle, removal))

    @app_commands.command(description="Close a finished battle, and show its dice secret")
    @answering
    async def close(self, ctx: Context) -> None:
        await do(ctx, end.close)
