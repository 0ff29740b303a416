"""How long people have to answer, and the deadline and reminder that follow from it."""

from bot.battle.actions.change import Change
from bot.parsing.lengths import MINUTE
from bot.servers import quiet_hours


def allowed(change: Change) -> int | None:
    """Seconds for the question that is open: a round, or a quarter of that for a claim."""
    pace = change.snapshot.pace
    if pace is None or change.snapshot.stopped or not change.snapshot.under_way:
        return None
    return max(MINUTE, pace // 4) if change.snapshot.phase == "claiming" else pace


def restart(change: Change) -> None:
    """Give the open question its full time."""
    wind(change, allowed(change))


def wind(change: Change, seconds: int | None) -> None:
    """Set the deadline this far ahead. The reminder comes when a quarter of the usual time is left."""
    snapshot, settings, usual = change.snapshot, change.saved.settings, allowed(change)
    snapshot.deadline = snapshot.remind_at = None
    if seconds is not None and usual is not None:
        snapshot.deadline = quiet_hours.after(settings, change.now, seconds)
        if seconds > usual // 4:
            snapshot.remind_at = quiet_hours.after(settings, change.now, seconds - usual // 4)
