"""`/battle rules`, and the menus for a battle's house rules."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions import lobby, reading
from bot.battle.render.house_rules import rules_post
from bot.servers.render import house_rules
from cogs.support.components import component
from cogs.support.context import Context, answering


class HouseRules(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(name="rules", description="See the house rules, or as GM change them in the lobby")
    @app_commands.describe(
        round="The spikes round, or the simpler reach round",
        strikes="Who may strike: the winner of a roll, or everyone in reach",
        long_step="Whether winning by 2 or more gives a step of 2",
        margin_damage="Whether a wide margin adds damage dice",
        defence="What left-over defence dice do",
        partial="What a manoeuvre with too few dice does",
        spike_on="The lowest face that is a spike",
        opening_distance="For an ambush: the distance at which pairs start",
        surprised="The side that is staggered in the first round",
    )
    @answering
    async def house_rules(
        self,
        ctx: Context,
        round: Literal["spikes", "reach"] | None = None,
        strikes: Literal["winner", "everyone"] | None = None,
        long_step: bool | None = None,
        margin_damage: bool | None = None,
        defence: Literal["damage", "manoeuvres", "hit"] | None = None,
        partial: Literal["fail", "half"] | None = None,
        spike_on: Range[int, 4, 5] | None = None,
        opening_distance: Range[int, 0, 8] | None = None,
        surprised: Literal["none", "party", "foes"] | None = None,
    ) -> None:
        await ctx.defer()
        if given := {name: None if value == "none" else value for name, value in ctx.interaction.namespace}:
            await ctx.service.act(ctx.who, ctx.place, lobby.set_rules, given)
        await ctx.send(rules_post(ctx.t, await reading.look(ctx.service, ctx.who, ctx.place)))

    @component("rules")
    async def show_rules(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(rules_post(ctx.t, await reading.look(ctx.service, ctx.who, battle)))

    @component("rule")
    async def set_rule(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, lobby.set_rules, house_rules.chosen_rules(ctx.values))
        await ctx.update(rules_post(ctx.t, await reading.look(ctx.service, ctx.who, battle)))
