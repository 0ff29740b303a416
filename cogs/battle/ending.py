"""Ending, closing or setting aside a battle, after a question."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions import (
    ending,
)
from cogs.support.components import component
from cogs.support.context import Context, answering


class Ending(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="GM: end the battle as a draw, after confirming")
    @answering
    async def end(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(await ending.ask(ctx.service, ctx.who, ctx.place))

    @component("end")
    async def confirm_end(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, ending.end, question)
        await ctx.update(ctx.t("The battle has ended."))

    @component("close")
    async def close(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, battle, ending.close)
        await ctx.send(ctx.t("That battle is over and closed."))

    @component("set_aside")
    async def set_aside(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ending.set_aside(ctx.service, ctx.who, battle)
        await ctx.update(ctx.t("The channel is free for a new battle."))

    @component("cancel")
    async def cancel(self, ctx: Context) -> None:
        await ctx.update(ctx.t("Nothing was changed."))
