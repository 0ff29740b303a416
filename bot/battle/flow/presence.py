"""Keeping track of who is around, so that nobody waits for somebody who is not."""

from bot.battle.change import Change
from bot.battle.flow.time_limit import restart
from bot.battle.state.messages import Away
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Snapshot

MISSES_UNTIL_AWAY = 2


def note_action(change: Change) -> None:
    """Note that a person has acted, so that neither this round nor those before it count as idle."""
    change.snapshot.idle_rounds = -1 if change.snapshot.phase == "orders" else 0


def present(change: Change) -> None:
    """Note that the asker is playing. They are waited for again, and an idle battle goes on."""
    snapshot, seat = change.snapshot, change.seat
    note_action(change)
    if seat:
        snapshot.misses.pop(seat.number, None)
        snapshot.away = [number for number in snapshot.away if number != seat.number]
    if snapshot.pause in ("idle", "undo"):
        snapshot.pause = None
        restart(change)


def absent(snapshot: Snapshot) -> list[int]:
    """List the seats that owe an order and have not begun one. A missed claim does not count."""
    owing = snapshot.seats_of(snapshot.awaited()) if snapshot.phase == "orders" else []
    return [s for s in owing if not any(snapshot.plans[f.number].draft for f in snapshot.in_play(s))]


def set_away(change: Change, seat: int) -> None:
    """Stop waiting for somebody, and tell them how to come back."""
    change.snapshot.away.append(seat)
    change.dm(seat, Away(seat))


def note_misses(change: Change, seats: list[int]) -> None:
    """Count a missed deadline for these seats, and mark those with too many in a row as away."""
    snapshot = change.snapshot
    for seat in seats:
        snapshot.misses[seat] = snapshot.misses.get(seat, 0) + 1
        if snapshot.misses[seat] >= MISSES_UNTIL_AWAY and snapshot.under_way and snapshot.in_play(seat):
            set_away(change, seat)
            change.announce(Notice("missed_twice", seat))
