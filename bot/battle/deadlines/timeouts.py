"""What happens when a battle's time comes: a reminder, a timeout, its lapse or its closing."""

import logging
from contextlib import suppress

from bot.battle.change import Change
from bot.battle.flow import lapse, notify, presence, time_limit
from bot.battle.flow.advance import stall
from bot.battle.service import Service, Work, find
from bot.battle.state.messages import ToGm
from bot.battle.state.notices import Notice
from bot.battle.store import damage, messages
from bot.battle.store.unreadable import Unreadable
from bot.outbox.destination import Destination
from bot.parsing.lengths import DAY, MINUTE
from bot.servers import quiet_hours
from bot.store.failures import Unavailable

logger = logging.getLogger(__name__)

_LATEST = 2 * MINUTE


async def wake_or_pause(service: Service, battle: int, listening_since: int, *, stuck: bool) -> None:
    """Wake a battle, and pause it if that fails. `stuck` says that the database failed at the last try."""
    try:
        await wake(service, battle, max(listening_since, service.now() - _LATEST if stuck else 0))
    except Unavailable:
        raise
    except Exception:
        logger.exception("Battle %d failed at its deadline, and is paused", battle)
        await service.act(None, battle, stall)


async def wake(service: Service, battle: int, listening_since: int) -> None:
    """Do what is due in a battle. If somebody got there first, nothing is due and nothing happens."""

    async def job(work: Work) -> None:
        try:
            saved = await find(work.db, battle)
        except Unreadable as damaged:
            return await give_up_on(work, damaged)
        change = work.change(saved, None)
        _wake(change, listening_since)
        if saved.settings_lost and await damage.note(work.db, battle, "settings_lost"):
            change.tell_gms(Notice("settings_lost"))
        return None

    await service.transact(job)


async def set_back(service: Service, battle: int, seconds: int) -> None:
    """Bring a deadline back when the clock is set back, but leave at least the usual time."""

    def action(change: Change) -> None:
        snapshot, now = change.snapshot, change.now
        if snapshot.closes_at:
            snapshot.closes_at = min(snapshot.closes_at, now + DAY)
        if snapshot.deadline and (usual := time_limit.allowed(change)):
            left = quiet_hours.between(change.saved.settings, now, snapshot.deadline)
            # One that is sooner than the wrong time was set before it, and may have been extended.
            if left > usual and snapshot.deadline > now + seconds:
                moved = quiet_hours.between(change.saved.settings, now + seconds, snapshot.deadline)
                time_limit.wind(change, max(usual, moved))

    with suppress(Unreadable):
        await service.act(None, battle, action)


def _wake(change: Change, listening_since: int) -> None:
    snapshot, now = change.snapshot, change.now
    if snapshot.think_at:
        return  # Any action on the battle, even this one, makes the service ask the autopilot again.
    for seat in [seat for seat, until in snapshot.away_until.items() if until <= now]:
        presence.welcome_back(change, seat)
    if snapshot.closes_at and snapshot.closes_at <= now:
        change.close()
    elif snapshot.lapses_at and snapshot.lapses_at <= now:
        lapse.call_off(change)
    elif snapshot.deadline and snapshot.deadline <= now:
        if snapshot.deadline <= listening_since:
            time_limit.restart(change)  # Nobody could answer, so nobody is timed out.
        else:
            snapshot.forced = "deadline"
    elif snapshot.deadline and snapshot.remind_at and snapshot.remind_at <= now:
        snapshot.remind_at = None
        notify.remind(change)


async def give_up_on(work: Work, damaged: Unreadable) -> None:
    """Stop waking a damaged battle, so that it cannot hold up the others, and tell its GMs."""
    await damage.stop(work.db, damaged.id)
    gms = [seat for seat in damaged.seats.values() if seat.gm]
    notices = [(Destination(gm.user, dm=True), ToGm(gm.number, Notice("unreadable"))) for gm in gms]
    if notices:
        await messages.queue(work.db, damaged.id, notices)
    work.destinations |= dict.fromkeys(destination for destination, _ in notices)
