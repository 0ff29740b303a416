"""Drafting and locking orders, and leaving them to a standing order or the autopilot."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.battle.actions.play import order_names
from bot.battle.actions.play.drafts import Edit
from bot.battle.change import Change, Which
from bot.battle.flow import presence
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.snapshot import FighterPlan, StandingOrder
from bot.i18n.phrase import OldCard, Refused
from engine import orders
from engine.battle import Battle
from engine.fighter import Fighter
from engine.orders import Order


@dataclass(frozen=True)
class Locked:
    """What was locked, and the battle as it then stood: the round may have been played since."""

    id: int
    battle: Battle
    orders: dict[int, Order]
    standing: bool = False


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
    """Lock an order, which also ends any standing order or autopilot for the fighter."""
    plan = change.plan(fighter)
    orders.check(change.battle, fighter.number, order)
    plan.order, plan.draft, plan.standing, plan.autopilot = order, None, None, False
    plan.known_gone = tuple(f.number for f in change.battle.fighters.values() if not f.standing)
    if plan.character is not None:
        change.consent(fighter)
    presence.present(change)
    return Locked(change.saved.id, change.battle, {fighter.number: order})


def _lock_once(change: Change, fighter: Fighter, order: Order) -> Locked:
    """A second tap on the same order changes nothing, so a standing order stays one."""
    plan = change.plan(fighter)
    standing = plan.standing if order == plan.order else None
    locked = _lock(change, fighter, order)
    plan.standing = standing
    return locked


def give(
    change: Change, which: Which, named: NamedOrder, check: Edit | None = None, *, in_dm: bool = False
) -> Locked:
    """Lock the order that `/order` gives. A new card shows it, unless the answer in a DM does."""
    fighter, _ = _asked(change, which, None)
    order = order_names.order(change, fighter, named)
    if change.seat and not in_dm and fighter in change.mine():
        change.quiet_cards.add(change.seat.number)
    return _lock(change, fighter, check(change, fighter, order) if check else order)


def lock_offer(
    change: Change, number: int, question: int, order: Order | None, *, keep: bool = False
) -> Locked:
    """Lock an order that the card offered, or refuse if it no longer does. `keep` makes it a standing one."""
    fighter, plan = _asked(change, number, question)
    if order is None:
        raise OldCard(change.saved.id)
    order = orders.trimmed(change.battle, number, plan.with_note(order))
    locked = _lock_once(change, fighter, order)
    if keep:
        plan.standing = StandingOrder(order, fighter.wounds, plan.opponents)
    return replace(locked, standing=keep)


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


def say(change: Change, number: int, question: int, note: str) -> None:
    """Give the order a note. A locked order stays locked, and a one-tap order takes the note along."""
    _, plan = _asked(change, number, question)
    if plan.order:
        plan.order = replace(plan.order, note=note)
    if plan.draft or not plan.order:
        plan.draft = replace(plan.adjusted, note=note)
    plan.autopilot = False
    presence.present(change)


def stop_doing(change: Change, number: int, question: int) -> Locked:
    """End a standing order. This round's order stays locked."""
    fighter, plan = _asked(change, number, question)
    if plan.standing is None or plan.order is None:
        raise Refused("There is no standing order to stop.")
    return _lock(change, fighter, plan.order)


def _own_in_play(change: Change) -> list[Fighter]:
    change.require_under_way()
    mine = change.mine_in_play()
    if not mine:
        raise Refused("You have no fighter standing in this battle.")
    return mine


def _latest_question(change: Change) -> int:
    return max((change.plan(fighter).question for fighter in change.mine_in_play()), default=0)


def lock_all(change: Change, seat: int, question: int, shown: Mapping[int, Order]) -> Locked:
    """Lock the order that the card shows for each of the asker's fighters that needs one."""
    mine = _own_in_play(change)
    if change.seat_number != seat:
        raise Refused("That is somebody else's card.")
    _require_question(change, _latest_question(change), question)
    plans = {fighter.number: change.plan(fighter) for fighter in mine}
    needed = [n for n, plan in plans.items() if not plan.autopilot and (plan.draft or not plan.order)]
    if not shown.keys() >= set(needed):
        raise OldCard(change.saved.id)
    locked = {number: orders.trimmed(change.battle, number, shown[number]) for number in needed}
    presence.present(change)
    for number, order in locked.items():
        _lock(change, change.battle.fighters[number], order)
    return Locked(change.saved.id, change.battle, locked)


def set_autopilot(change: Change, which: Which, on: bool, question: int | None = None) -> list[Fighter]:
    """Turn the autopilot on or off, for one fighter or all of the asker's.

    Any card can turn it off, since no newer one is sent while the autopilot plays.
    """
    change.require_going()
    fighters = [f for f in change.mine() if f.standing] if which is None else []
    fighters = fighters or [change.own(which)]
    if question is not None and on:
        asked = _latest_question(change) if which is None else change.plan(fighters[0]).question
        _require_question(change, asked, question)
    for fighter in fighters:
        _set_autopilot_of(change, fighter, on, on_card=question is not None)
    if question is None:
        _renew_list(change)
    if which is None:
        _note_gms_choice(change)
    presence.present(change)
    return fighters


def choose_autopilot(change: Change, among: Collection[int], chosen: Collection[int]) -> None:
    """Put the `chosen` fighters on autopilot, and take back the others that the menu listed."""
    change.require_going()
    for number in among:
        _set_autopilot_of(change, change.own(number), number in chosen, on_card=False)
    _renew_list(change)
    _note_gms_choice(change)
    presence.present(change)


def _renew_list(change: Change) -> None:
    """Replace the card of somebody who now plays only some of the fighters that it lists."""
    if change.seat and len({change.plan(fighter).autopilot for fighter in change.mine_in_play()}) > 1:
        change.quiet_cards.add(change.seat.number)


def _note_gms_choice(change: Change) -> None:
    """Remember if all of a GM's fighters are played one way, so that later ones follow."""
    choices = {change.plan(f).autopilot for f in change.mine() if f.standing and change.plan(f).npc}
    if len(choices) == 1:
        change.snapshot.gm_autopilot = choices.pop()


def _set_autopilot_of(change: Change, fighter: Fighter, on: bool, *, on_card: bool) -> None:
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
        raise Refused("Only those who are in this battle can carry it on.")
    if not change.snapshot.waits_to_carry_on:
        raise Refused("The battle is not waiting for that any more.")
    if not any(change.plan(fighter).followed for fighter in change.battle.standing()):
        change.snapshot.carried_on = True
    presence.present(change)


def come_back(change: Change) -> None:
    """Let somebody who was away be waited for again."""
    change.require_going()
    presence.present(change)
