"""How somebody takes part: preferred opponents, the autopilot, yielding and carrying on."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.battle import queries
from bot.battle.actions.play import cards, claims, orders
from bot.battle.render.board.claims import after_answer, preferred
from bot.battle.render.card.fighter_list import autopilots
from bot.i18n.phrase import Refused
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering
from engine.illegal import Illegal


class Playing(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="Name the opponents to claim for you as soon as that is legal")
    @app_commands.describe(
        opponents="First choice first, with commas between them, or none", fighter="Which of your fighters"
    )
    @app_commands.autocomplete(opponents=completions.everybody, fighter=completions.own_here)
    @answering
    async def prefer(self, ctx: Context, opponents: str, fighter: str | None = None) -> None:
        await ctx.defer()
        at, which = await queries.locate(ctx.service, ctx.who, ctx.place, fighter)
        wanted = await ctx.service.act(ctx.who, at, claims.prefer_typed, which, opponents)
        view = await queries.look(ctx.service, ctx.who, at)
        await ctx.send(after_answer(ctx.t, view, preferred(ctx.t, *wanted)))

    @app_commands.command(description="Leave your fighters to the autopilot, or take them over")
    @app_commands.describe(
        on="Whether the autopilot plays", fighter="Only this fighter, rather than all of yours"
    )
    @app_commands.autocomplete(fighter=completions.own_here)
    @answering
    async def autopilot(self, ctx: Context, on: bool | None = None, fighter: str | None = None) -> None:
        await ctx.defer()
        at, which = await queries.locate(ctx.service, ctx.who, ctx.place, fighter)
        if on is None:
            return await ctx.send(autopilots(ctx.t, await queries.look(ctx.service, ctx.who, at)))
        t, switched = ctx.t, await ctx.service.act(ctx.who, at, orders.set_autopilot, which, on)
        names = t.names(switched)
        return await ctx.send(
            t("The autopilot plays {names}.", names=names) if on else t("You play {names}.", names=names)
        )

    @app_commands.command(name="yield", description="Give up the fight with one of your fighters")
    @app_commands.describe(fighter="Which of your fighters")
    @app_commands.autocomplete(fighter=completions.own_anywhere)
    @answering
    async def give_up(self, ctx: Context, fighter: str | None = None) -> None:
        await ctx.defer()
        gone = await claims.give_up_anywhere(ctx.service, ctx.who, ctx.place, fighter)
        await ctx.send(ctx.t("{fighter} has left the fight.", fighter=gone))

    @component("autopilots")
    async def show_autopilots(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(autopilots(ctx.t, await queries.look(ctx.service, ctx.who, battle)))

    @component("choose_autopilots")
    async def choose_autopilots(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        among, chosen = ([int(value) for value in listed] for listed in (ctx.offered, ctx.values))
        view = await queries.after(ctx.service, ctx.who, battle, orders.choose_autopilot, among, chosen)
        await ctx.update(autopilots(ctx.t, view))

    @component("back")
    async def come_back(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        with suppress(Illegal, Refused):  # It is over, which the card says.
            await ctx.service.act(ctx.who, battle, orders.come_back)
        await ctx.update(await cards.show(ctx.service, ctx.who, battle))

    @component("carry_on")
    async def carry_on(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, battle, orders.carry_on)
        await ctx.send(ctx.t("The battle goes on."))
