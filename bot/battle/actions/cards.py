"""Using an order card, or `/order`. Each returns what the asker is then shown."""

from collections.abc import Callable
from typing import NamedTuple

from bot.battle.actions import orders, reading
from bot.battle.actions.draft_edits import Edit
from bot.battle.actions.service import Service
from bot.battle.render import adjust
from bot.battle.render.card import card, confirmation
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.view import View
from bot.i18n.phrase import OldCard, Refused
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.post import Form, Post
from engine.fighter import Fighter
from engine.orders import require_ordering


class CardId(NamedTuple):
    """What a component on one fighter's card refers to."""

    battle: int
    fighter: int
    question: int


async def show(service: Service, who: Person, battle: int, fighter: int | None = None) -> Post:
    """The first page of the asker's card."""
    return card(words(who.language), await reading.for_card(service, who, battle), fighter)


async def give(service: Service, who: Person, place: Place, fighter: str | None, named: NamedOrder) -> Post:
    """Lock a typed order, in the battle's channel or in a DM."""
    at, which = await reading.locate(service, who, place, fighter)
    locked = await service.act(who, at, orders.give, which, named)
    view = await reading.look(service, who, locked.id)
    return confirmation(words(who.language), view, locked.battle, locked.orders)


async def lock(
    service: Service, who: Person, battle: int, action: Callable[..., orders.Locked], *references: int | str
) -> Post:
    """A card never turns into the next round's, or a double tap would lock an order unseen."""
    locked = await service.act(who, battle, action, *references)
    t, view = words(who.language), await reading.for_card(service, who, battle)
    if view.snapshot.phase != "orders" or view.snapshot.battle.round != locked.battle.round:
        return confirmation(t, view, locked.battle, locked.orders)
    return card(t, view, None if action is orders.lock_all else min(locked.orders))


async def set_autopilot(service: Service, who: Person, at: CardId, *, on: bool) -> Post:
    """Fighter 0 stands for all of the asker's."""
    await service.act(who, at.battle, orders.set_autopilot, at.fighter or None, on, at.question)
    return await show(service, who, at.battle, at.fighter)


async def page(service: Service, who: Person, at: CardId, edit: Edit | None, against: int | None) -> Post:
    """Store any edit, then show Adjust, or More if an opponent is given (0 for the first)."""
    if edit:
        await service.act(who, at.battle, orders.adjust, at.fighter, at.question, edit)
    t, (view, fighter) = words(who.language), await _current(service, who, at)
    return adjust.adjust(t, view, fighter) if against is None else adjust.more(t, view, fighter, against)


async def note_form(service: Service, who: Person, at: CardId, against: int) -> Form:
    """The form for the draft's note, which leads back to More about this opponent."""
    return adjust.note_form(words(who.language), *await _current(service, who, at), against)


async def _current(service: Service, who: Person, at: CardId) -> tuple[View, Fighter]:
    view = await reading.look(service, who, at.battle)
    plan = view.snapshot.plans.get(at.fighter)
    if plan is None or view.seat is None or plan.seat != view.seat:
        raise Refused("That is somebody else's card.")
    fighter = next((fighter for fighter in view.mine if fighter.number == at.fighter), None)
    if fighter is None or plan.question != at.question or not view.snapshot.under_way:
        raise OldCard(at.battle)
    require_ordering(view.snapshot.battle)
    return view, fighter
