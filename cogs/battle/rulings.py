"""The buttons with which a GM rules on what somebody did."""

from discord.ext import commands

from bot.battle.actions.gm import rulings, standing_rulings
from bot.battle.render.gm.rulings import words_form
from bot.i18n.game_terms import MOVE_EFFECTS
from cogs.support.components import component
from cogs.support.context import Context
from engine.rulings import Effect


class Rulings(commands.Cog):
    @component("judge")
    async def judge(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await rulings.ask(ctx.service, ctx.who, battle))

    @component("ruling")
    async def rule(self, ctx: Context, battle: int, matter: int, effect: Effect, whom: int) -> None:
        await ctx.hold()
        await ctx.update(await rulings.make(ctx.service, ctx.who, battle, matter, effect, whom))

    @component("ruling_stands")
    async def rule_for_good(self, ctx: Context, battle: int, matter: int, whom: int) -> None:
        await ctx.hold()
        effect = next(effect for effect in MOVE_EFFECTS if effect in ctx.values)
        await ctx.update(await rulings.make_stand(ctx.service, ctx.who, battle, matter, effect, whom or None))

    @component("standing")
    async def list_standing(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await standing_rulings.listing(ctx.service, ctx.who, ctx.place))

    @component("standing_withdraw")
    async def withdraw(self, ctx: Context) -> None:
        await ctx.hold()
        character, _, move = ctx.values[0].partition(":")
        await ctx.update(
            await standing_rulings.withdraw(ctx.service, ctx.who, ctx.place, int(character), move)
        )

    @component("ruling_whom")
    async def pick_whom(self, ctx: Context, battle: int, matter: int) -> None:
        await ctx.hold()
        await ctx.update(await rulings.ask(ctx.service, ctx.who, battle, matter, int(ctx.values[0])))

    @component("ruling_words")
    async def ask_for_words(self, ctx: Context, battle: int, matter: int) -> None:
        await ctx.form(words_form(ctx.t, battle, matter))

    @component("ruling_worded")
    async def worded(self, ctx: Context, battle: int, matter: int) -> None:
        await ctx.hold()
        said = ctx.fields.get("words", "")
        await ctx.update(await rulings.make_in_words(ctx.service, ctx.who, battle, matter, said))
