"""The buttons and the form that save a roll as a move."""

from discord.ext import commands

from bot.checks.actions import moves
from cogs.checks.replies import tapped_line
from cogs.support.components import component
from cogs.support.context import Context


class Moves(commands.Cog):
    @component("move_typed")
    async def move_typed(self, ctx: Context, line: int) -> None:
        async with tapped_line(ctx, line) as (name, dice):
            await ctx.send(await moves.save(ctx.service, ctx.who, ctx.place, name, dice))
