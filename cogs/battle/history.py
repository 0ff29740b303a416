"""Following battles: where they stand, earlier rounds, and exports."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle import history, queries
from bot.battle.render.board import overview
from bot.battle.render.report.transcript import export_post
from bot.battle.service import At
from cogs.support.components import component
from cogs.support.context import Context, answering


async def _export(ctx: Context, at: At) -> None:
    await ctx.defer()
    await ctx.send(export_post(ctx.t, await queries.history(ctx.service, at)))


class History(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="See where this channel's battle stands")
    @answering
    async def status(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.status(ctx.t, await queries.look(ctx.service, ctx.who, ctx.place)))

    @app_commands.command(description="List your battles, and what each is waiting for")
    @answering
    async def mine(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.my_battles(ctx.t, await queries.mine(ctx.service, ctx.who)))

    @app_commands.command(description="Read an earlier round")
    @app_commands.describe(round="Which round, if not the latest")
    @answering
    async def log(self, ctx: Context, round: Range[int, 1] | None = None) -> None:
        await ctx.defer()
        await ctx.send(await history.earlier_round(ctx.service, ctx.t, ctx.place, round))

    @app_commands.command(
        description="Get a transcript of the battle, and a record whose dice can be checked"
    )
    @answering
    async def export(self, ctx: Context) -> None:
        await _export(ctx, ctx.place)

    @component("log")
    async def turn_log(self, ctx: Context, battle: int, number: int) -> None:
        await ctx.hold()
        await ctx.update(await history.earlier_round(ctx.service, ctx.t, battle, number))

    @component("round_dice")
    async def show_dice(self, ctx: Context, battle: int, position: int, number: int) -> None:
        await ctx.defer()
        await ctx.send(await history.dice_at(ctx.service, ctx.t, battle, position, number))

    @component("dice_of_round")
    async def turn_dice(self, ctx: Context, battle: int, number: int) -> None:
        await ctx.hold()
        await ctx.update(await history.dice_of_round(ctx.service, ctx.t, battle, number))

    @component("luck")
    async def show_luck(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await history.luck(ctx.service, ctx.t, battle))

    @component("export")
    async def export_button(self, ctx: Context, battle: int) -> None:
        await _export(ctx, battle)
