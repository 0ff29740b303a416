"""What a round leaves for the GMs to judge."""

from collections.abc import Collection

from bot.battle.actions.change import Change
from bot.battle.state.messages import ToJudge
from bot.battle.state.snapshot import Matter
from engine.battle import Battle
from engine.orders import Order
from engine.report import Report
from engine.steps import Step

_MOST_KEPT = 100  # Older ones lapse, so that a GM who never rules does not swell the snapshot.


def note(change: Change, report: Report) -> None:
    """Call right after the round's step. A note counts too, since only a GM can tell an idea from a boast."""
    snapshot = change.snapshot
    if snapshot.duel:
        return
    entry, deeds = change.entries[-1], report.deeds
    for number, order in report.orders.items():
        if number in deeds or _has_idea(change, number, order):
            target = _target(entry.before, report, number)
            snapshot.matters.append(
                Matter(change.new_question(), entry.position, entry.before.round, number, target)
            )
    del snapshot.matters[:-_MOST_KEPT]


def _has_idea(change: Change, fighter: int, order: Order) -> bool:
    """A GM's own words are no question to them."""
    return bool(order.note) and not change.snapshot.plans[fighter].npc


def _target(before: Battle, report: Report, fighter: int) -> int | None:
    """The one whom the fighter named or struck, or else their nearest opponent."""
    order, deed = report.orders[fighter], report.deeds.get(fighter)
    struck = [strike.target for strike in report.strikes if strike.striker == fighter]
    nearest = sorted(before.opponents(fighter), key=lambda other: before.distance(fighter, other))
    named = [] if order.target is None else [order.target]
    likely = [*([deed.stunt.target] if deed and deed.stunt else []), *named, *struck, *nearest]
    return next((number for number in likely if report.after.fighters[number].standing), None)


def send(change: Change, getting_cards: Collection[int]) -> None:
    """DM this change's matters to the GMs. One with nothing to read is left to the button on a new card."""
    played = {entry.position: entry.step for entry in change.entries}
    for matter in change.snapshot.matters:
        if (step := played.get(matter.position)) is None or step.kind != "round":
            continue
        order = step.report.orders[matter.fighter]
        wordless = not (order.note or order.manoeuvre or order.check)
        for seat in change.saved.seats.values():
            if seat.gm and not (wordless and seat.number in getting_cards and _ordering(change, seat.number)):
                change.dm(seat.number, ToJudge(seat.number, matter.id, matter.position))


def _ordering(change: Change, seat: int) -> bool:
    return change.snapshot.phase == "orders" and bool(change.snapshot.in_play(seat))


def drop_stale(change: Change, step: Step) -> None:
    """Nothing is left to judge of a round that is undone, or of a fighter who is removed."""
    change.snapshot.matters = [
        matter
        for matter in change.snapshot.matters
        if matter.fighter in change.battle.fighters
        and not (step.kind == "undo" and matter.position >= step.to)
    ]
