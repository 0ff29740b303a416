"""Moving a battle on: after every action, whatever needs no person happens until somebody is awaited."""

from bot.battle.change import Change
from bot.battle.flow import (
    automatic_orders,
    entry,
    notify,
    pending_rulings,
    presence,
    prompts,
    standing_rulings,
    time_limit,
)
from bot.battle.state.messages import News
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Told
from bot.outbox.destination import Destination
from engine import steps
from engine.battle import Battle
from engine.dice import sealed_dice
from engine.orders import trimmed
from engine.round import resolve
from engine.steps import Step

IDLE_ROUNDS = 2
STILL_ROUNDS = 3
MOST_ROUNDS_AT_ONCE = 40
_MOST_ROUNDS_POSTED_AT_ONCE = 8
_SECONDS_UNTIL_ASKED_AGAIN = 5


def take(change: Change, step: Step) -> None:
    """Take a step, and withdraw the orders of those whose opponents it changes.

    Other orders are cut to fit. Withdrawing those that no longer fit would tell everybody about them.
    """
    before, after = change.battle, steps.take(change.battle, step)
    time_limit.note_step(change, step, after)
    _note_for_cards(change, step, after)
    change.record(step, after)
    change.snapshot.choiceless = []
    pending_rulings.drop_stale(change, step)
    if isinstance(step, steps.Claim | steps.Pass):
        change.moved_on |= after.turn is None  # One question, with one deadline, covers all the claims.
    elif isinstance(step, steps.Correct | steps.Ruling | steps.Rename):
        change.moved_on |= len(after.standing()) != len(before.standing())
    else:
        change.moved_on = True
    for number in after.fighters:
        plan = change.snapshot.plans[number]
        if plan.opponents != (opponents := after.opponents(number)):
            plan.opponents, plan.order, plan.draft = opponents, None, None
            plan.answered &= bool(opponents)
            plan.reissue_card()
        plan.order, plan.draft = (o and trimmed(after, number, o) for o in (plan.order, plan.draft))


def _note_for_cards(change: Change, step: Step, after: Battle) -> None:
    """Note what the next cards have to tell, and whom a ruling gives a new one."""
    snapshot = change.snapshot
    if isinstance(step, steps.Round):
        snapshot.told = Told()
    elif not isinstance(step, steps.Claim | steps.Pass) and after != change.battle:
        snapshot.told.steps.append(snapshot.steps)
        if isinstance(step, steps.Ruling):
            for number in (step.whom, *change.battle.opponents(step.whom)):
                snapshot.plans[number].reissue_card()


def proceed(change: Change) -> None:
    """Go on until a person or the autopilot is awaited, and tell those who need to know."""
    resume(change)
    while step(change, may_think=False):
        pass
    settle(change)


def resume(change: Change) -> None:
    """Take up a battle that may have stopped for the autopilot. Call it before the first `step`."""
    snapshot = change.snapshot
    if snapshot.untold:
        change.messages.insert(0, (Destination(change.saved.channel), News(tuple(snapshot.untold))))
    if snapshot.think_at:
        change.cause, change.board_changed = snapshot.cause, True
    snapshot.think_at, snapshot.untold = None, []


def step(change: Change, *, may_think: bool) -> bool:
    """Let in arrivals, then make one claim or play one round. Returns False if the battle has to wait.

    The autopilot is too slow for a transaction, so without `may_think` its turn is only noted.
    """
    snapshot = change.snapshot
    if snapshot.phase in ("lobby", "closed"):
        return False
    while entering := entry.due(change):
        take(change, entering)
    prompts.ask(change)
    presence.pause_while_all_are_away(change)
    if not snapshot.under_way or (snapshot.stopped and not snapshot.forced):
        return False
    if snapshot.left_to_itself() and not snapshot.forced:
        change.hold_steps()
    else:
        change.release_steps()
    claiming = snapshot.phase == "claiming"
    if claiming and (claim := automatic_orders.preferred_claim(change)):
        take(change, claim)
    elif snapshot.waits():
        return False
    elif claiming and (passing := automatic_orders.automatic_pass(change)):
        take(change, passing)
    elif not may_think and (claiming or "autopilot" in automatic_orders.stand_ins(snapshot).values()):
        snapshot.think_at = change.now + _SECONDS_UNTIL_ASKED_AGAIN
        return False
    elif claiming:
        take(change, automatic_orders.autopilot_claim(change))
    else:
        _play_round(change)
    return True


def settle(change: Change) -> None:
    """Queue the news and the cards. Call it after the last `step`."""
    snapshot = change.snapshot
    change.release_steps()
    if snapshot.think_at:
        snapshot.untold = change.take_back_news()  # It makes one post with the autopilot's claims.
    else:
        snapshot.playing_out = False
    snapshot.cause = change.cause if snapshot.think_at else None
    if snapshot.duel and snapshot.phase == "ended":
        change.close()  # There is no GM who could undo the end.
    notify.send_cards(change)


def stall(change: Change) -> None:
    """Pause a battle on which the bot itself fails, and tell the GMs, rather than fail again and again."""
    snapshot = change.snapshot
    snapshot.pause, snapshot.closes_at = "gm", None
    time_limit.wind(change, None)
    change.tell_gms(Notice("stalled"))


def _play_round(change: Change) -> None:
    """Play the round, with a draft or the autopilot standing in for any missing order."""
    snapshot, battle = change.snapshot, change.battle
    absent = presence.absent(snapshot) if snapshot.forced == "deadline" else []
    stood_in = automatic_orders.stand_ins(snapshot)
    orders = automatic_orders.round_orders(change, stood_in)
    needed_nobody = snapshot.left_to_itself() or (bool(snapshot.choiceless) and not snapshot.awaited())
    report = resolve(battle, orders, sealed_dice(*prompts.seed(change.saved)))
    for number, order in orders.items():
        plan = snapshot.plans[number]
        plan.last, plan.order, plan.draft = order, None, None
        plan.reissue_card()
    take(change, steps.Round(report, stood_in))
    pending_rulings.note(change, report)
    for ruling in standing_rulings.due(change, battle, report):
        take(change, ruling)
    if not change.battle.winner:
        _note_stalemate(change, battle, report.after)
        _note_idleness(change, counts=not needed_nobody)
    presence.note_misses(change, absent)


def _note_stalemate(change: Change, before: Battle, after: Battle) -> None:
    def state(battle: Battle) -> object:
        fighters = [(f.status, f.wounds, f.weapon) for f in battle.fighters.values()]
        return fighters, [(pair.party, pair.foe, pair.distance, pair.held) for pair in battle.pairs]

    snapshot = change.snapshot
    snapshot.still_rounds = snapshot.still_rounds + 1 if state(before) == state(after) else 0
    if snapshot.still_rounds == STILL_ROUNDS and not snapshot.left_to_itself():
        change.tell_gms(Notice("stalemate"))


def _note_idleness(change: Change, *, counts: bool) -> None:
    """Pause a battle that nobody is playing. A round in which nobody had a choice does not count."""
    snapshot = change.snapshot
    snapshot.idle_rounds += counts
    played = sum(isinstance(logged.step, steps.Round) for logged in change.entries)
    if snapshot.left_to_itself():
        idle = played >= MOST_ROUNDS_AT_ONCE
    else:
        idle = snapshot.idle_rounds >= IDLE_ROUNDS or played >= _MOST_ROUNDS_POSTED_AT_ONCE
    if idle and not snapshot.pause:
        snapshot.pause = "idle"
