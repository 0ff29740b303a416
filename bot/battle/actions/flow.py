"""Moving a battle on: after every action, whatever needs no person happens until somebody is awaited."""

from bot.battle.actions import arrivals, presence, time_limit
from bot.battle.actions.change import Change
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import FighterPlan, Snapshot
from bot.parsing.lengths import DAY
from engine import steps, tactics
from engine.battle import Battle
from engine.claiming import legal_claims
from engine.dice import sealed_dice
from engine.fighter import Fighter
from engine.orders import Order, repeated, trimmed
from engine.round import resolve
from engine.steps import StandIn, Step

IDLE_ROUNDS = 2
STILL_ROUNDS = 3


def take(change: Change, step: Step) -> None:
    """Take a step, and withdraw the orders of those whose opponents it changes.

    Other orders are cut to fit. Withdrawing those that no longer fit would tell everybody about them.
    """
    before = change.battle
    change.record(step, steps.take(before, step))
    battle = change.battle
    if not isinstance(step, steps.Correct) or len(battle.standing()) != len(before.standing()):
        change.moved_on = True
    for number in battle.fighters:
        plan = change.snapshot.plans[number]
        if plan.opponents != (opponents := battle.opponents(number)):
            plan.opponents, plan.order, plan.draft = opponents, None, None
            plan.reissue_card()
        plan.order, plan.draft = (o and trimmed(battle, number, o) for o in (plan.order, plan.draft))


def proceed(change: Change) -> None:
    """Let in arrivals, claim and play rounds, until a person is awaited or the battle stops."""
    snapshot = change.snapshot
    while snapshot.phase not in ("lobby", "closed"):
        while entering := arrivals.due(change):
            take(change, entering)
        _ask(change)
        if snapshot.stopped or not snapshot.under_way:
            return
        if snapshot.phase == "claiming" and (claim := automatic_claim(change)):
            take(change, claim)
        elif snapshot.phase == "orders" and not snapshot.awaited():
            play_round(change)
        else:
            return


def _ask(change: Change) -> None:
    snapshot = change.snapshot
    if change.moved_on:
        change.moved_on = False
        snapshot.question = change.new_question()
        snapshot.closes_at = None
        if snapshot.phase == "ended":
            snapshot.closes_at, snapshot.pause = change.now + DAY, None
        time_limit.restart(change)
        if snapshot.phase == "orders":
            snapshot.idle_rounds = max(snapshot.idle_rounds, 0)
    if snapshot.phase == "orders":
        for fighter in change.battle.standing():
            if not change.plan(fighter).question:
                _ask_for_order(change, fighter)


def _ask_for_order(change: Change, fighter: Fighter) -> None:
    plan = change.plan(fighter)
    plan.question, plan.opponents = change.new_question(), change.battle.opponents(fighter.number)
    if kept := plan.standing:
        if fighter.wounds <= kept.wounds and plan.opponents == kept.opponents:
            plan.order = plan.order or repeated(change.battle, fighter.number, kept.order)
        else:
            plan.standing = None
    # When the battle dozes off, those who are not waited for get a card too: a tap on it wakes the battle.
    dozing = change.snapshot.pause == "idle"
    if plan.seat is not None and (dozing or not change.snapshot.plays_itself(fighter.number)):
        change.cards.add(plan.seat)


def automatic_claim(change: Change) -> steps.Claim | None:
    """A claim that was asked for in advance, or the autopilot's if no person is awaited."""
    snapshot, battle = change.snapshot, change.battle
    wanting = [f for f in battle.standing(battle.turn) if _still_prefers(snapshot, f)]
    legal = set(legal_claims(battle)) if wanting else set()
    for fighter in sorted(wanting, key=lambda fighter: bool(battle.facing[fighter.number])):
        for enemy in change.plan(fighter).prefers:
            if (fighter.number, enemy) in legal:
                return steps.Claim(fighter.number, enemy, "preference")
    if snapshot.awaited():
        return None
    among = [fighter.number for fighter in snapshot.to_claim()]
    return steps.Claim(*tactics.choose_claim(battle, change.random, among), "autopilot")


def _still_prefers(snapshot: Snapshot, fighter: Fighter) -> bool:
    """The list holds alternatives: a fighter who faces one of them is not sent after the next."""
    prefers = snapshot.plans[fighter.number].prefers
    return bool(prefers) and snapshot.battle.facing[fighter.number].keys().isdisjoint(prefers)


def time_out(change: Change) -> None:
    """The deadline has come."""
    awaited = change.snapshot.seats_of(change.snapshot.awaited())
    force(change)
    presence.note_misses(change, awaited)


def force(change: Change) -> None:
    """Go on without those who are awaited."""
    snapshot = change.snapshot
    if snapshot.phase == "orders":
        play_round(change)
        return
    absent = [
        f for f in snapshot.to_claim() if change.plan(f).seat in snapshot.away and not change.plan(f).npc
    ]
    among = [fighter.number for fighter in absent or snapshot.awaited() or snapshot.to_claim()]
    take(change, steps.Claim(*tactics.choose_claim(change.battle, change.random, among), "deadline"))


def play_round(change: Change) -> None:
    """Play the round, with a draft or the autopilot standing in for any missing order."""
    snapshot, battle, secret = change.snapshot, change.battle, change.saved.secret
    assert secret is not None
    chosen = {f.number: _order_of(change, f.number, change.plan(f)) for f in battle.standing()}
    orders = {number: order for number, (order, _) in chosen.items()}
    stand_ins = {number: stand_in for number, (_, stand_in) in chosen.items() if stand_in}
    dice = sealed_dice(secret, battle.round, attempt=snapshot.attempts.get(battle.round, 0) + 1)
    report = resolve(battle, orders, dice)
    for number, order in orders.items():
        plan = snapshot.plans[number]
        plan.last, plan.order, plan.draft = order, None, None
        plan.reissue_card()
    take(change, steps.Round(report, stand_ins))
    _tell_the_fallen(change, battle)
    if not report.after.winner:
        _note_stillness(change, battle, report.after)
        _note_idleness(change)


def _order_of(change: Change, fighter: int, plan: FighterPlan) -> tuple[Order, StandIn | None]:
    if plan.order:
        return plan.order, None
    if plan.draft and not plan.autopilot:
        return plan.draft, "draft"
    return tactics.choose_order(change.battle, fighter, change.random), "autopilot"


def _tell_the_fallen(change: Change, before: Battle) -> None:
    """Somebody who plays by DM would otherwise just stop hearing from the battle."""
    snapshot = change.snapshot
    for seat in snapshot.seats_of([f for f in before.standing() if not change.plan(f).npc]):
        if change.battle.winner or not snapshot.in_play(seat):
            change.cards.add(seat)


def _note_stillness(change: Change, before: Battle, after: Battle) -> None:
    def state(battle: Battle) -> object:
        fighters = [(f.status, f.wounds, f.weapon) for f in battle.fighters.values()]
        return fighters, [(pair.party, pair.foe, pair.distance, pair.held) for pair in battle.pairs]

    snapshot = change.snapshot
    snapshot.still_rounds = snapshot.still_rounds + 1 if state(before) == state(after) else 0
    if snapshot.still_rounds == STILL_ROUNDS:
        change.tell_gms(Notice("stalemate"))


def _note_idleness(change: Change) -> None:
    snapshot = change.snapshot
    snapshot.idle_rounds += 1
    if snapshot.idle_rounds >= IDLE_ROUNDS and not snapshot.pause:
        snapshot.pause = "idle"
