"""The buttons, forms and menus of a check against a person."""

from discord.ext import commands

from bot.checks.actions import challenges
from cogs.checks import replies
from cogs.checks.replies import correcting, tap, tapped_line
from cogs.support.components import component
from cogs.support.context import Context


class Challenges(commands.Cog):
    @component("check_answer")
    async def ask_for_dice(self, ctx: Context, check: int) -> None:
        await ctx.form(challenges.answer_form(ctx.service, tap(ctx, check)))

    @component("check_answered")
    async def answer(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        async with correcting(ctx):
            await _answer(ctx, check, replies.source(ctx), ctx.fields["dice"])

    @component("answer_typed")
    async def answer_typed(self, ctx: Context, check: int, message: int, line: int) -> None:
        async with tapped_line(ctx, line) as (text,):
            await _answer(ctx, check, message, text)

    @component("check_aside")
    async def set_aside(self, ctx: Context, check: int) -> None:
        if not await ctx.form(challenges.aside_form(ctx.service, tap(ctx, check))):
            await ctx.hold()
            await ctx.send(await challenges.challenger_menus(ctx.service, tap(ctx, check), None))

    @component("challenge_pick")
    async def challenger_picks(self, ctx: Context, check: int, menu: str) -> None:
        await ctx.hold()
        await ctx.update(
            await challenges.challenger_menus(ctx.service, tap(ctx, check), replies.pick(ctx, menu))
        )

    @component("answer_pool")
    async def pool_given(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        async with correcting(ctx):
            message, typed = replies.source(ctx), ctx.fields["dice"]
            await ctx.send(await challenges.answer_menus(ctx.service, tap(ctx, check), message, typed, None))

    @component("answer_menus")
    async def pool_corrected(self, ctx: Context, check: int, message: int, line: int) -> None:
        await ctx.hold()
        typed = replies.carried(ctx, line)[0]
        await ctx.update(await challenges.answer_menus(ctx.service, tap(ctx, check), message, typed, None))

    @component("answer_pick")
    async def opponent_picks(self, ctx: Context, check: int, message: int, menu: str) -> None:
        await ctx.hold()
        typed, pick = replies.carried(ctx)[0], replies.pick(ctx, menu)
        await ctx.update(await challenges.answer_menus(ctx.service, tap(ctx, check), message, typed, pick))


async def _answer(ctx: Context, check: int, message: int, typed: str) -> None:
    shown, answered = await challenges.answer(ctx.service, tap(ctx, check), message, typed)
    await replies.show(ctx, shown)
    if message:
        await replies.edit(ctx, message, answered)
