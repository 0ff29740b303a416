"""Keeping track of those whom a GM has removed, and putting them back."""

from dataclasses import replace

from bot.battle.actions.gm import lookup
from bot.battle.actions.setup import arrivals
from bot.battle.change import Change
from bot.battle.flow import advance, presence
from bot.battle.state import name_numbers
from bot.battle.state.history import LogEntry
from bot.battle.state.snapshot import Arrival, Snapshot
from bot.i18n.phrase import Phrase, Refused
from engine import steps
from engine.claiming import decided
from engine.fighter import Fighter

_BACK = -1  # Marks a removal as undone. It stays listed, since buttons refer to removals by index.


def remember(snapshot: Snapshot, fighter: Fighter) -> int:
    """Remember a fighter who is about to be removed, and return their index in `removed`."""
    for place, (_, arrival) in enumerate(snapshot.removed):
        if 0 < arrival.fighter.number == fighter.number:
            snapshot.removed[place] = (_BACK, arrival)
    snapshot.removed.append((snapshot.steps, lookup.queue_entry(snapshot, fighter) or Arrival(fighter, 0)))
    return len(snapshot.removed) - 1


def is_back(snapshot: Snapshot, place: int) -> bool:
    """Say whether the removal at this index in `removed` has been taken back."""
    position, arrival = snapshot.removed[place]
    number = arrival.fighter.number
    return position == _BACK or bool(number and any(f.number == number for f in snapshot.known_to_gm()))


def find(change: Change, place: int) -> tuple[int, Arrival]:
    """Return a removal as (the log's length then, the fighter), or refuse if the fighter is back."""
    change.require_gm()
    if place >= len(change.snapshot.removed) or is_back(change.snapshot, place):
        raise Refused("That fighter is already back.")
    return change.snapshot.removed[place]


def put_back(change: Change, place: int) -> Phrase:
    """Put back a fighter who was removed from the lobby or the queue."""
    _, arrival = find(change, place)
    change.require_going()
    snapshot = change.snapshot
    snapshot.removed[place] = (_BACK, arrival)
    if not arrival.reinforcement:
        return Phrase("{fighter} is back.", fighter=arrivals.readmit(change, arrival.fighter))
    arrivals.require_room(snapshot, 1)
    (arrival,) = name_numbers.settled([replace(arrival, numbered=False)], snapshot.known_to_gm())
    numbered = arrival.numbered or snapshot.removed[place][1].numbered
    due = max(arrival.round, arrivals.next_entry(snapshot))
    snapshot.arrivals.append(replace(arrival, round=due, numbered=numbered))
    return Phrase("{fighter} is queued again, for round {round}.", fighter=arrival.fighter, round=due)


def put_back_in_the_fight(change: Change, removal: LogEntry) -> None:
    """Put back a fighter who was removed from the fight, without undoing anything since."""
    assert isinstance(removal.step, steps.Remove)
    fighter = removal.before.fighters[removal.step.who]
    arrivals.require_free_name(fighter.name, change.snapshot.everybody())
    arrivals.require_room(change.snapshot, 1)
    if not decided(change.battle):
        change.require_going()
    presence.note_action(change)
    plan = change.plan(fighter)
    plan.order = plan.draft = None
    plan.reissue_card()
    advance.take(change, steps.PutBack(fighter.number, removal.position, removal.before))
    arrivals.rename_clashing(change.snapshot)
