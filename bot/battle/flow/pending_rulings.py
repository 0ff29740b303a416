"""What a round leaves for the GMs to judge."""

from collections.abc import Collection

from bot.battle.change import Change
from bot.battle.flow import standing_rulings
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import ToJudge
from bot.battle.state.snapshot import PendingRuling
from engine.battle import Battle
from engine.orders import Order
from engine.report import Deed, Report
from engine.steps import Round, Step

_MOST_KEPT = 100  # Older ones lapse, so that a GM who never rules does not swell the snapshot.


def note(change: Change, report: Report) -> None:
    """Note what a round leaves to judge. A note counts too, as only a GM can tell an idea from a boast."""
    snapshot = change.snapshot
    if snapshot.duel:
        return
    entry, deeds = change.entries[-1], report.deeds
    for number, order in report.orders.items():
        if order.note or (number in deeds and not _is_settled(change, number, order, deeds[number])):
            _open(change, entry, number, deeds.get(number))
    del snapshot.matters[:-_MOST_KEPT]


def _is_settled(change: Change, number: int, order: Order, deed: Deed) -> bool:
    """Say whether a standing ruling covers the whole deed. Effects that were earned are the GM's to judge."""
    earned = order.check and order.check.effects and deed.check and deed.check.verdict == "success"
    return bool(standing_rulings.effect_of(change, number, order)) and not (deed.stunt or earned)


def _open(change: Change, played: LogEntry, fighter: int, deed: Deed | None) -> PendingRuling:
    assert isinstance(played.step, Round)
    target = _target(played.before, played.step.report, fighter, deed)
    pending = PendingRuling(change.new_question(), played.position, played.before.round, fighter, target)
    change.snapshot.matters.append(pending)
    return pending


def reopen(change: Change, played: LogEntry, fighter: int) -> None:
    """Ask the GMs again about a deed whose ruling was undone while its round stands."""
    assert isinstance(played.step, Round)
    pending = _open(change, played, fighter, played.step.report.deeds.get(fighter))
    for gm in change.gms:
        change.dm(gm, ToJudge(gm, pending.id, pending.position, quiet=True))


def _target(before: Battle, report: Report, fighter: int, deed: Deed | None) -> int | None:
    """Guess whom a ruling harms: the one that the fighter named or struck, or else their nearest opponent."""
    order, side = report.orders[fighter], before.fighters[fighter].side
    struck = [strike.target for strike in report.strikes if strike.striker == fighter]
    nearest = sorted(before.opponents(fighter), key=lambda other: before.distance(fighter, other))
    enemy = order.check and order.check.on not in (None, *(f.number for f in before.standing(side)))
    named = filter(None, [order.check.on if order.check and enemy else None, order.target])
    likely = [*([deed.stunt.target] if deed and deed.stunt else []), *named, *struck, *nearest]
    return next((number for number in likely if report.after.fighters[number].standing), None)


def send(change: Change, getting_cards: Collection[int]) -> None:
    """Send the GMs the rulings that this change asks for, with one notification for them all."""
    played = {entry.position: entry.step for entry in change.entries if isinstance(entry.step, Round)}
    new = [pending for pending in change.snapshot.matters if pending.position in played]
    for gm in change.gms:
        # A card has a button for what is left to judge, which is enough where a DM would say nothing new.
        has_button = gm in getting_cards and change.snapshot.phase == "orders" and change.snapshot.in_play(gm)
        sent = [m for m in new if not has_button or _deserves_a_dm(change, gm, m, played[m.position].report)]
        for pending in sent:
            change.dm(gm, ToJudge(gm, pending.id, pending.position, quiet=pending != sent[0]))


def _deserves_a_dm(change: Change, gm: int, pending: PendingRuling, report: Report) -> bool:
    """Say whether the GM has dice to see, or words that they did not write themselves."""
    order, plan = report.orders[pending.fighter], change.snapshot.plans[pending.fighter]
    return bool(order.manoeuvre or order.check or (order.note and plan.seat != gm))


def drop_stale(change: Change, step: Step) -> None:
    """Drop the pending rulings about a round that is undone or a fighter who is removed."""
    change.snapshot.matters = [
        pending
        for pending in change.snapshot.matters
        if pending.fighter in change.battle.fighters
        and not (step.kind == "undo" and pending.position >= step.to)
    ]
