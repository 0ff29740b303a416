"""Ending, closing or setting aside a battle, after a question."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.battle import queries
from bot.battle.actions.end import end
from bot.battle.actions.gm import replies, tools
from bot.parsing import values
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering


class Ending(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="GM: end the battle, after confirming. In a duel: leave it")
    @app_commands.describe(winner="The side that wins. Without one, it is a draw")
    @app_commands.choices(winner=completions.SIDE_CHOICES)
    @answering
    async def end(self, ctx: Context, winner: str | None = None) -> None:
        await ctx.defer()
        await ctx.send(
            await end.ask(ctx.service, ctx.who, ctx.place, values.side(winner) if winner else None)
        )

    @component("end")
    async def confirm_end(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        await ctx.update(await replies.act(ctx.service, ctx.who, battle, end.end, question))

    @component("end_won")
    async def confirm_winner(self, ctx: Context, battle: int, question: int, side: str) -> None:
        await ctx.hold()
        winner = values.side(side)
        await ctx.update(await replies.act(ctx.service, ctx.who, battle, end.end, question, winner))

    @component("side_yields")
    async def side_yields(self, ctx: Context, battle: int, side: str, flees: int) -> None:
        await ctx.hold()
        how: Literal["fled", "yielded"] = "fled" if flees else "yielded"
        await ctx.update(
            await replies.act(ctx.service, ctx.who, battle, tools.give_up, values.side(side), how)
        )

    @component("play_out")
    async def play_out(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ctx.update(await replies.act(ctx.service, ctx.who, battle, end.play_out))

    @component("fight_on")
    async def fight_on(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        (await queries.look(ctx.service, ctx.who, battle)).require_gm()
        await ctx.update(ctx.t("Nothing was changed."))

    @component("close")
    async def close(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await replies.act(ctx.service, ctx.who, battle, end.close))

    @component("set_aside")
    async def set_aside(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await end.set_aside(ctx.service, ctx.who, battle)
        await ctx.update(ctx.t("The channel is free for a new battle."))

    @component("cancel")
    async def cancel(self, ctx: Context) -> None:
        await ctx.update(ctx.t("Nothing was changed."))
