"""`/order`, and the card's first page."""

from collections.abc import Callable
from typing import cast

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.render.card import card, receipt
from bot.service import orders, reading
from bot.service.orders import Receipt
from bot.service.typed_order import TypedOrder
from bot.state.game import LONGEST_NOTE
from cogs import offers
from cogs.call import Call, answering
from cogs.components import component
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


async def lock(call: Call, battle: int, action: Callable[..., Receipt], *references: int | str) -> None:
    """A card never turns into the next round's, or a double tap would lock an order unseen."""
    await call.hold()
    locked = await call.service.act(call.who, battle, action, *references)
    view = await reading.for_card(call.service, call.who, battle)
    if view.game.phase != "orders" or view.game.battle.round != locked.battle.round:
        await call.update(receipt(call.t, view, locked.battle, locked.orders))
    else:
        await call.update(card(call.t, view, None if action is orders.lock_all else min(locked.orders)))


async def _show(call: Call, battle: int, fighter: int) -> None:
    await call.update(card(call.t, await reading.for_card(call.service, call.who, battle), fighter))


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
    @app_commands.autocomplete(fighter=offers.own_anywhere, target=offers.opponents, draw=offers.spares)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @answering
    async def order(
        self,
        call: Call,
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
        await call.defer()
        tried = cast(Manoeuvre | None, manoeuvre)
        typed = TypedOrder(move, defence, tried, manoeuvre_dice, wish, target, draw, mercy, flee, busy, note)
        at, which = await reading.locate(call.service, call.who, call.place, fighter)
        locked = await call.service.act(call.who, at, orders.give, which, typed)
        view = await reading.look(call.service, call.who, locked.id)
        await call.send(receipt(call.t, view, locked.battle, locked.orders))

    @component("card")
    async def open_card(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.send(card(call.t, await reading.for_card(call.service, call.who, battle)))

    @component("show")
    async def show(self, call: Call, battle: int, fighter: int) -> None:
        await call.hold()
        await _show(call, battle, fighter)

    @component("pick")
    async def pick(self, call: Call, battle: int) -> None:
        await call.hold()
        await _show(call, battle, int(call.values[0]))

    @component("suggested")
    async def suggested(self, call: Call, battle: int, fighter: int, question: int, kind: str) -> None:
        await lock(call, battle, orders.take_suggestion, fighter, question, kind)

    @component("same")
    async def same(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await lock(call, battle, orders.same_again, fighter, question)

    @component("keep")
    async def keep(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await lock(call, battle, orders.keep_doing, fighter, question)

    @component("lock_all")
    async def lock_all(self, call: Call, battle: int, seat: int, question: int) -> None:
        await lock(call, battle, orders.lock_all, seat, question)

    @component("stop")
    async def stop(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await lock(call, battle, orders.stop_doing, fighter, question)

    @component("autopilot")
    async def autopilot(self, call: Call, battle: int, fighter: int, question: int, on: int) -> None:
        await call.hold()
        await call.service.act(call.who, battle, orders.set_autopilot, fighter or None, bool(on), question)
        await _show(call, battle, fighter)
