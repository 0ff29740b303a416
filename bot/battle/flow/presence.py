"""Keeping track of who is around, so that nobody waits for somebody who is not."""

from collections.abc import Collection

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.flow.time_limit import restart
from bot.battle.state.messages import Away
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Pause, Snapshot
from bot.servers import absences

MISSES_UNTIL_AWAY = 2


def note_action(change: Change) -> None:
    """Note that a person has acted, so that neither this round nor those before it count as idle."""
    change.snapshot.idle_rounds = -1 if change.snapshot.phase == "orders" else 0


def present(change: Change) -> None:
    """Note that the asker is playing. They are waited for again, and an idle battle goes on."""
    snapshot, seat = change.snapshot, change.seat
    note_action(change)
    # One may well join a lobby while away, for a battle that begins later.
    if seat and not (snapshot.phase == "lobby" and seat.number in snapshot.away_until):
        forget_absence(snapshot, seat.number)
    if snapshot.waits_to_carry_on:
        snapshot.pause = None
        restart(change)


def forget_absence(snapshot: Snapshot, seat: int) -> None:
    """Let a seat be waited for, with no missed deadlines counted against it."""
    snapshot.misses.pop(seat, None)
    snapshot.away_until.pop(seat, None)
    snapshot.away = [number for number in snapshot.away if number != seat]


def leave(change: Change, seat: int, until: int) -> None:
    """Stop waiting for somebody until the time that they have given."""
    snapshot = change.snapshot
    snapshot.away, snapshot.away_until[seat] = sorted({*snapshot.away, seat}), until
    if not change.battle.winner and any(
        f.standing and change.plan(f).followed for f in snapshot.run_by(seat)
    ):
        change.announce(Notice("away_until", seat, number=until))


def welcome_back(change: Change, seat: int) -> None:
    """Wait again for somebody who has been away, with a new card and the full time to answer it."""
    snapshot = change.snapshot
    if seat not in (*snapshot.away, *snapshot.away_until):
        return
    forget_absence(snapshot, seat)
    for fighter in snapshot.in_play(seat):
        change.plan(fighter).reissue_card()
    if seat in snapshot.seats_of(snapshot.awaited()):
        restart(change)


async def bring_absences(db: AsyncConnection, change: Change, seated_before: Collection[int]) -> None:
    """Let an absence hold for those who are new to the battle, unless they have come to fight right now."""
    here_now = change.seat_number if change.snapshot.under_way else None
    new = {s.user: n for n, s in change.saved.seats.items() if n not in seated_before and n != here_now}
    if new:
        for user, until in (await absences.away(db, new, change.now)).items():
            leave(change, new[user], until)


def pause_while_all_are_away(change: Change) -> None:
    """Keep the autopilot from fighting alone for people who have said when they are back."""
    snapshot, standing = change.snapshot, change.battle.standing()
    expected = snapshot.away_until.keys() & snapshot.seats_of([f for f in standing if not change.plan(f).npc])
    alone = all(snapshot.plays_itself(fighter.number) for fighter in standing) and not snapshot.playing_out
    pause: Pause | None = "away" if expected and alone and snapshot.under_way else None
    if snapshot.pause in (None, "away") and snapshot.pause != pause and not snapshot.forced:
        snapshot.pause = pause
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
