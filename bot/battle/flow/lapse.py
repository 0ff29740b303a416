"""Calling off a lobby or a duel that people have left, so that it does not hold its place for ever."""

from bot.battle.change import Change
from bot.battle.flow import advance
from bot.battle.state.notices import Notice
from bot.parsing.lengths import DAY, HOUR
from engine import steps

_LEFT_FOR = 28 * DAY


def renew(change: Change) -> None:
    """Set when the battle lapses. Only somebody who has a seat in it can put that off."""
    snapshot, latest = change.snapshot, change.now + _LEFT_FOR
    if snapshot.closed or not (snapshot.duel or snapshot.phase == "lobby"):
        snapshot.lapses_at = None
    elif change.seat or not snapshot.lapses_at or snapshot.lapses_at > latest:
        snapshot.lapses_at = latest
    elif snapshot.lapses_at <= change.now:
        snapshot.lapses_at = change.now + HOUR  # Calling it off may have failed, so do not try again at once.


def call_off(change: Change) -> None:
    """End a duel as a draw, or close a lobby."""
    change.announce(Notice("lapsed"))
    if change.snapshot.under_way:
        advance.take(change, steps.End())
    else:
        change.close()
