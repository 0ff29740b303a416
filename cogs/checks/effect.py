"""/effect: what dice can be set aside for in a server."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.checks.actions import effects
from cogs.support.autocomplete import Completion, completes
from cogs.support.context import Context, answering


@completes
async def _own(ctx: Context) -> list[Completion]:
    return [(name, name) for name in await effects.own_names(ctx.store, ctx.place)]


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Effects(
    commands.GroupCog, name="effect", description="What dice can be set aside for, outside a fight"
):
    @app_commands.command(name="list", description="Every effect that can be bought here, and its cost")
    @answering
    async def show(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(await effects.listing(ctx.store, ctx.who, ctx.place))

    @app_commands.command(
        description="Add an effect to this server's list, such as a spell, or change its cost"
    )
    @app_commands.describe(name="What the effect is called", cost="How many dice must be set aside for it")
    @answering
    async def save(self, ctx: Context, name: str, cost: Range[int, 1, effects.HIGHEST_COST] = 1) -> None:
        await ctx.defer()
        await ctx.send(await effects.save(ctx.store, ctx.who, ctx.place, name, cost))

    @app_commands.command(description="Delete one of this server's own effects")
    @app_commands.describe(name="What the effect is called")
    @app_commands.autocomplete(name=_own)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        await ctx.send(await effects.delete(ctx.store, ctx.who, ctx.place, name))
