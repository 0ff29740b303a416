"""Drafting and locking orders, and leaving them to a standing order or the autopilot."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.battle.actions import naming, presence
from bot.battle.actions.change import Change, Which
from bot.battle.actions.draft_edits import Edit
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.snapshot import FighterPlan, StandingOrder
from bot.i18n.phrase import OldCard, Refused
from engine import orders, tactics
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import Order


@dataclass(frozen=True)
class Locked:
    """What was locked, and the battle as it then stood: the round may have been played since."""

    id: int
    battle: Battle
    orders: dict[int, Order]


def _require_question(change: Change, asked: int, question: int | None) -> None:
    if question not in (None, asked):
        raise OldCard(change.saved.id)
    orders.require_ordering(change.battle)


def _asked(change: Change, which: Which, question: int | None) -> tuple[Fighter, FighterPlan]:
    change.require_under_way()
    fighter = change.battle.require_standing(change.entered(change.own(which).number).number)
    plan = change.plan(fighter)
    _require_question(change, plan.question, question)
    return fighter, plan


def _lock(change: Change, fighter: Fighter, order: Order) -> Locked:
    """Giving an order is taking the fighter in hand again."""
    plan = change.plan(fighter)
    orders.check(change.battle, fighter.number, order)
    plan.order, plan.draft, plan.standing, plan.autopilot = order, None, None, False
    presence.present(change)
    return Locked(change.saved.id, change.battle, {fighter.number: order})


def _lock_once(change: Change, fighter: Fighter, order: Order) -> Locked:
    plan = change.plan(fighter)
    if order == plan.order and plan.draft is None and not change.snapshot.pause:
        raise Refused("That order is already locked in.")
    return _lock(change, fighter, order)


def give(change: Change, which: Which, named: NamedOrder) -> Locked:
    """Lock the order that `/order` gives."""
    fighter, _ = _asked(change, which, None)
    return _lock(change, fighter, naming.order(change, fighter, named))


def take_suggestion(change: Change, number: int, question: int, kind: str) -> Locked:
    """Lock one of the card's one-tap orders."""
    fighter, _ = _asked(change, number, question)
    for suggestion in tactics.suggestions(change.battle, number):
        if suggestion.kind == kind:
            return _lock_once(change, fighter, suggestion.order)
    raise OldCard(change.saved.id)


def same_again(change: Change, number: int, question: int) -> Locked:
    """Lock last round's order, cut to fit."""
    fighter, plan = _asked(change, number, question)
    return _lock_once(change, fighter, orders.repeated(change.battle, number, plan.last or orders.PLAIN))


def lock_draft(change: Change, number: int, question: int) -> Locked:
    fighter, plan = _asked(change, number, question)
    return _lock_once(change, fighter, plan.adjusted)


def adjust(change: Change, number: int, question: int, edit: Edit) -> None:
    """Change the draft. A locked order stands until the draft is locked."""
    fighter, plan = _asked(change, number, question)
    draft = edit(change, fighter, plan.adjusted)
    orders.check(change.battle, number, draft)
    plan.draft = None if draft == plan.order else draft
    plan.autopilot = False
    presence.present(change)


def keep_doing(change: Change, number: int, question: int) -> Locked:
    """Lock an order and make it a standing one."""
    fighter, plan = _asked(change, number, question)
    if plan.standing and plan.draft is None and not change.snapshot.pause:
        raise Refused("That is already a standing order.")
    if plan.last and not (plan.draft or plan.order):
        order = orders.repeated(change.battle, number, plan.last)
    else:
        order = plan.filled_in(change.battle, number)
    locked = _lock(change, fighter, order)
    plan.standing = StandingOrder(order, fighter.wounds, plan.opponents)
    return locked


def stop_doing(change: Change, number: int, question: int) -> Locked:
    """This round's order stays locked."""
    fighter, plan = _asked(change, number, question)
    if plan.standing is None or plan.order is None:
        raise Refused("There is no standing order to stop.")
    return _lock(change, fighter, plan.order)


def _own_in_play(change: Change) -> list[Fighter]:
    change.require_under_way()
    mine = change.snapshot.in_play(change.seat_number)
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    return mine


def lock_all(change: Change, seat: int, question: int) -> Locked:
    """Lock a draft, or else the first suggestion, for each of the asker's fighters that needs an order."""
    mine = _own_in_play(change)
    if change.plan(mine[0]).seat != seat:
        raise Refused("That is somebody else's card.")
    _require_question(change, change.snapshot.latest_question(seat), question)
    locked: dict[int, Order] = {}
    for fighter in mine:
        plan = change.plan(fighter)
        if not plan.autopilot and (plan.draft or not plan.order):
            locked |= _lock(change, fighter, plan.filled_in(change.battle, fighter.number)).orders
    if not locked:
        raise Refused("All your orders are already in.")
    return Locked(change.saved.id, change.battle, locked)


def set_autopilot(change: Change, which: Which, on: bool, question: int | None = None) -> list[Fighter]:
    """For one fighter, or with none named, for all of the asker's."""
    change.require_going()
    seat = change.seat_number
    fighters = [f for f in change.snapshot.run_by(seat) if f.standing] if which is None else []
    fighters = fighters or [change.own(which)]
    if question is not None:
        asked = change.snapshot.latest_question(seat) if which is None else change.plan(fighters[0]).question
        _require_question(change, asked, question)
        if all(change.plan(fighter).autopilot == on for fighter in fighters):
            raise Refused("That is already so, and nothing was changed.")
    for fighter in fighters:
        _switch(change, fighter, on, on_card=question is not None)
    presence.present(change)
    return fighters


def choose_autopilot(change: Change, among: Collection[int], chosen: Collection[int]) -> None:
    """From a menu: of the fighters that it listed, the chosen ones play themselves."""
    change.require_going()
    for number in among:
        _switch(change, change.own(number), number in chosen, on_card=False)
    presence.present(change)


def _switch(change: Change, fighter: Fighter, on: bool, *, on_card: bool) -> None:
    plan = change.plan(fighter)
    if on and not plan.autopilot:
        plan.order = plan.draft = plan.standing = None
    if plan.autopilot and not (on or on_card):
        plan.reissue_card()  # They got no card while the autopilot played, and need one now.
    plan.autopilot = on


def carry_on(change: Change) -> None:
    """Wake a battle that paused because nobody was playing."""
    change.require_under_way()
    if change.seat is None:
        raise Refused("You have no fighter in this battle. Join with /battle join.")
    if change.snapshot.pause not in ("idle", "undo"):
        raise Refused("The battle is not waiting for that any more.")
    presence.present(change)
