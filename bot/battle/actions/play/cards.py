"""Using an order card, or `/order`. Each returns what the asker is then shown."""

from collections.abc import Callable
from typing import NamedTuple

from bot.battle import queries
from bot.battle.actions.play import claims, order_checks, orders
from bot.battle.actions.play.drafts import Edit
from bot.battle.change import Change
from bot.battle.render.card.card import card, confirmation, left_to_autopilot
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.one_tap import SAME
from bot.battle.service import Service
from bot.characters.actions.characters import active_sheet
from bot.i18n.phrase import OldCard, Phrase, Refused
from bot.i18n.words import words
from bot.parsing import names, values
from bot.servers.people import Person
from bot.ui.post import Form, Post, ref
from engine.orders import require_ordering


class CardId(NamedTuple):
    """What a component on one fighter's card refers to."""

    battle: int
    fighter: int
    question: int


async def show(service: Service, who: Person, battle: int, fighter: int | None = None) -> Post:
    """The first page of the asker's card."""
    return card(words(who.language), await queries.for_card(service, who, battle), fighter)


async def lock(
    service: Service, who: Person, battle: int, action: Callable[..., orders.Locked], *references: int | str
) -> Post:
    """A card never turns into the next round's, or a double tap would lock an order unseen."""
    locked = await service.act(who, battle, action, *references)
    t, view = words(who.language), await queries.for_card(service, who, battle)
    if view.snapshot.phase != "orders" or view.snapshot.battle.round != locked.battle.round:
        return confirmation(t, view, locked.battle, locked.orders, standing=locked.standing)
    return card(t, view, None if action is orders.lock_all else min(locked.orders))


async def set_autopilot(service: Service, who: Person, at: CardId, *, on: bool) -> Post:
    """Fighter 0 stands for all of the asker's."""
    await service.act(who, at.battle, orders.set_autopilot, at.fighter or None, on, at.question)
    t, view = words(who.language), await queries.for_card(service, who, at.battle)
    if (
        view.snapshot.under_way
        and view.mine
        and all(view.snapshot.plans[f.number].autopilot for f in view.mine)
    ):
        return left_to_autopilot(t, view, ref("autopilot", at.battle, 0, at.question, 0))
    return card(t, view, at.fighter)


async def page(
    service: Service, who: Person, at: CardId, shown: Callable[[OnCard], Post], edit: Edit | None = None
) -> Post:
    """Store any edit of the draft, then show one of the card's later pages."""
    if edit:
        await service.act(who, at.battle, orders.adjust, at.fighter, at.question, edit)
    return shown(await _current(service, who, at))


async def form(service: Service, who: Person, at: CardId, asking: Callable[[OnCard], Form]) -> Form:
    """A form for a part of the draft that is typed."""
    return asking(await _current(service, who, at))


async def check_edit(service: Service, who: Person, check: str, dice: str) -> Edit:
    """What the check's form asks for. With no check typed, the dice that were filled in go with it."""
    given = names.cleaned(check) and names.cleaned(dice)
    share = values.whole_number(dice, Phrase("Dice for the check"), 1, 99) if given else None
    return order_checks.with_check(check, share, await active_sheet(service.store, who.user))


async def give_up(service: Service, who: Person, at: CardId) -> Post:
    """Yield from a card, which then says so."""
    await service.act(who, at.battle, claims.give_up, at.fighter, at.question)
    return await show(service, who, at.battle)


def keep_offer(change: Change, number: int, question: int, kind: str) -> orders.Locked:
    """Make a standing order of exactly the one-tap order that the card named."""
    if kind == SAME:
        orders.same_again(change, number, question)
    else:
        orders.take_suggestion(change, number, question, kind)
    return orders.keep_doing(change, number, question)


async def _current(service: Service, who: Person, at: CardId) -> OnCard:
    view = await queries.for_card(service, who, at.battle)
    plan = view.snapshot.plans.get(at.fighter)
    if plan is None or view.seat is None or plan.seat != view.seat:
        raise Refused("That is somebody else's card.")
    fighter = next((fighter for fighter in view.mine if fighter.number == at.fighter), None)
    if fighter is None or plan.question != at.question or not view.snapshot.under_way:
        raise OldCard(at.battle)
    require_ordering(view.snapshot.battle)
    return OnCard(words(who.language), view, fighter)
