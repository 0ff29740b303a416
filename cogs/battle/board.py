"""The board's buttons, from the lobby to the end, apart from claiming and orders."""

from discord.ext import commands

from bot.battle.actions import ending, lobby, orders, reading
from bot.battle.actions.service import At
from bot.battle.render import overview
from bot.battle.render.export import export_post
from bot.battle.render.fighter_list import autopilots
from bot.battle.store.battles import Unreadable
from bot.ui.post import Button, Post, ref
from cogs.support.components import component
from cogs.support.context import Context


def _question(ctx: Context, asked: str, label: str, to: str) -> Post:
    return Post(asked, rows=[[Button(label, to, "danger"), Button(ctx.t.plain("Cancel"), ref("cancel"))]])


async def ask_to_end(ctx: Context) -> None:
    t = ctx.t
    try:
        view = await reading.look(ctx.service, ctx.who, ctx.place)
    except Unreadable as damaged:
        asked = t("This battle cannot be read. Set it aside, so that the channel can have another?")
        return await ctx.send(_question(ctx, asked, t("Set it aside"), ref("set_aside", damaged.id)))
    ending.require_may_end(ctx.who, gm=view.is_gm)
    if view.snapshot.phase == "ended":
        asked = t("The battle is over. Close it? Its dice secret is then shown, and nothing can be undone.")
        return await ctx.send(_question(ctx, asked, t("Close"), ref("close", view.id)))
    asked = t("End the battle as a draw?") if view.snapshot.under_way else t("Call off the battle?")
    return await ctx.send(
        _question(ctx, asked, t("End the battle"), ref("end", view.id, view.snapshot.question))
    )


async def export(ctx: Context, at: At) -> None:
    await ctx.defer()
    await ctx.send(export_post(ctx.t, await reading.history(ctx.service, at)))


class Board(commands.Cog):
    @component("begin")
    async def begin(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, lobby.begin)

    @component("autopilots")
    async def show_autopilots(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(autopilots(ctx.t, await reading.look(ctx.service, ctx.who, battle)))

    @component("choose_autopilots")
    async def choose_autopilots(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        among, chosen = ([int(value) for value in values] for values in (ctx.offered, ctx.values))
        await ctx.service.act(ctx.who, battle, orders.choose_autopilot, among, chosen)
        await ctx.update(autopilots(ctx.t, await reading.look(ctx.service, ctx.who, battle)))

    @component("carry_on")
    async def carry_on(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, battle, orders.carry_on)
        await ctx.send(ctx.t("The battle goes on."))

    @component("end")
    async def end(self, ctx: Context, battle: int, question: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, ending.end, question)
        await ctx.update(ctx.t("The battle has ended."))

    @component("close")
    async def close(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, battle, ending.close)
        await ctx.send(ctx.t("That battle is over and closed."))

    @component("set_aside")
    async def set_aside(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ending.set_aside(ctx.service, ctx.who, battle)
        await ctx.update(ctx.t("The channel is free for a new battle."))

    @component("cancel")
    async def cancel(self, ctx: Context) -> None:
        await ctx.update(ctx.t("Nothing was changed."))

    @component("log")
    async def log(self, ctx: Context, battle: int, number: int) -> None:
        await ctx.hold()
        await ctx.update(overview.earlier_round(ctx.t, await reading.history(ctx.service, battle), number))

    @component("export")
    async def export_button(self, ctx: Context, battle: int) -> None:
        await export(ctx, battle)
