"""Following battles: where they stand, earlier rounds, and exports."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions import (
    reading,
)
from bot.battle.actions.service import At
from bot.battle.render import overview
from bot.battle.render.export import export_post
from cogs.support.components import component
from cogs.support.context import Context, answering


async def _export(ctx: Context, at: At) -> None:
    await ctx.defer()
    await ctx.send(export_post(ctx.t, await reading.history(ctx.service, at)))


class Reading(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="See where this channel's battle stands")
    @answering
    async def status(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.status(ctx.t, await reading.look(ctx.service, ctx.who, ctx.place)))

    @app_commands.command(description="List your battles, and what each is waiting for")
    @answering
    async def mine(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.my_battles(ctx.t, await reading.mine(ctx.service, ctx.who)))

    @app_commands.command(description="Read an earlier round")
    @app_commands.describe(round="Which round, if not the latest")
    @answering
    async def log(self, ctx: Context, round: Range[int, 1] | None = None) -> None:
        await ctx.defer()
        await ctx.send(overview.earlier_round(ctx.t, await reading.history(ctx.service, ctx.place), round))

    @app_commands.command(
        description="Get a transcript of the battle, and a record whose dice can be checked"
    )
    @answering
    async def export(self, ctx: Context) -> None:
        await _export(ctx, ctx.place)

    @component("log")
    async def turn_log(self, ctx: Context, battle: int, number: int) -> None:
        await ctx.hold()
        await ctx.update(overview.earlier_round(ctx.t, await reading.history(ctx.service, battle), number))

    @component("export")
    async def export_button(self, ctx: Context, battle: int) -> None:
        await _export(ctx, battle)
