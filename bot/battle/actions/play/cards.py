"""Using an order card, or `/order`. Each returns what the asker is then shown."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.battle import queries
from bot.battle.actions.play import claims, order_checks, orders
from bot.battle.actions.play.drafts import Edit
from bot.battle.actions.play.orders import Locked
from bot.battle.change import Change
from bot.battle.render.card.card import card, confirmation, left_to_autopilot
from bot.battle.render.card.fighter_list import checksum, shown_orders
from bot.battle.render.card.on_card import OnCard
from bot.battle.render.card.one_tap import SAME, marked
from bot.battle.service import Service
from bot.battle.state.snapshot import Snapshot
from bot.i18n.phrase import OldCard, Phrase, Refused
from bot.i18n.words import words
from bot.parsing import names, values
from bot.servers.people import Person
from bot.ui.post import Form, Post, ref
from engine import tactics
from engine.orders import PLAIN, Order, repeated, require_ordering


class CardId(NamedTuple):
    """What a component on one fighter's card refers to."""

    battle: int
    fighter: int
    question: int


async def show(service: Service, who: Person, battle: int, fighter: int | None = None) -> Post:
    """Show the first page of the asker's card."""
    return await asyncio.to_thread(
        card, words(who.language), await queries.for_card(service, who, battle), fighter
    )


async def lock(
    service: Service, who: Person, at: CardId, action: Callable[[Change, int, int], Locked]
) -> Post:
    """Lock an order that the battle already holds, such as the draft."""
    return await _after_locking(
        service, who, await service.act(who, at.battle, action, at.fighter, at.question)
    )


async def lock_offer(
    service: Service, who: Person, at: CardId, kind: str | None, *, keep: bool = False
) -> Post:
    """Lock the card's one-tap order of this kind. With no kind, lock the draft, or the like of it."""
    snapshot = (await queries.look(service, who, at.battle)).snapshot
    order = await asyncio.to_thread(_offer, snapshot, at.fighter, kind)
    locked = await service.act(who, at.battle, orders.lock_offer, at.fighter, at.question, order, keep=keep)
    return await _after_locking(service, who, locked)


def _offer(snapshot: Snapshot, number: int, kind: str | None) -> Order | None:
    """Find a button's order, unless its dice are no longer those on the button.

    Older buttons name no dice, and their Same again showed no check.
    """
    name, has_dice, _ = (kind or "").partition("=")
    order = _order_of_kind(snapshot, number, name, with_check=bool(has_dice))
    changed = order and has_dice and marked(name, snapshot.battle.fighters[number], order) != kind
    return None if changed else order


def _order_of_kind(snapshot: Snapshot, number: int, kind: str, *, with_check: bool) -> Order | None:
    battle, rolls = snapshot.battle, snapshot.rolls
    if snapshot.phase != "orders" or number not in (fighter.number for fighter in battle.standing()):
        return None
    if not kind:
        return snapshot.plans[number].to_keep(battle, number, rolls)
    if kind == SAME:
        return repeated(battle, number, snapshot.plans[number].last or PLAIN, with_check=with_check)
    if kind == "flee":
        flight = tactics.flight(battle, number, rolls)
        return flight[0] if flight else None
    return tactics.offered(battle, number, kind, rolls)


async def lock_all(
    service: Service, who: Person, battle: int, seat: int, question: int, mark: int | None = None
) -> Post:
    """Lock a draft, or else the first offer, for each of their fighters. Older buttons have no `mark`."""
    shown = await asyncio.to_thread(shown_orders, await queries.look(service, who, battle))
    still_shown = shown if mark in (None, checksum(shown)) else {}
    locked = await service.act(who, battle, orders.lock_all, seat, question, still_shown)
    return await _after_locking(service, who, locked, as_list=True)


async def _after_locking(service: Service, who: Person, locked: Locked, *, as_list: bool = False) -> Post:
    """Show the card as locked. It never turns into the next round's, or a double tap would lock unseen."""
    t, view = words(who.language), await queries.for_card(service, who, locked.id)
    if view.snapshot.phase != "orders" or view.snapshot.battle.round != locked.battle.round:
        return await asyncio.to_thread(
            confirmation, t, view, locked.battle, locked.orders, standing=locked.standing
        )
    return await asyncio.to_thread(card, t, view, None if as_list else min(locked.orders))


async def set_autopilot(service: Service, who: Person, at: CardId, *, on: bool) -> Post:
    """Turn the autopilot on or off from a card. Fighter 0 stands for all of the asker's."""
    await service.act(who, at.battle, orders.set_autopilot, at.fighter or None, on, at.question)
    t, view = words(who.language), await queries.for_card(service, who, at.battle)
    if (
        view.snapshot.under_way
        and view.mine
        and all(view.snapshot.plans[f.number].autopilot for f in view.mine)
    ):
        return left_to_autopilot(t, view, ref("autopilot", at.battle, 0, at.question, 0))
    return await asyncio.to_thread(card, t, view, at.fighter)


async def page(
    service: Service, who: Person, at: CardId, shown: Callable[[OnCard], Post], edit: Edit | None = None
) -> Post:
    """Store any edit of the draft, then show one of the card's later pages."""
    if edit:
        await service.act(who, at.battle, orders.adjust, at.fighter, at.question, edit)
    return await asyncio.to_thread(shown, await _current(service, who, at))


async def say(service: Service, who: Person, at: CardId, note: str) -> Post:
    """Store a line in the player's own words, and return to the card's first page."""
    await service.act(who, at.battle, orders.say, at.fighter, at.question, note)
    return await show(service, who, at.battle, at.fighter)


async def form(service: Service, who: Person, at: CardId, asking: Callable[[OnCard], Form]) -> Form:
    """Make the form for a part of the draft that is typed."""
    return asking(await _current(service, who, at))


async def move_edit(service: Service, who: Person, at: CardId, place: int) -> Edit:
    """Make the edit that puts the move at this place on the card into the draft."""
    moves = (await _current(service, who, at)).moves
    if not moves or place >= len(moves.usable):
        raise OldCard(at.battle)
    return order_checks.with_check(moves.usable[place].name, None, moves.roller)


async def effects_edit(
    service: Service, who: Person, at: CardId, chosen: Sequence[str], offered: Sequence[str]
) -> Edit:
    """Make the edit for a use of the menu of effects."""
    moves = (await _current(service, who, at)).moves
    return order_checks.with_effects(chosen, offered, moves.roller.effects if moves else ())


async def check_edit(service: Service, who: Person, at: CardId, check: str, dice: str) -> Edit:
    """Turn the check's form into an edit of the draft. With no check typed, its dice are ignored too."""
    given = names.cleaned(check) and names.cleaned(dice)
    share = values.whole_number(dice, Phrase("Dice for the check"), 1, 99) if given else None
    view = await queries.for_card(service, who, at.battle)
    roller = await order_checks.roller_for(service.store, who, view, at.fighter)
    return order_checks.with_check(check, share, roller)


async def give_up(service: Service, who: Person, at: CardId) -> Post:
    """Yield from a card, which then says so."""
    await service.act(who, at.battle, claims.give_up, at.fighter, at.question)
    return await show(service, who, at.battle)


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
