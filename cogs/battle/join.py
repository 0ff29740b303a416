"""Getting fighters into a battle: by command, by the Join button and by its form."""

from collections.abc import Awaitable

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.actions.setup import join
from bot.battle.render.setup.fighter_form import from_references
from bot.battle.service import At
from bot.characters.state.description import FighterDescription
from bot.ui.post import Post, ref
from cogs.battle.fighter_options import Count, fighter_options, gm_options
from cogs.support.components import component
from cogs.support.context import Context, answering


async def _join(ctx: Context, at: At, given: FighterDescription) -> None:
    if await ctx.form(join.form_to_join(ctx.service, ctx.who, ctx.place, at, given)):
        return
    await ctx.defer()
    await ctx.send(await join.join(ctx.service, ctx.who, ctx.place, at, given))


async def _answer_form(ctx: Context, answer: Awaitable[Post]) -> None:
    """Replace the private reply that the form came from, so that adding foes does not bury the lobby."""
    source = ctx.interaction.message
    in_place = bool(source and source.flags.ephemeral)
    await (ctx.hold() if in_place else ctx.defer())
    await (ctx.update if in_place else ctx.send)(await answer)


class Joining(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="Join with a fighter, or with your active character")
    @fighter_options
    @answering
    async def join(self, ctx: Context, given: FighterDescription) -> None:
        await _join(ctx, ctx.place, given)

    @app_commands.command(description="GM: add your own fighters, foes unless you say otherwise")
    @gm_options
    @answering
    async def add(
        self,
        ctx: Context,
        given: FighterDescription,
        count: Count = 1,
        foe: str | None = None,
        roster: discord.Attachment | None = None,
    ) -> None:
        wanted = join.GmFighters(given, count, foe, roster)
        if await ctx.form(join.form_to_add(ctx.service, ctx.who, ctx.place, wanted)):
            return
        await ctx.defer()
        await ctx.send(await join.add(ctx.service, ctx.who, ctx.place, ctx.place, wanted))

    @component("join")
    async def join_button(self, ctx: Context, battle: int) -> None:
        await _join(ctx, battle, FighterDescription())

    @component("join_another")
    async def join_another(self, ctx: Context, battle: int) -> None:
        await ctx.form(join.own_form(ctx.service, ctx.who, ctx.place, battle, FighterDescription()))

    @component("joined")
    async def joined(self, ctx: Context, battle: int, side: str, wounds: str) -> None:
        await ctx.defer()
        rest = from_references(side, wounds)
        await ctx.send(await join.join_from_form(ctx.service, ctx.who, ctx.place, battle, ctx.fields, rest))

    @component("added")
    async def added(self, ctx: Context, battle: int, side: str, wounds: str, count: int) -> None:
        rest = join.GmFighters(from_references(side, wounds), count)
        await _answer_form(ctx, join.add_from_form(ctx.service, ctx.who, ctx.place, battle, ctx.fields, rest))

    @component("add_foes")
    async def add_foes(self, ctx: Context, battle: int) -> None:
        wanted = join.GmFighters(FighterDescription())
        await ctx.form(join.form_to_pick(ctx.service, ctx.who, ctx.place, battle, wanted))

    @component("picked_foes")
    async def picked_foes(self, ctx: Context, battle: int, side: str, wounds: str) -> None:
        rest = from_references(side, wounds)
        await _answer_form(ctx, join.add_picked(ctx.service, ctx.who, ctx.place, battle, ctx.fields, rest))

    @component("own_foe")
    async def own_foe(self, ctx: Context, battle: int, side: str, wounds: str, count: int) -> None:
        await ctx.form(
            join.form_to_describe(ctx.service, ctx.who, ctx.place, ref("added", battle, side, wounds, count))
        )
