"""The buttons and the form that save a roll as a move."""

from discord.ext import commands

from bot.checks.actions import moves
from cogs.checks.replies import correcting, tap, tapped_line
from cogs.support.components import component
from cogs.support.context import Context


class Moves(commands.Cog):
    @component("check_save")
    async def ask_for_name(self, ctx: Context, check: int, part: int) -> None:
        await ctx.form(moves.form(ctx.service, tap(ctx, check), part))

    @component("move_saved")
    async def save(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        name, dice = ctx.fields["name"], ctx.fields["dice"]
        async with correcting(ctx):
            await ctx.send(await moves.save(ctx.service, ctx.who, ctx.place, name, dice, character))

    @component("move_typed")
    async def move_typed(self, ctx: Context, character: int, line: int) -> None:
        async with tapped_line(ctx, line) as (name, dice):
            await ctx.send(await moves.save(ctx.service, ctx.who, ctx.place, name, dice, character))
