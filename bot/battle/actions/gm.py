"""The game master's tools. Each is announced in the channel."""

from bot.battle.actions import claims, flow, presence, time_limit
from bot.battle.actions.change import Change, Which
from bot.battle.state.notices import Notice
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers import quiet_hours
from engine import steps


def _require_gm_under_way(change: Change) -> None:
    change.require_gm()
    change.require_under_way()
    presence.note_action(change)


def resolve_now(change: Change) -> None:
    """Like the deadline, but nobody is counted as having missed it."""
    _require_gm_under_way(change)
    change.announce(Notice("resolved_now"))
    if change.snapshot.pause != "gm":
        change.snapshot.pause = None
    flow.force(change)


def extend(change: Change, seconds: int | None) -> None:
    """By as long again as the question had, unless a time is given."""
    _require_gm_under_way(change)
    snapshot, usual = change.snapshot, time_limit.allowed(change)
    if snapshot.deadline is None or usual is None:
        raise Refused("There is no deadline to extend just now.")
    left = quiet_hours.between(change.saved.settings, change.now, snapshot.deadline)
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
    """If the channel is still at fault, the battle pauses again and the GM is told again."""
    change.require_gm()
    snapshot = change.snapshot
    if not snapshot.stopped:
        raise Refused("The battle is not paused.")
    presence.note_action(change)
    snapshot.pause = snapshot.fault = None
    time_limit.restart(change)
    change.announce(Notice("resumed"))


def move(change: Change, who: Which, whom: Which) -> None:
    """Put a fighter in another skirmish, facing this enemy."""
    _require_gm_under_way(change)
    flow.take(change, steps.Move(change.entered(who).number, change.entered(whom).number))


def remove(change: Change, which: str) -> None:
    """Take a fighter out of the fight, the lobby or the queue."""
    change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    secret = [
        a for a in snapshot.arrivals if a.reinforcement and names.key(a.fighter.name) == names.key(which)
    ]
    if secret:
        snapshot.arrivals.remove(secret[0])
    elif not claims.withdraw(change, fighter := change.fighter(which)):
        presence.note_action(change)
        flow.take(change, steps.Remove(fighter.number))
