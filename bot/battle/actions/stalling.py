"""What becomes of a battle when the bot itself fails."""

from bot.battle.actions.change import Change
from bot.battle.state.notices import Notice


def stall(change: Change) -> None:
    """Pause and tell the GMs, rather than fail again and again."""
    snapshot = change.snapshot
    snapshot.pause, snapshot.deadline, snapshot.remind_at, snapshot.closes_at = "gm", None, None, None
    change.tell_gms(Notice("stalled"))
