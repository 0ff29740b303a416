"""The game master's tools. Each is announced in the channel."""

from typing import Literal

from bot.battle.actions.gm import lookup, removal
from bot.battle.actions.play import claims
from bot.battle.change import Change, Which, require_change
from bot.battle.flow import advance, presence, time_limit
from bot.battle.state.notices import Notice, Remark
from bot.i18n.phrase import Phrase, Refused
from bot.servers import quiet_hours
from engine import steps
from engine.fighter import Side


def _require_gm_under_way(change: Change) -> None:
    change.require_gm()
    change.require_under_way()
    presence.note_action(change)


def resolve_now(change: Change) -> None:
    """Go on as if the deadline had come, but count nobody as having missed it."""
    _require_gm_under_way(change)
    change.announce(Notice("resolved_now"))
    if change.snapshot.pause != "gm":
        change.snapshot.pause = None
    change.snapshot.forced = "gm"


def extend(change: Change, seconds: int | None) -> None:
    """Extend the deadline by `seconds`, or by the usual time for the open question."""
    _require_gm_under_way(change)
    snapshot, usual = change.snapshot, time_limit.allowed(change)
    if snapshot.deadline is None or usual is None:
        raise Refused("There is no deadline to extend just now.")
    left = quiet_hours.between(change.saved.settings, change.now, snapshot.deadline)
    snapshot.note_unlogged("extend", number=snapshot.deadline, question=snapshot.question)
    time_limit.wind(change, left + (seconds or usual))
    change.announce(Notice("extended", number=snapshot.deadline))


def pause(change: Change) -> None:
    _require_gm_under_way(change)
    if change.snapshot.pause == "gm":
        raise Refused("The battle is already paused.")
    change.snapshot.pause = "gm"
    time_limit.restart(change)
    change.announce(Notice("paused"))


def resume(change: Change) -> None:
    """End a pause. If the bot still cannot post in the channel, the battle pauses again."""
    snapshot = change.snapshot
    if not (snapshot.duel and change.seat):  # Only a fault stops a duel, so its fighters may go on.
        change.require_gm()
    change.require_going()
    if not snapshot.stopped:
        raise Refused("The battle is not paused.")
    presence.note_action(change)
    snapshot.pause = snapshot.fault = None
    time_limit.restart(change)
    change.announce(Notice("goes_on" if snapshot.duel else "resumed"))


def set_pace(change: Change, seconds: int | None) -> Phrase | None:
    """Change the time for a round, without bringing the current deadline forward."""
    change.require_gm()
    change.require_going()
    require_change(seconds != change.snapshot.pace)
    change.snapshot.note_unlogged("pace", number=change.snapshot.pace)
    return change_pace(change, seconds)


def change_pace(change: Change, seconds: int | None) -> Phrase | None:
    """Set and announce the pace, and return a remark if the present deadline stands."""
    snapshot, promised = change.snapshot, change.snapshot.deadline
    snapshot.pace = seconds
    presence.note_action(change)
    time_limit.restart(change)
    change.announce(Notice("pace", number=seconds or 0))
    if promised and snapshot.deadline == promised:
        return Phrase("The present deadline stands. /gm resolve goes on without waiting for it.")
    return None


def give_up(change: Change, side: Side, status: Literal["yielded", "fled"]) -> Phrase | None:
    """Make a whole side yield or flee. Its queued reinforcements do not come."""
    _require_gm_under_way(change)
    snapshot = change.snapshot
    advance.take(change, steps.GiveUp(side, status))
    if any(arrival.reinforcement and arrival.fighter.side == side for arrival in snapshot.arrivals):
        return Phrase("Their queued reinforcements do not come.")
    return None


def move(change: Change, who: Which, whom: Which) -> None:
    """Put a fighter in another skirmish, facing this enemy."""
    _require_gm_under_way(change)
    one, other = (change.entered(lookup.find_public(change, which).number) for which in (who, whom))
    advance.take(change, steps.Move(one.number, other.number))


def remove(change: Change, which: str) -> Remark:
    """Take a fighter out of the fight, the lobby or the queue."""
    change.require_gm()
    change.require_going()
    snapshot, fighter = change.snapshot, lookup.find_exactly(change, which)
    place, queued = removal.remember(snapshot, fighter), lookup.queue_entry(snapshot, fighter)
    if queued or snapshot.phase == "lobby":
        snapshot.note_unlogged("remove", number=place)
    if queued and queued.reinforcement:
        snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival is not queued]
        return Remark(Phrase("{fighter} is no longer queued.", fighter=fighter), place)
    if not claims.withdraw(change, fighter):
        presence.note_action(change)
        advance.take(change, steps.Remove(fighter.number))
    return Remark(
        Phrase("{fighter} is removed.", fighter=fighter) if snapshot.phase == "lobby" else None, place
    )
