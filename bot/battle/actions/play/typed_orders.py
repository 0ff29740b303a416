"""`/order`: an order in one line, in the battle's channel or in a DM."""

import asyncio
from dataclasses import dataclass, replace

from bot.battle import queries
from bot.battle.actions.play import order_checks, orders
from bot.battle.render.card.card import card, confirmation
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.post import Post


@dataclass(frozen=True)
class TypedOrder:
    """The options of `/order`. `check` is typed as for `/roll`, and `check_dice` is its share of the pool."""

    named: NamedOrder
    fighter: str | None = None
    check: str | None = None
    check_dice: int | None = None
    check_on: str | None = None


async def give(service: Service, who: Person, place: Place, typed: TypedOrder) -> Post:
    """Lock a typed order. In a DM the answer is a new card, so that the last card there is true."""
    at, which = await queries.locate(service, who, place, typed.fighter)
    check, in_dm = None, place.guild is None
    if typed.check or typed.check_dice is not None or typed.check_on:
        view, fighters = await queries.to_order(service, who, place, typed.fighter)
        view = await queries.for_card(service, who, view.id)
        only = fighters[0].number if len(fighters) == 1 else None
        roller = await order_checks.roller_for(service.store, who, view, only)
        check = order_checks.with_check(typed.check or "", typed.check_dice, roller, typed.check_on)
    locked = await service.act(who, at, orders.give, which, typed.named, check, in_dm=in_dm)
    t, view = words(who.language), await queries.for_card(service, who, locked.id)
    ((number, order),) = locked.orders.items()
    still_open = view.snapshot.phase == "orders" and view.snapshot.battle.round == locked.battle.round
    if not (in_dm and still_open and view.mine):
        return await asyncio.to_thread(confirmation, t, view, locked.battle, locked.orders)
    shown = await asyncio.to_thread(card, t, view, number)
    return shown if order.draw else replace(shown, files=())  # The same picture is just above.
