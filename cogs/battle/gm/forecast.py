"""`/gm forecast`."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions.gm import forecast
from cogs.support.context import Context, answering


class Forecast(commands.Cog):
    """A part of the `/gm` group."""

    @app_commands.command(description="See how the fight is likely to go, with the autopilot on both sides")
    @answering
    async def forecast(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(await forecast.forecast(ctx.service, ctx.who, ctx.place))
