"""Keeping track of who is around, so that nobody waits for somebody who is not."""

from bot.battle.actions.change import Change
from bot.battle.actions.time_limit import restart
from bot.battle.state.notices import Notice

MISSES_UNTIL_AWAY = 2


def note_action(change: Change) -> None:
    """A person has acted, so the battle is not playing itself. A round under way is not an idle one."""
    change.snapshot.idle_rounds = -1 if change.snapshot.phase == "orders" else 0


def present(change: Change) -> None:
    """The asker is playing: they are waited for again, and a battle that had dozed off goes on."""
    snapshot, seat = change.snapshot, change.seat
    note_action(change)
    if seat:
        snapshot.misses.pop(seat.number, None)
        snapshot.away = [number for number in snapshot.away if number != seat.number]
    if snapshot.pause in ("idle", "undo"):
        snapshot.pause = None
        restart(change)


def note_misses(change: Change, seats: list[int]) -> None:
    """These seats missed a deadline. Too many in a row, and they are away."""
    snapshot = change.snapshot
    for seat in seats:
        snapshot.misses[seat] = snapshot.misses.get(seat, 0) + 1
        if snapshot.misses[seat] >= MISSES_UNTIL_AWAY and snapshot.under_way:
            snapshot.away.append(seat)
            change.announce(Notice("missed_twice", seat))
