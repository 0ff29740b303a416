"""Finding a fighter for a GM, who also knows of the queued reinforcements."""

from dataclasses import replace

from bot.battle.change import Change, Which
from bot.battle.state.snapshot import Arrival, Snapshot
from bot.i18n.phrase import Refused
from bot.parsing import names
from engine.fighter import Fighter


def find(change: Change, which: Which) -> Fighter:
    """Find a fighter by number, by name, or by the start of a name if only one fits."""
    change.require_gm()
    if not isinstance(which, str):
        return change.fighter(which)
    return names.find(which, change.snapshot.known_to_gm(), lambda fighter: fighter.name)


def find_exactly(change: Change, typed: str) -> Fighter:
    """Find a fighter by their whole name, for commands where a wrong guess would do harm."""
    change.require_gm()
    listed = change.snapshot.known_to_gm()
    found = names.matches(typed, listed, lambda fighter: fighter.name)
    if not found:
        raise names.not_found(typed, (fighter.name for fighter in listed))
    # In an old battle a reinforcement may share a player's name. It is listed last, and is the one meant.
    whole = names.key(found[-1].name) == names.key(typed)
    if whole or (len(found) == 1 and names.folded(found[0].name) == names.folded(typed)):
        return found[-1]
    raise Refused("Nobody is called just “{typed}”. Give the whole name: {found}.", typed=typed, found=found)


def find_public(change: Change, which: Which) -> Fighter:
    """Like `find`, but refuse a reinforcement who is still secret."""
    fighter = find(change, which)
    if (arrival := queue_entry(change.snapshot, fighter)) and arrival.reinforcement:
        raise Refused(
            "{fighter} is queued for round {round}. That can be done once they have entered.",
            fighter=fighter,
            round=arrival.round,
        )
    return fighter


def queue_entry(snapshot: Snapshot, fighter: Fighter) -> Arrival | None:
    """The fighter's place in the queue, if they have yet to enter."""
    return next((arrival for arrival in snapshot.arrivals if arrival.fighter is fighter), None)


def swap(change: Change, old: Fighter, new: Fighter) -> None:
    """Replace a fighter in the lobby or the queue. Nothing is logged."""
    snapshot = change.snapshot
    if place := queue_entry(snapshot, old):
        changed = replace(place, fighter=new, numbered=place.numbered and new.name == old.name)
        snapshot.arrivals = [changed if arrival is place else arrival for arrival in snapshot.arrivals]
    else:
        snapshot.battle = replace(change.battle, fighters={**change.battle.fighters, new.number: new})
