"""Who gets a DM after a change. Somebody who never opens the channel must still know where they stand."""

from bot.battle.change import Change
from bot.battle.flow import pending_rulings
from bot.battle.state.messages import Card


def send_cards(change: Change) -> None:
    """Queue one card for each seat that has been asked something, or whose part has ended."""
    if change.snapshot.seal is None:
        _send_lobby_cards(change)
        return
    _ask_again_after_a_pause(change)
    seats = (
        change.cards
        | _newly_asked_to_claim(change)
        | _lost_a_fighter(change)
        | _to_hear_the_winner(change)
        | _paused_for_idleness(change)
    )
    pending_rulings.send(change, getting_cards=seats)
    for seat in sorted(seats | change.quiet_cards):
        change.dm(seat, Card(seat, quiet=seat not in seats, taken=_taken_from(change, seat)))
    change.cards, change.quiet_cards = set(), set()


def _send_lobby_cards(change: Change) -> None:
    """Tell those who have joined if their fighter is taken away or the battle is called off."""
    for seat in sorted(change.saved.seats.keys() - {change.seat_number}):
        if (taken := _taken_from(change, seat)) or seat in change.cards:
            change.dm(seat, Card(seat, taken=taken))
    change.cards = set()


def _ask_again_after_a_pause(change: Change) -> None:
    """Give a resumed claim a new question, so that the board is posted anew and notifies people."""
    snapshot, before = change.snapshot, change.before
    resumed = before.stopped and not snapshot.stopped
    if resumed and snapshot.phase == "claiming" and snapshot.question == before.question:
        snapshot.question, change.board_changed = change.new_question(), True


def _newly_asked_to_claim(change: Change) -> set[int]:
    snapshot, before = change.snapshot, change.before
    if snapshot.phase != "claiming" or snapshot.stopped:
        return set()
    told = before.claiming if snapshot.question == before.question else ()
    return set(snapshot.seats_of(snapshot.awaited())).difference(told)


def _lost_a_fighter(change: Change) -> set[int]:
    """Find the players who lost a fighter, and any GM who lost the last one that they played by hand."""
    snapshot = change.snapshot
    kept = {f.number: snapshot.plans[f.number].seat for f in snapshot.everybody() if f.standing}
    return {
        seat
        for number, seat in change.before.followed.items()
        if seat is not None and kept.get(number) != seat and number not in change.seen_to_leave
        if not (snapshot.plans[number].npc and snapshot.in_play(seat))
    }


def _taken_from(change: Change, seat: int) -> tuple[str, ...]:
    """Name the fighters that a GM took from a player, since the player's card would not mention them."""
    snapshot, before = change.snapshot, change.before
    theirs = {fighter.number for fighter in snapshot.run_by(seat)} | change.seen_to_leave
    had = (number for number, by in before.followed.items() if by == seat and not snapshot.plans[number].npc)
    return tuple(before.names[number] for number in had if number not in theirs)


def _to_hear_the_winner(change: Change) -> set[int]:
    """Find everybody who has played, if the battle has just ended or its end was undone."""
    snapshot = change.snapshot
    if snapshot.battle.winner == change.before.winner:
        return set()
    plans = (snapshot.plans[fighter.number] for fighter in snapshot.everybody())
    played = [*plans, *(plan for plan in snapshot.plans.values() if plan.last)]
    return {plan.seat for plan in played if plan.seat is not None and plan.followed}


def _paused_for_idleness(change: Change) -> set[int]:
    """Find everybody with a standing fighter if the battle has just paused, so that they can resume it."""
    snapshot = change.snapshot
    just_paused = snapshot.pause == "idle" and change.entries
    return set(snapshot.seats_of(snapshot.battle.standing())) if just_paused else set()
