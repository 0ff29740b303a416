"""Who gets a DM after a change. Somebody who never opens the channel must still know where they stand."""

from bot.battle.change import Change
from bot.battle.flow import pending_rulings
from bot.battle.state.messages import Card, Decided, News, Outcome, Reminder
from bot.outbox.destination import Destination
from bot.servers.quiet_hours import is_quiet
from engine import steps
from engine.rout import losing_side


def send_cards(change: Change) -> None:
    """Queue one card for each seat that has been asked something, or whose card is no longer true."""
    snapshot, told = change.snapshot, change.snapshot.told
    if snapshot.seal is None:
        _send_lobby_cards(change)
        return
    _note_lost_fighters(change)
    change.cards |= _to_hear_the_winner(change) | _paused_for_idleness(change)
    if not snapshot.think_at:  # The autopilot may yet make a question needless.
        _ask_for_claims(change)
    loud = {seat for seat in change.cards if _is_notified(change, seat)}
    pending_rulings.send(change, getting_cards=loud)
    _tell_rulings(change, getting_cards=loud)
    _tell_gms(change, getting_cards=loud)
    seats, since = change.cards | change.quiet_cards, tuple(told.steps)
    for seat in sorted(seats):
        taken, again = _taken_from(change, seat), seat in told.notifications
        change.dm(seat, Card(seat, quiet=seat not in loud, taken=taken, since=since, again=again))
        told.notifications[seat] = told.notifications.get(seat, 0) + (seat in loud)
    change.cards, change.quiet_cards = set(), set()
    if snapshot.phase != "claiming" and not snapshot.think_at:
        for seat in sorted(_holding_cards(change) - seats) if since else ():
            change.dm(seat, Card(seat, quiet=True, since=since, again=True, if_changed=True))
        told.steps = []


def remind(change: Change) -> None:
    """Remind those who are awaited of the deadline."""
    snapshot, counts = change.snapshot, change.snapshot.told.notifications
    assert snapshot.deadline
    for seat in snapshot.seats_of(snapshot.awaited()):
        if not snapshot.asked_enough(seat):
            change.dm(seat, Reminder(seat, snapshot.deadline))
            counts[seat] = counts.get(seat, 0) + 1


def _is_notified(change: Change, seat: int) -> bool:
    """Say whether a seat's card notifies. One that only answers its reader's own tap does not."""
    snapshot = change.snapshot
    if seat in snapshot.away_until or (snapshot.asked_enough(seat) and not snapshot.stopped):
        return False
    is_gms_end = snapshot.battle.winner and seat in change.gms
    return seat != change.cause or not (seat in snapshot.told.notifications or is_gms_end)


def _send_lobby_cards(change: Change) -> None:
    """Tell those who have joined if their fighter is taken away or the battle is called off."""
    for seat in sorted(change.saved.seats.keys() - {change.seat_number}):
        if (taken := _taken_from(change, seat)) or seat in change.cards:
            change.dm(seat, Card(seat, taken=taken))
    change.cards = set()


def _ask_for_claims(change: Change) -> None:
    """Ask those who owe a claim and have no menu yet, and renew the menus that are out of date."""
    snapshot, told = change.snapshot, change.snapshot.told
    claiming = snapshot.phase == "claiming"
    owing = snapshot.seats_of(snapshot.awaited()) if claiming else []
    asked = [] if snapshot.stopped else owing
    moved_on = told.question != snapshot.question
    change.cards.update(seat for seat in asked if seat not in told.claiming)
    if moved_on or any(isinstance(e.step, steps.Correct | steps.Rename | steps.Undo) for e in change.entries):
        change.quiet_cards.update(owing)
    if claiming and snapshot.interrupted and moved_on:
        # No order can be given until the claims are made, and a list of fighters may be untrue by now.
        change.quiet_cards.update(seat for seat in _holding_cards(change) if _may_use_card(change, seat))
    for seat in (change.cards | change.quiet_cards) if claiming else ():
        for fighter in snapshot.in_play(seat):
            change.plan(fighter).reissue_card()
    told.claiming, told.question = asked, snapshot.question


def _holding_cards(change: Change) -> set[int]:
    """Find the seats that are sent cards, since they play a standing fighter."""
    snapshot = change.snapshot
    played = [f for f in snapshot.battle.standing() if not snapshot.plays_itself(f.number)]
    return set(snapshot.seats_of(played)) if snapshot.under_way else set()


def _may_use_card(change: Change, seat: int) -> bool:
    theirs = change.snapshot.run_by(seat)
    return seat in change.gms or len(theirs) > 1 or change.plan(theirs[0]).order is None


def _note_lost_fighters(change: Change) -> None:
    """Send a card to a player who lost a fighter, and to a GM who lost the last that they played by hand."""
    snapshot = change.snapshot
    kept = {f.number: snapshot.plans[f.number].seat for f in snapshot.everybody() if f.standing}
    for number, seat in change.before.followed.items():
        if seat is None or kept.get(number) == seat or number in change.seen_to_leave:
            continue
        if not (snapshot.plans[number].npc and snapshot.in_play(seat)):
            change.cards.add(seat)
        elif number in kept:  # It was handed on, and their card still lists it.
            change.quiet_cards.add(seat)


def _taken_from(change: Change, seat: int) -> tuple[str, ...]:
    """Name the fighters that a GM took from a player, since the player's card would not mention them."""
    snapshot, before = change.snapshot, change.before
    theirs = {fighter.number for fighter in snapshot.run_by(seat)} | change.seen_to_leave
    had = (number for number, by in before.followed.items() if by == seat and not snapshot.plans[number].npc)
    return () if seat == change.cause else tuple(before.names[n] for n in had if n not in theirs)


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


def _tell_rulings(change: Change, getting_cards: set[int]) -> None:
    """Tell a player what the GM made of their deed, unless their card does."""
    snapshot = change.snapshot
    for entry in change.entries:
        if isinstance(entry.step, steps.Ruling) and not entry.step.automatic:
            player = change.saved.seats.get(snapshot.plans[entry.step.who].seat or 0)
            if player and player.number not in (change.cause, *snapshot.unasked, *getting_cards):
                change.messages.append((Destination(player.user, dm=True), News((entry.position,))))


def _tell_gms(change: Change, getting_cards: set[int]) -> None:
    """Tell the GMs of a hero's fall and of the end, and ask them once what to do with a decided fight."""
    snapshot, battle = change.snapshot, change.battle
    if not change.entries:
        return
    stood = {fighter.number for entry in change.entries for fighter in entry.before.standing()}
    fallen = tuple(n for n, f in battle.fighters.items() if f.is_hero and f.status == "out" and n in stood)
    ended = bool(battle.winner and not change.before.winner)
    rounds = [entry.position for entry in change.entries if isinstance(entry.step, steps.Round)]
    # A card says as much, but in quiet hours it notifies nobody.
    informed = {change.cause, *(() if is_quiet(change.saved.settings, change.now) else getting_cards)}
    for gm in change.gms:
        if (fallen or ended) and gm not in informed:
            change.dm(gm, Outcome(gm, fallen, ended, max(rounds, default=None)), hold=True)
    if snapshot.decided or snapshot.think_at or battle.round == 1 or snapshot.left_to_itself():
        return
    side = losing_side(battle)
    if side and all(arrival.fighter.side != side for arrival in snapshot.arrivals):
        snapshot.decided = True
        for gm in change.gms:
            change.dm(gm, Decided(gm, side, quiet=gm == change.cause), hold=True)
