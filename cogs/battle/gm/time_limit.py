"""The GM's say over time: going on at once, extending, pausing and resuming."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions.gm import tools
from bot.parsing import durations
from cogs.battle import completions
from cogs.battle.gm.run import do
from cogs.support.context import Context, answering


class TimeLimit(commands.Cog):
    """A part of the `/gm` group."""

    @app_commands.command(description="Play the round, or make the claim, without waiting any longer")
    @answering
    async def resolve(self, ctx: Context) -> None:
        await do(ctx, tools.resolve_now)

    @app_commands.command(description="Give more time for this round or claim")
    @app_commands.describe(by="How much longer, such as 30m or 2 h. By default as long again")
    @answering
    async def extend(self, ctx: Context, by: str | None = None) -> None:
        await do(ctx, tools.extend, None if by is None else durations.length(by))

    @app_commands.command(name="pace", description="Change how long each round may take")
    @app_commands.describe(pace="Time for a round: live, day, slow, none, or a length such as 90m")
    @app_commands.autocomplete(pace=completions.paces)
    @answering
    async def set_pace(self, ctx: Context, pace: str) -> None:
        await do(ctx, tools.set_pace, durations.pace(pace))

    @app_commands.command(description="Stop the clock, and play no round until you resume")
    @answering
    async def pause(self, ctx: Context) -> None:
        await do(ctx, tools.pause)

    @app_commands.command(description="Go on after a pause, with a fresh deadline")
    @answering
    async def resume(self, ctx: Context) -> None:
        await do(ctx, tools.resume)
