"""`/battle rules`, and the menus for a battle's house rules."""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle import queries
from bot.battle.actions.setup import lobby
from bot.battle.render.board.lobby import rules_post
from bot.i18n.house_rules import AMBUSH, RULE_WORDS
from bot.servers.render import house_rules
from cogs.support.components import component
from cogs.support.context import Context, answering
from cogs.support.options import spread
from engine.rules import RULE_VALUES, RuleValue, with_needed

_UNSET = "none"


def _option_type(values: tuple[RuleValue, ...]) -> Any:
    """Yes or no, a number between limits, or a choice of words."""
    if all(isinstance(value, bool) for value in values):
        return bool
    if numbers := [value for value in values if isinstance(value, int)]:
        return Range[int, min(numbers), max(numbers)]
    return Literal[tuple(_UNSET if value is None else value for value in values)]


class HouseRules(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(name="rules", description="See the house rules, or as GM change them in the lobby")
    @app_commands.describe(**{name: words.description.message for name, words in RULE_WORDS.items()})
    @spread("given", dict, {name: _option_type(values) for name, values in RULE_VALUES.items()})
    @answering
    async def house_rules(self, ctx: Context, given: dict[str, RuleValue]) -> None:
        await ctx.defer()
        changes = with_needed({name: None if value == _UNSET else value for name, value in given.items()})
        if changes:
            view = await queries.after(ctx.service, ctx.who, ctx.place, lobby.set_rules, changes)
        else:
            view = await queries.look(ctx.service, ctx.who, ctx.place)
        await ctx.send(rules_post(ctx.t, view))

    @component("rules")
    async def show_rules(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(rules_post(ctx.t, await queries.look(ctx.service, ctx.who, battle)))

    @component("ambush")
    async def show_ambush(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        view = await queries.look(ctx.service, ctx.who, battle)
        view.require_gm()
        await ctx.send(rules_post(ctx.t, view, ambush=True))

    @component("rule")
    async def set_rule(self, ctx: Context, battle: int, menu: str = "") -> None:
        await ctx.hold()
        changes = house_rules.chosen_rules(ctx.values)
        view = await queries.after(ctx.service, ctx.who, battle, lobby.set_rules, changes)
        await ctx.update(rules_post(ctx.t, view, ambush=menu in AMBUSH))
