"""`/order`, and the card's first page."""

from collections.abc import Callable
from typing import cast

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.battle.actions import orders, reading
from bot.battle.actions.orders import Locked
from bot.battle.render.card import card, confirmation
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.snapshot import LONGEST_NOTE
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering
from engine.orders import Manoeuvre

Dice = Range[int, 0, 99]
_MANOEUVRES = [
    Choice(name="Aim: more damage", value="aim"),
    Choice(name="Trip", value="trip"),
    Choice(name="Disarm", value="disarm"),
    Choice(name="Grapple", value="grapple"),
    Choice(name="Knock out: costs 3", value="knock"),
    Choice(name="Your own: describe it in the note", value="custom"),
]


async def lock(ctx: Context, battle: int, action: Callable[..., Locked], *references: int | str) -> None:
    """A card never turns into the next round's, or a double tap would lock an order unseen."""
    await ctx.hold()
    locked = await ctx.service.act(ctx.who, battle, action, *references)
    view = await reading.for_card(ctx.service, ctx.who, battle)
    if view.snapshot.phase != "orders" or view.snapshot.battle.round != locked.battle.round:
        await ctx.update(confirmation(ctx.t, view, locked.battle, locked.orders))
    else:
        await ctx.update(card(ctx.t, view, None if action is orders.lock_all else min(locked.orders)))


async def _show(ctx: Context, battle: int, fighter: int) -> None:
    await ctx.update(card(ctx.t, await reading.for_card(ctx.service, ctx.who, battle), fighter))


class Orders(commands.Cog):
    @app_commands.command(description="Give and lock a secret order in one line")
    @app_commands.describe(
        fighter="Which of your fighters",
        move="Dice to set aside for movement",
        defence="Dice to set aside for defence",
        manoeuvre="What to try with your strike",
        manoeuvre_dice="Dice for the manoeuvre, if more than its cost",
        wish="The distance that you want: 3, or Knight 3, Squire 5",
        target="The opponent to strike if you can",
        draw="A spare weapon to change to, for 1 die",
        mercy="Choose the damage die so as to spare them",
        flee="Try to get away instead of striking",
        busy="Do something else instead of striking",
        note="A line in your own words, posted with the round",
    )
    @app_commands.choices(manoeuvre=_MANOEUVRES)
    @app_commands.autocomplete(
        fighter=completions.own_anywhere, target=completions.opponents, draw=completions.spares
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @answering
    async def order(
        self,
        ctx: Context,
        fighter: str | None = None,
        move: Dice = 0,
        defence: Dice = 0,
        manoeuvre: str | None = None,
        manoeuvre_dice: Dice | None = None,
        wish: str | None = None,
        target: str | None = None,
        draw: str | None = None,
        mercy: bool = False,
        flee: bool = False,
        busy: bool = False,
        note: Range[str, 1, LONGEST_NOTE] = "",
    ) -> None:
        await ctx.defer()
        tried = cast(Manoeuvre | None, manoeuvre)
        typed = NamedOrder(
            move=move,
            defence=defence,
            manoeuvre=tried,
            manoeuvre_dice=manoeuvre_dice,
            wish=wish,
            target=target,
            draw=draw,
            mercy=mercy,
            flee=flee,
            busy=busy,
            note=note,
        )
        at, which = await reading.locate(ctx.service, ctx.who, ctx.place, fighter)
        locked = await ctx.service.act(ctx.who, at, orders.give, which, typed)
        view = await reading.look(ctx.service, ctx.who, locked.id)
        await ctx.send(confirmation(ctx.t, view, locked.battle, locked.orders))

    @component("card")
    async def open_card(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(card(ctx.t, await reading.for_card(ctx.service, ctx.who, battle)))

    @component("show")
    async def show(self, ctx: Context, battle: int, fighter: int) -> None:
        await ctx.hold()
        await _show(ctx, battle, fighter)

    @component("pick")
    async def pick(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await _show(ctx, battle, int(ctx.values[0]))

    @component("suggested")
    async def suggested(self, ctx: Context, battle: int, fighter: int, question: int, kind: str) -> None:
        await lock(ctx, battle, orders.take_suggestion, fighter, question, kind)

    @component("same")
    async def same(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock(ctx, battle, orders.same_again, fighter, question)

    @component("keep")
    async def keep(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock(ctx, battle, orders.keep_doing, fighter, question)

    @component("lock_all")
    async def lock_all(self, ctx: Context, battle: int, seat: int, question: int) -> None:
        await lock(ctx, battle, orders.lock_all, seat, question)

    @component("stop")
    async def stop(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock(ctx, battle, orders.stop_doing, fighter, question)

    @component("autopilot")
    async def autopilot(self, ctx: Context, battle: int, fighter: int, question: int, on: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, orders.set_autopilot, fighter or None, bool(on), question)
        await _show(ctx, battle, fighter)
