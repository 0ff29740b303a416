"""`/claim`, and the controls for claiming."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.battle import queries
from bot.battle.actions.play import claims
from bot.battle.render.board.claims import after_answer, claim_card, preferences
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering


async def _answer(ctx: Context, battle: int, said: str) -> None:
    """Replace a private menu, which would otherwise be left open. A board is replaced through the outbox."""
    if _is_private(ctx):
        await ctx.update(after_answer(ctx.t, await queries.look(ctx.service, ctx.who, battle), said))


def _is_private(ctx: Context) -> bool:
    message = ctx.interaction.message
    return ctx.place.guild is None or bool(message and message.flags.ephemeral)


@asynccontextmanager
async def _up_to_date(ctx: Context, battle: int) -> AsyncIterator[None]:
    """When somebody else got there first, show what can be done now."""
    try:
        yield
    except claims.TurnOver as over:
        now = claim_card(ctx.t, await queries.look(ctx.service, ctx.who, battle), on_request=True)
        post = replace(now, lead=f"{ctx.t(over.phrase)}\n{now.lead}")
        await (ctx.update(post) if _is_private(ctx) else ctx.send(post))


class Claiming(commands.Cog):
    @app_commands.command(description="Claim an opponent on your side's turn")
    @app_commands.describe(target="The enemy to take on", fighter="Who claims, if you could mean several")
    @app_commands.autocomplete(target=completions.claimable, fighter=completions.claimants)
    @app_commands.guild_only()
    @answering
    async def claim(self, ctx: Context, target: str, fighter: str | None = None) -> None:
        await ctx.defer()
        said = ctx.t(await ctx.service.act(ctx.who, ctx.place, claims.claim_typed, fighter, target))
        await ctx.send(after_answer(ctx.t, await queries.look(ctx.service, ctx.who, ctx.place), said))

    @component("claim")
    async def chosen(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        who, whom = map(int, ctx.values[0].split(":"))
        async with _up_to_date(ctx, battle):
            said = await ctx.service.act(ctx.who, battle, claims.choose, who, whom, question)
            await _answer(ctx, battle, ctx.t(said))

    @component("anybody")
    async def anybody(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        async with _up_to_date(ctx, battle):
            said = await ctx.service.act(ctx.who, battle, claims.leave_to_the_bot, question)
            await _answer(ctx, battle, ctx.t(said))

    @component("pass")
    async def pass_turn(self, ctx: Context, battle: int, question: int, steps: int = -1) -> None:
        await ctx.hold()
        async with _up_to_date(ctx, battle):
            await ctx.service.act(ctx.who, battle, claims.pass_turn, question, None if steps < 0 else steps)
            await _answer(ctx, battle, ctx.t("You pass, so the other side claims next."))

    @component("claims")
    async def picker(self, ctx: Context, battle: int, question: int) -> None:
        """Shows the turn that is open, whichever `question` the button was made for."""
        await ctx.defer()
        await ctx.send(claim_card(ctx.t, await queries.look(ctx.service, ctx.who, battle), on_request=True))

    @component("claimant")
    async def claimant(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        view = await queries.look(ctx.service, ctx.who, battle)
        await ctx.update(claim_card(ctx.t, view, int(ctx.values[0]), on_request=True))

    @component("preferences")
    async def preferences(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(preferences(ctx.t, await queries.look(ctx.service, ctx.who, battle), None))

    @component("preferrer")
    async def preferrer(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        view = await queries.look(ctx.service, ctx.who, battle)
        await ctx.update(preferences(ctx.t, view, int(ctx.values[0])))

    @component("prefer")
    async def prefer(self, ctx: Context, battle: int, fighter: int) -> None:
        await ctx.hold()
        enemies = [int(value) for value in ctx.values if value != "0"]
        view = await queries.after(
            ctx.service, ctx.who, battle, claims.prefer, fighter, enemies, anybody=not enemies
        )
        post = preferences(ctx.t, view, fighter)
        await ctx.update(after_answer(ctx.t, view, post.lead) if view.snapshot.phase == "claiming" else post)
