"""Letting latecomers and reinforcements into the fight when their round comes."""

from dataclasses import replace

from bot.battle.change import Change
from bot.battle.state import name_numbers
from bot.battle.state.snapshot import Arrival, FighterPlan, Snapshot
from bot.parsing.lengths import LIVE
from engine.claiming import decided
from engine.fighter import SIDES, Fighter
from engine.steps import Enter, GiveUp, Round, Ruling


def due(change: Change) -> Enter | None:
    """Take those whose time has come out of the queue, as a step."""
    snapshot, battle = change.snapshot, change.battle
    coming = (
        _reinforcements_for_the_fallen(change)
        if battle.winner
        else [a for a in snapshot.arrivals if a.round <= battle.round]
    )
    if not coming:
        return None
    secret = coming[0].reinforcement
    coming = [arrival for arrival in coming if arrival.reinforcement == secret]
    snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival not in coming]
    autopilot = starts_on_autopilot(snapshot)
    # A name may be taken by now, through an undo.
    known = snapshot.everybody() if secret else list(battle.fighters.values())
    fighters = [_entering(change, arrival, autopilot) for arrival in name_numbers.settled(coming, known)]
    snapshot.arrivals = name_numbers.kept_apart(snapshot.arrivals, [*snapshot.everybody(), *fighters])
    return Enter(tuple(fighters), secret, early=_is_before_pairing(change, secret))


def _is_before_pairing(change: Change, secret: bool) -> bool:
    """Say whether the round has only just opened, so that automatic pairs can still be made again."""
    taken = [entry.step for entry in change.entries if not isinstance(entry.step, Enter)]
    if not taken:
        return secret and change.snapshot.steps == len(change.entries)
    return isinstance(taken[-1], Round) or (isinstance(taken[-1], Ruling) and taken[-1].automatic)


def _reinforcements_for_the_fallen(change: Change) -> list[Arrival]:
    """Find the next reinforcements of each side that has just fallen. A side that gave up gets none."""
    snapshot = change.snapshot
    ended_by = [entry.step for entry in change.entries if not entry.before.winner]
    if not ended_by or isinstance(ended_by[-1], GiveUp):
        return []
    coming: list[Arrival] = []
    for side in SIDES if decided(snapshot.battle) else ():
        queued = [a for a in snapshot.arrivals if a.reinforcement and a.fighter.side == side]
        if queued and not snapshot.battle.standing(side):
            coming += [a for a in queued if a.round == min(other.round for other in queued)]
    return coming


def _entering(change: Change, arrival: Arrival, autopilot: bool) -> Fighter:
    fighter, seat = arrival.fighter, arrival.seat if arrival.seat in change.saved.seats else None
    if not fighter.number:
        fighter = enrolled(change.snapshot, fighter, FighterPlan(seat, npc=True, autopilot=autopilot))
    change.plan(fighter).due = arrival.round
    return fighter


def enrolled(snapshot: Snapshot, fighter: Fighter, plan: FighterPlan) -> Fighter:
    """Give a fighter a number and a plan. Plans are never deleted, so no number is given twice."""
    number = len(snapshot.plans) + 1
    snapshot.plans[number] = plan
    return replace(fighter, number=number)


def starts_on_autopilot(snapshot: Snapshot) -> bool:
    """Say whether a GM's new fighter plays itself: as the GM last chose, or else as their others do."""
    if snapshot.gm_autopilot is not None:
        return snapshot.gm_autopilot
    plans = (snapshot.plans[fighter.number] for fighter in snapshot.everybody())
    so_far = {plan.autopilot for plan in plans if plan.npc}
    # At a live pace the GM is there to play them.
    return so_far.pop() if len(so_far) == 1 else snapshot.pace is None or snapshot.pace > LIVE
