"""How long people have to answer, and the deadline and reminder that follow from it."""

from bot.battle.change import Change
from bot.servers import quiet_hours
from engine import steps
from engine.battle import Battle


def allowed(change: Change) -> int | None:
    """Return the seconds for the open question: the pace, or half as much again for the first claims."""
    pace = change.snapshot.pace
    if pace is None or change.snapshot.stopped or not change.snapshot.under_way:
        return None
    return pace * 3 // 2 if change.snapshot.opening else pace  # Somebody may have to be asked twice.


def restart(change: Change) -> None:
    """Give the open question its full time, or what the clock had left if that is more."""
    snapshot, usual = change.snapshot, allowed(change)
    left = snapshot.time_left
    if snapshot.deadline:
        left = quiet_hours.between(change.saved.settings, change.now, snapshot.deadline)
    wind(change, usual and max(usual, left))
    snapshot.time_left = left if snapshot.stopped else 0


def note_step(change: Change, step: steps.Step, after: Battle) -> None:
    """Clear the deadline after a round or the last claim, unless the claims interrupted a round."""
    snapshot = change.snapshot
    if isinstance(step, steps.Round):
        snapshot.interrupted = False
    elif snapshot.phase == "orders":
        snapshot.interrupted = True
    claims_end = snapshot.phase == "claiming" and after.turn is None
    if (isinstance(step, steps.Round) or claims_end) and not snapshot.interrupted:
        snapshot.deadline, snapshot.remind_at, snapshot.time_left = None, None, 0


def wind(change: Change, seconds: int | None) -> None:
    """Set the deadline this far ahead. The reminder comes when a quarter of the usual time is left."""
    snapshot, settings, usual = change.snapshot, change.saved.settings, allowed(change)
    snapshot.deadline = snapshot.remind_at = snapshot.forced = None
    if seconds is not None and usual is not None:
        snapshot.deadline = quiet_hours.after(settings, change.now, seconds)
        if seconds > usual // 4:
            snapshot.remind_at = quiet_hours.after(settings, change.now, seconds - usual // 4)
