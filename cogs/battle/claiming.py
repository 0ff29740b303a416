"""`/claim`, and the board's controls for claiming."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions import claims, reading
from bot.battle.render import claiming
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering


class Claiming(commands.Cog):
    @app_commands.command(description="Claim an opponent on your side's turn")
    @app_commands.describe(target="The enemy to take on", fighter="Who claims, if you could mean several")
    @app_commands.autocomplete(target=completions.claimable, fighter=completions.claimants)
    @app_commands.guild_only()
    @answering
    async def claim(self, ctx: Context, target: str, fighter: str | None = None) -> None:
        await ctx.defer()
        who, whom = await ctx.service.act(ctx.who, ctx.place, claims.claim, fighter, target)
        await ctx.send(ctx.t("{fighter} claims {other}.", fighter=who, other=whom))

    @component("claim")
    async def chosen(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        numbers = [int(number) for number in ctx.values[0].split(":")]
        who, whom = await ctx.service.act(ctx.who, battle, claims.claim, numbers[0], numbers[1], question)
        # The board is replaced through the outbox. A private picker would otherwise be left open.
        if ctx.interaction.message and ctx.interaction.message.flags.ephemeral:
            await ctx.update(ctx.t("{fighter} claims {other}.", fighter=who, other=whom))

    @component("pass")
    async def pass_turn(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, claims.pass_turn, question)

    @component("claims")
    async def picker(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.defer()
        view = await reading.look(ctx.service, ctx.who, battle)
        await ctx.send(claiming.claim_picker(ctx.t, view, question, None))

    @component("claimant")
    async def claimant(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        view = await reading.look(ctx.service, ctx.who, battle)
        await ctx.update(claiming.claim_picker(ctx.t, view, question, int(ctx.values[0])))

    @component("preferences")
    async def preferences(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(claiming.preferences(ctx.t, await reading.look(ctx.service, ctx.who, battle), None))

    @component("preferrer")
    async def preferrer(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        view = await reading.look(ctx.service, ctx.who, battle)
        await ctx.update(claiming.preferences(ctx.t, view, int(ctx.values[0])))

    @component("prefer")
    async def prefer(self, ctx: Context, battle: int, fighter: int) -> None:
        await ctx.hold()
        enemies = [int(value) for value in ctx.values if value != "0"]
        view = await reading.after(ctx.service, ctx.who, battle, claims.prefer, fighter, enemies)
        await ctx.update(claiming.preferences(ctx.t, view, fighter))
