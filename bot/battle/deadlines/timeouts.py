"""What happens when a battle's time comes: a reminder, a timeout or its closing."""

from bot.battle.actions import ending, flow, time_limit
from bot.battle.actions.change import Change
from bot.battle.actions.service import Service, Work, find
from bot.battle.state.messages import Reminder, ToGm
from bot.battle.state.notices import Notice
from bot.battle.store import damage, messages
from bot.battle.store.unreadable import Unreadable
from bot.outbox.destination import Destination
from bot.parsing.lengths import MINUTE

# A deadline that is noticed later than this passed while the machine slept or the database was stuck.
_LATEST = 2 * MINUTE


async def wake(service: Service, battle: int, listening_since: int) -> None:
    """An ordinary action: if somebody got there first, the time has not come and nothing happens."""

    async def job(work: Work) -> None:
        try:
            saved = await find(work.db, battle)
        except Unreadable as damaged:
            await give_up_on(work, damaged)
        else:
            _wake(work.change(saved, None), listening_since)

    await service.transact(job)


def _wake(change: Change, listening_since: int) -> None:
    snapshot, now = change.snapshot, change.now
    if snapshot.closes_at and snapshot.closes_at <= now:
        ending.shut(change)
    elif snapshot.deadline and snapshot.deadline <= now:
        if snapshot.deadline <= listening_since or now - snapshot.deadline > _LATEST:
            time_limit.restart(change)  # Nobody could answer, so nobody is timed out.
        else:
            flow.time_out(change)
    elif snapshot.deadline and snapshot.remind_at and snapshot.remind_at <= now:
        snapshot.remind_at = None
        for seat in snapshot.seats_of(snapshot.awaited()):
            change.dm(seat, Reminder(seat, snapshot.deadline))


async def give_up_on(work: Work, damaged: Unreadable) -> None:
    """Stop waking a damaged battle, so that it cannot hold up the others, and tell its GMs."""
    await damage.stop(work.db, damaged.id)
    gms = [seat for seat in damaged.seats.values() if seat.gm]
    notices = [(Destination(gm.user, dm=True), ToGm(gm.number, Notice("unreadable"))) for gm in gms]
    if notices:
        await messages.queue(work.db, damaged.id, notices)
    work.destinations |= dict.fromkeys(destination for destination, _ in notices)


def stall(change: Change) -> None:
    """For a fault of our own at a deadline: pause, rather than fail again and again."""
    snapshot = change.snapshot
    snapshot.pause, snapshot.deadline, snapshot.remind_at, snapshot.closes_at = "gm", None, None, None
    change.tell_gms(Notice("stalled"))
