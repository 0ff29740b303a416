"""What happens when a battle's time comes: a reminder, a timeout or its closing."""

from bot.service import ending, flow, timing
from bot.service.change import Change
from bot.service.core import Service, Work, find
from bot.state.letters import Destination, Notice, Reminder, ToGm
from bot.state.settings import MINUTE
from bot.store import battles, outbox

# A deadline that is noticed later than this passed while the machine slept or the database was stuck.
_LATEST = 2 * MINUTE


async def wake(service: Service, battle: int, listening_since: int) -> None:
    """An ordinary action: if somebody got there first, the time has not come and nothing happens."""

    async def job(work: Work) -> None:
        try:
            stored = await find(work.db, battle)
        except battles.Unreadable as damaged:
            await give_up_on(work, damaged)
        else:
            _wake(work.change(stored, None), listening_since)

    await service.transact(job)


def _wake(change: Change, listening_since: int) -> None:
    game, now = change.game, change.now
    if game.closes_at and game.closes_at <= now:
        ending.shut(change)
    elif game.deadline and game.deadline <= now:
        if game.deadline <= listening_since or now - game.deadline > _LATEST:
            timing.restart(change)  # Nobody could answer, so nobody is timed out.
        else:
            awaited = game.seats_of(game.awaited())
            flow.force(change)
            timing.note_misses(change, awaited)
    elif game.deadline and game.remind_at and game.remind_at <= now:
        game.remind_at = None
        for seat in game.seats_of(game.awaited()):
            change.dm(seat, Reminder(seat, game.deadline))


async def give_up_on(work: Work, damaged: battles.Unreadable) -> None:
    """Stop a damaged battle's clock, so that it cannot hold up the others, and tell its GMs."""
    await battles.update(work.db, damaged.id, wake=None)
    gms = [seat for seat in damaged.seats.values() if seat.gm]
    letters = [(Destination(gm.user, dm=True), ToGm(gm.number, Notice("unreadable"))) for gm in gms]
    if letters:
        await outbox.queue(work.db, damaged.id, letters)
    work.destinations |= dict.fromkeys(destination for destination, _ in letters)


def stall(change: Change) -> None:
    """For a fault of our own at a deadline: pause, rather than fail again and again."""
    game = change.game
    game.pause, game.deadline, game.remind_at, game.closes_at = "gm", None, None, None
    change.tell_gms(Notice("stalled"))
