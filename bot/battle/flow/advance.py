"""Moving a battle on: after every action, whatever needs no person happens until somebody is awaited."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from bot.battle.change import Change
from bot.battle.flow import automatic_orders, entry, notify, pending_rulings, presence, prompts, time_limit
from bot.battle.flow.automatic_orders import automatic_claim as automatic_claim
from bot.battle.flow.autopilot import think
from bot.battle.state.notices import Notice
from engine import steps
from engine.battle import Battle
from engine.dice import sealed_dice
from engine.orders import Order, trimmed
from engine.report import Report
from engine.round import resolve
from engine.steps import Step

T = TypeVar("T")

IDLE_ROUNDS = 2
STILL_ROUNDS = 3
MOST_ROUNDS_AT_ONCE = 40
_MOST_ROUNDS_POSTED_AT_ONCE = 8


def take(change: Change, step: Step) -> None:
    """Take a step, and withdraw the orders of those whose opponents it changes.

    Other orders are cut to fit. Withdrawing those that no longer fit would tell everybody about them.
    """
    before, after = change.battle, _work_out(change, _taken, change.battle, step)
    time_limit.note_step(change, step)
    change.record(step, after)
    change.snapshot.choiceless = []
    pending_rulings.drop_stale(change, step)
    if not isinstance(step, steps.Correct | steps.Ruling | steps.Rename) or len(after.standing()) != len(
        before.standing()
    ):
        change.moved_on = True
    for number in after.fighters:
        plan = change.snapshot.plans[number]
        if plan.opponents != (opponents := after.opponents(number)):
            plan.opponents, plan.order, plan.draft = opponents, None, None
            plan.reissue_card()
        plan.order, plan.draft = (o and trimmed(after, number, o) for o in (plan.order, plan.draft))


def _work_out(change: Change, rule: Callable[..., T], *facts: object) -> T:
    """Playing out the rest takes many steps, so like the autopilot's choices they are worked out ahead."""
    return think(change.random, rule, *facts) if change.holds_steps else rule(*facts, change.random)


def _taken(battle: Battle, step: Step, _: Random) -> Battle:
    return steps.take(battle, step)


def _resolved(battle: Battle, orders: dict[int, Order], seed: tuple[bytes, int, int], _: Random) -> Report:
    return resolve(battle, orders, sealed_dice(*seed))


def proceed(change: Change) -> None:
    """Go on until a person is awaited or the battle stops, and tell those who need to know."""
    snapshot = change.snapshot
    while snapshot.phase not in ("lobby", "closed") and _advance(change):
        pass
    change.release_steps()
    if snapshot.duel and snapshot.phase == "ended":
        change.close()  # There is no GM who could undo the end.
    notify.inform(change)


def _advance(change: Change) -> bool:
    """Let in arrivals, then make one claim or play one round. False if that needs a person."""
    snapshot = change.snapshot
    while entering := entry.due(change):
        take(change, entering)
    prompts.ask(change)
    if snapshot.stopped or not snapshot.under_way:
        return False
    if snapshot.left_to_itself():
        change.hold_steps()
    else:
        change.release_steps()
    if snapshot.phase == "claiming" and (claim := automatic_claim(change)):
        take(change, claim)
    elif snapshot.phase == "orders" and not snapshot.awaited():
        play_round(change)
    else:
        return False
    return True


def time_out(change: Change) -> None:
    """The deadline has come."""
    absent = presence.absent(change.snapshot)
    force(change, "deadline")
    presence.note_misses(change, absent)


def force(change: Change, by: steps.ClaimedBy = "gm") -> None:
    """Go on without those who are awaited."""
    if change.snapshot.phase == "orders":
        play_round(change)
    else:
        take(change, automatic_orders.forced_claim(change, by))


def play_round(change: Change) -> None:
    """Play the round, with a draft or the autopilot standing in for any missing order."""
    snapshot, battle = change.snapshot, change.battle
    orders, stood_in = automatic_orders.orders(change)
    needed_nobody = snapshot.left_to_itself() or (bool(snapshot.choiceless) and not snapshot.awaited())
    report = _work_out(change, _resolved, battle, orders, prompts.seed(change))
    for number, order in orders.items():
        plan = snapshot.plans[number]
        plan.last, plan.order, plan.draft = order, None, None
        plan.reissue_card()
    take(change, steps.Round(report, stood_in))
    pending_rulings.note(change, report)
    if not report.after.winner:
        _note_stillness(change, battle, report.after)
        _note_idleness(change, counts=not needed_nobody)


def _note_stillness(change: Change, before: Battle, after: Battle) -> None:
    def state(battle: Battle) -> object:
        fighters = [(f.status, f.wounds, f.weapon) for f in battle.fighters.values()]
        return fighters, [(pair.party, pair.foe, pair.distance, pair.held) for pair in battle.pairs]

    snapshot = change.snapshot
    snapshot.still_rounds = snapshot.still_rounds + 1 if state(before) == state(after) else 0
    if snapshot.still_rounds == STILL_ROUNDS and not snapshot.left_to_itself():
        change.tell_gms(Notice("stalemate"))


def _note_idleness(change: Change, *, counts: bool) -> None:
    """A round in which nobody had anything to do shows no absence, but they cannot go on for ever."""
    snapshot = change.snapshot
    snapshot.idle_rounds += counts
    played = sum(isinstance(logged.step, steps.Round) for logged in change.entries)
    if snapshot.left_to_itself():
        idle = played >= MOST_ROUNDS_AT_ONCE
    else:
        idle = snapshot.idle_rounds >= IDLE_ROUNDS or played >= _MOST_ROUNDS_POSTED_AT_ONCE
    if idle and not snapshot.pause:
        snapshot.pause = "idle"
