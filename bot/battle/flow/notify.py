"""Who gets a DM after a change. Somebody who never opens the channel must still know where they stand."""

from bot.battle.change import Change
from bot.battle.flow import pending_rulings
from bot.battle.state.messages import Card


def send_cards(change: Change) -> None:
    """Queue one card for each seat that has been asked something, or whose part has ended."""
    if change.snapshot.seal is None:
        _inform_in_the_lobby(change)
        return
    _ask_again_after_a_pause(change)
    seats = change.cards | _to_claim(change) | _bereft(change) | _at_the_end(change) | _dozing(change)
    pending_rulings.send(change, getting_cards=seats)
    for seat in sorted(seats | change.quiet_cards):
        change.dm(seat, Card(seat, quiet=seat not in seats, taken=_taken_from(change, seat)))
    change.cards, change.quiet_cards = set(), set()


def _inform_in_the_lobby(change: Change) -> None:
    """Somebody who has joined waits for a card, so they hear if none is going to come."""
    for seat in sorted(change.saved.seats.keys() - {change.seat_number}):
        if (taken := _taken_from(change, seat)) or seat in change.cards:
            change.dm(seat, Card(seat, taken=taken))
    change.cards = set()


def _ask_again_after_a_pause(change: Change) -> None:
    """An edit notifies nobody, and only a new question makes the board a new message."""
    snapshot, found = change.snapshot, change.found
    resumed = found.stopped and not snapshot.stopped
    if resumed and snapshot.phase == "claiming" and snapshot.question == found.question:
        snapshot.question, change.board_changed = change.new_question(), True


def _to_claim(change: Change) -> set[int]:
    snapshot, found = change.snapshot, change.found
    if snapshot.phase != "claiming" or snapshot.stopped:
        return set()
    told = found.claiming if snapshot.question == found.question else ()
    return set(snapshot.seats_of(snapshot.awaited())).difference(told)


def _bereft(change: Change) -> set[int]:
    """A player hears of each fighter that they lose, and a GM of the last that they played by hand."""
    snapshot = change.snapshot
    kept = {f.number: snapshot.plans[f.number].seat for f in snapshot.everybody() if f.standing}
    return {
        seat
        for number, seat in change.found.followed.items()
        if seat is not None and kept.get(number) != seat and number not in change.seen_to_leave
        if not (snapshot.plans[number].npc and snapshot.in_play(seat))
    }


def _taken_from(change: Change, seat: int) -> tuple[str, ...]:
    """A player's fighters that are no longer theirs at all, of whom their card would say nothing."""
    snapshot, found = change.snapshot, change.found
    theirs = {fighter.number for fighter in snapshot.run_by(seat)} | change.seen_to_leave
    had = (number for number, by in found.followed.items() if by == seat and not snapshot.plans[number].npc)
    return tuple(found.names[number] for number in had if number not in theirs)


def _at_the_end(change: Change) -> set[int]:
    """Everybody who has played hears who won, and hears if that is undone."""
    snapshot = change.snapshot
    if snapshot.battle.winner == change.found.winner:
        return set()
    plans = (snapshot.plans[fighter.number] for fighter in snapshot.everybody())
    played = [*plans, *(plan for plan in snapshot.plans.values() if plan.last)]
    return {plan.seat for plan in played if plan.seat is not None and plan.followed}


def _dozing(change: Change) -> set[int]:
    """When the battle dozes off, even those who are not waited for get a card, which can wake it."""
    snapshot = change.snapshot
    dozed_off = snapshot.pause == "idle" and change.entries
    return set(snapshot.seats_of(snapshot.battle.standing())) if dozed_off else set()
