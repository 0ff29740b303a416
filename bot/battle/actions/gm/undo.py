"""Taking back the last round, claim or removal."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.gm import removal, replies
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change
from bot.battle.flow import advance, automatic_orders, pending_rulings, time_limit
from bot.battle.service import At, Service
from bot.battle.state.history import LogEntry
from bot.battle.state.snapshot import Arrival
from bot.battle.store import log
from bot.i18n.phrase import Phrase, Refused
from bot.servers.people import Person
from bot.ui.post import Post
from engine import steps

_READ_AT_A_TIME = 4


async def undo(service: Service, who: Person, at: At, *, whole_round: bool = False) -> Post:
    """Take back the last round, claim or removal. With `whole_round`, the last round and all since."""

    async def job(db: AsyncConnection, change: Change) -> Phrase | None:
        change.require_gm()
        undone = await _to_undo(db, change, whole_round)
        unlogged = None if whole_round or change.battle.winner else removal.latest_unlogged(change)
        if unlogged and not (undone and undone[0].position >= unlogged[1]):
            return removal.put_back(change, unlogged[0])
        if not undone:
            raise Refused("There is nothing to undo yet.")
        if isinstance(undone[0].step, steps.Remove):
            await _undo_removal(db, change, undone[0], undone)
        else:
            await _go_back(db, change, undone)
        return None

    return await replies.act_with_db(service, who, at, job)


async def undo_removal(service: Service, who: Person, at: At, place: int) -> Post:
    """Take back one removal, however long ago it was, and nothing else."""

    async def job(db: AsyncConnection, change: Change) -> Phrase | None:
        position, arrival = removal.find(change, place)
        logged = [] if arrival.round else await log.entries(db, change.saved.id, [position])
        if not logged or logged[0].step != steps.Remove(arrival.fighter.number):
            return removal.put_back(change, place)
        undone = await _to_undo(db, change, whole_round=False)
        await _undo_removal(db, change, logged[0], undone)
        return None

    return await replies.act_with_db(service, who, at, job)


async def _undo_removal(
    db: AsyncConnection, change: Change, entry: LogEntry, undone: Sequence[LogEntry]
) -> None:
    """Undo a removal, together with the steps that the bot took because of it.

    If people have acted since, or a roll has been shown, the fighter is just put back instead.
    """
    asked_for = [e.position for e in undone if not isinstance(e.step, steps.Claim | steps.Enter)]
    if asked_for == [entry.position] == [undone[0].position] and not change.battle.roll_is_shown:
        await _go_back(db, change, undone)
    else:
        removal.put_back_in_the_fight(change, entry)


async def _backwards(db: AsyncConnection, change: Change) -> AsyncIterator[LogEntry]:
    before = change.snapshot.steps
    while page := await log.latest(db, change.saved.id, before=before, most=_READ_AT_A_TIME):
        for entry in page:
            yield entry
        before = page[-1].position


async def _to_undo(db: AsyncConnection, change: Change, whole_round: bool) -> list[LogEntry]:
    """Return the log entries to undo, oldest first, without loading any earlier ones."""
    undone: list[LogEntry] = []
    async for entry in _backwards(db, change):
        undone.insert(0, entry)
        if _is_target(change, entry, whole_round):
            return undone
    claims = [at for at, entry in enumerate(undone) if isinstance(entry.step, steps.Claim)]
    return undone[claims[-1] :] if claims and not whole_round else []


def _is_target(change: Change, entry: LogEntry, whole_round: bool) -> bool:
    """Whether the undo stops at this entry. Automatic claims are skipped, as they would be made again."""
    step = entry.step
    if whole_round:
        return isinstance(step, steps.Round)
    if change.battle.winner:
        return not entry.before.winner  # Whatever ended it.
    if isinstance(step, steps.Claim):
        return step.by not in ("autopilot", "preference")
    if isinstance(step, steps.Remove):
        return step.who not in change.battle.fighters
    return isinstance(step, steps.Round | steps.Pass | steps.GiveUp)


async def _go_back(db: AsyncConnection, change: Change, undone: Sequence[LogEntry]) -> None:
    snapshot, target = change.snapshot, undone[0]
    await log.mark_undone(db, change.saved.id, target.position, snapshot.steps)
    if steps.undo_spends_roll(change.battle, [entry.before for entry in undone]):
        _roll_again(change)
    advance.take(change, steps.Undo(target.position, target.before))
    for plan in snapshot.plans.values():
        plan.reissue_card()
    _restore_queue(change, undone)
    await _reopen_rulings(db, change, undone)
    if isinstance(target.step, steps.Round):
        snapshot.attempts[target.before.round] = snapshot.attempts.get(target.before.round, 0) + 1
        _reopen_orders(change, target.step, await log.rounds(db, change.saved.id, most=1))
    snapshot.still_rounds = snapshot.idle_rounds = 0
    if snapshot.pause != "gm":
        snapshot.pause = None
        # With nobody to wait for, the same thing would happen again before the GM could do anything.
        if not snapshot.awaited() or (
            snapshot.phase == "claiming" and automatic_orders.preferred_claim(change)
        ):
            snapshot.pause = "undo"
    time_limit.restart(change)


def _roll_again(change: Change) -> None:
    """Give the round new dice, and turn the orders that were chosen for the old ones into drafts."""
    snapshot, number = change.snapshot, change.battle.round
    snapshot.attempts[number] = snapshot.attempts.get(number, 0) + 1
    for plan in snapshot.plans.values():
        plan.draft, plan.order = plan.draft or plan.order, None


def _restore_queue(change: Change, undone: Sequence[LogEntry]) -> None:
    """Queue again the fighters whose entry was undone, and unqueue any who are back in the fight."""
    snapshot = change.snapshot
    for step in (entry.step for entry in undone if isinstance(entry.step, steps.Enter)):
        for fighter in step.fighters:
            if all(other.number != fighter.number for other in snapshot.known_to_gm()):
                plan = change.plan(fighter)
                plan.order, plan.draft, plan.opponents = None, None, ()
                snapshot.arrivals.append(Arrival(fighter, plan.due, step.reinforcements, plan.seat))
    snapshot.arrivals = [a for a in snapshot.arrivals if a.fighter.number not in change.battle.fighters]
    arrivals.rename_clashing(snapshot)


async def _reopen_rulings(db: AsyncConnection, change: Change, undone: Sequence[LogEntry]) -> None:
    """Ask again for each ruling that was undone while the round that it is about still stands."""
    for step in (entry.step for entry in undone if isinstance(entry.step, steps.Ruling)):
        if step.round and step.who in change.battle.fighters:
            for played in await log.numbered_round(db, change.saved.id, step.round):
                pending_rulings.reopen(change, played, step.who)


def _reopen_orders(change: Change, played: steps.Round, earlier: Sequence[LogEntry]) -> None:
    """The round's orders come back as drafts, for their players to lock again or change."""
    previous = [entry.step.report.orders for entry in earlier if isinstance(entry.step, steps.Round)]
    for number, order in played.report.orders.items():
        change.snapshot.plans[number] = replace(
            change.snapshot.plans[number],
            order=None,
            draft=None if played.stand_ins.get(number) == "autopilot" else order,
            last=previous[-1].get(number) if previous else None,
            standing=None,
        )
