"""Keeping track of who is around, so that nobody waits for somebody who is not."""

from bot.battle.change import Change
from bot.battle.flow.time_limit import restart
from bot.battle.state.messages import Away
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Snapshot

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


def absent(snapshot: Snapshot) -> list[int]:
    """The seats that owe an order and have not even begun one. A claim is too brief to show absence."""
    owing = snapshot.seats_of(snapshot.awaited()) if snapshot.phase == "orders" else []
    return [s for s in owing if not any(snapshot.plans[f.number].draft for f in snapshot.in_play(s))]


def set_away(change: Change, seat: int) -> None:
    """Stop waiting for somebody, and tell them how to come back."""
    change.snapshot.away.append(seat)
    change.dm(seat, Away(seat))


def note_misses(change: Change, seats: list[int]) -> None:
    """These seats missed a deadline. Too many in a row, and they are away."""
    snapshot = change.snapshot
    for seat in seats:
        snapshot.misses[seat] = snapshot.misses.get(seat, 0) + 1
        if snapshot.misses[seat] >= MISSES_UNTIL_AWAY and snapshot.under_way and snapshot.in_play(seat):
            set_away(change, seat)
            change.announce(Notice("missed_twice", seat))
