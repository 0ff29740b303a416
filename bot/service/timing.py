"""Setting a battle's deadline and reminder, and keeping track of who is around."""

from bot.service.change import Change
from bot.state import quiet
from bot.state.letters import Notice
from bot.state.settings import MINUTE

MISSES_UNTIL_AWAY = 2


def allowed(change: Change) -> int | None:
    """Seconds for the question that is open: a round, or a quarter of that for a claim."""
    pace = change.game.pace
    if pace is None or change.game.stopped or not change.game.under_way:
        return None
    return max(MINUTE, pace // 4) if change.game.phase == "claiming" else pace


def restart(change: Change) -> None:
    """Give the open question its full time."""
    wind(change, allowed(change))


def wind(change: Change, seconds: int | None) -> None:
    """The reminder comes when a quarter of the usual time is left."""
    game, settings, usual = change.game, change.stored.settings, allowed(change)
    game.deadline = game.remind_at = None
    if seconds is not None and usual is not None:
        game.deadline = quiet.after(settings, change.now, seconds)
        if seconds > usual // 4:
            game.remind_at = quiet.after(settings, change.now, seconds - usual // 4)


def note_action(change: Change) -> None:
    """A person has acted, so the battle is not playing itself. A round under way is not an idle one."""
    change.game.idle_rounds = -1 if change.game.phase == "orders" else 0


def present(change: Change) -> None:
    """The asker is playing: they are waited for again, and a battle that had dozed off goes on."""
    game, seat = change.game, change.seat
    note_action(change)
    if seat:
        game.misses.pop(seat.number, None)
        game.away = [number for number in game.away if number != seat.number]
    if game.pause in ("idle", "undo"):
        game.pause = None
        restart(change)


def note_misses(change: Change, seats: list[int]) -> None:
    game = change.game
    for seat in seats:
        game.misses[seat] = game.misses.get(seat, 0) + 1
        if game.misses[seat] >= MISSES_UNTIL_AWAY and game.under_way:
            game.away.append(seat)
            change.announce(Notice("missed_twice", seat))
