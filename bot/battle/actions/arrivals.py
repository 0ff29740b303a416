"""Fighters coming into a battle: in the lobby, late, or as secret reinforcements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.battle.actions import lookup, numbering, presence
from bot.battle.actions.change import Change
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Arrival, FighterPlan, Snapshot
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.parsing.lengths import LIVE
from engine.claiming import decided
from engine.fighter import SIDES, Fighter
from engine.illegal import Illegal, Reason
from engine.steps import Enter, GiveUp, Round


def join(change: Change, fighter: Fighter, character: int | None = None) -> Fighter:
    """Add the asker's own fighter, who was made from `character` if that is given."""
    assert change.who is not None
    change.require_going()
    snapshot = change.snapshot
    require_open_to_all(snapshot)
    require_free_name(fighter.name, snapshot.everybody())
    require_room(snapshot, 1)
    (fighter,) = admit(change, [fighter], change.seat_for(change.who).number, npc=False)
    change.plan(fighter).character = character
    presence.present(change)
    return fighter


def add(change: Change, fighters: Sequence[Fighter], copies: int = 1) -> tuple[list[Fighter], bool]:
    """Add the GM's fighters. Returns them as they were named, and whether the autopilot has them."""
    seat = change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    named = numbering.numbered(_copied(snapshot, fighters, copies), snapshot.everybody())
    added = admit(change, named, seat.number, npc=True)
    return added, change.plan(added[0]).autopilot


def reinforce(change: Change, fighters: Sequence[Fighter], copies: int, round_number: int) -> list[Fighter]:
    """Queue the GM's fighters in secret. Returns them as they are named until they enter."""
    seat = change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    if round_number < (earliest := next_entry(snapshot)):
        raise Refused("Reinforcements can come for round {round} at the earliest.", round=earliest)
    fighters = _copied(snapshot, fighters, copies)
    named = numbering.numbered(fighters, lookup.known(snapshot))
    snapshot.arrivals += [
        Arrival(fighter, round_number, True, seat.number, numbered=fighter.name != given.name)
        for fighter, given in zip(named, fighters, strict=True)
    ]
    return named


def admit(change: Change, fighters: Sequence[Fighter], seat: int | None, *, npc: bool) -> list[Fighter]:
    """Number the fighters, and put them in the lobby or in the queue for the next round."""
    for fighter in fighters:
        require_able(change, fighter)
    autopilot = npc and _on_autopilot(change.snapshot)
    fighters = [
        _enrolled(change.snapshot, fighter, FighterPlan(seat, npc, autopilot=autopilot))
        for fighter in fighters
    ]
    _let_in(change, fighters)
    return fighters


def readmit(change: Change, fighter: Fighter) -> Fighter:
    """Let in again somebody who was removed, with their number and their player."""
    require_room(change.snapshot, 1)
    (arrival,) = numbering.settled([Arrival(fighter, 0)], change.snapshot.everybody())
    plan = change.plan(fighter)
    plan.forget_secrets()
    plan.opponents = ()
    _let_in(change, [arrival.fighter])
    return arrival.fighter


def _let_in(change: Change, fighters: Sequence[Fighter]) -> None:
    snapshot = change.snapshot
    if snapshot.phase == "lobby":
        everybody = {**snapshot.battle.fighters, **{fighter.number: fighter for fighter in fighters}}
        snapshot.battle = replace(snapshot.battle, fighters=dict(sorted(everybody.items())))
    else:
        snapshot.arrivals += [Arrival(fighter, next_entry(snapshot)) for fighter in fighters]
    if snapshot.phase == "orders":
        change.announce(Notice("latecomers", names=tuple(fighter.name for fighter in fighters)))
    keep_apart(snapshot)


def due(change: Change) -> Enter | None:
    """Take those whose time has come out of the queue, as a step."""
    snapshot, battle = change.snapshot, change.battle
    coming = _relief(change) if battle.winner else [a for a in snapshot.arrivals if a.round <= battle.round]
    if not coming:
        return None
    secret = coming[0].reinforcement
    coming = [arrival for arrival in coming if arrival.reinforcement == secret]
    snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival not in coming]
    autopilot = _on_autopilot(snapshot)
    # A name may be taken by now, through an undo.
    known = snapshot.everybody() if secret else list(battle.fighters.values())
    fighters = [_entering(change, arrival, autopilot) for arrival in numbering.settled(coming, known)]
    snapshot.arrivals = numbering.kept_apart(snapshot.arrivals, [*snapshot.everybody(), *fighters])
    return Enter(tuple(fighters), secret, early=_is_before_pairing(change, secret))


def _is_before_pairing(change: Change, secret: bool) -> bool:
    """Whether the round has only just opened, so that pairs made by the rules alone can still give way."""
    taken = [entry.step for entry in change.entries if not isinstance(entry.step, Enter)]
    return isinstance(taken[-1], Round) if taken else secret and change.snapshot.steps == len(change.entries)


def _relief(change: Change) -> list[Arrival]:
    """For each side that has just fallen, its next reinforcements. None come to a side that gave up."""
    snapshot = change.snapshot
    ended_by = [entry.step for entry in change.entries if not entry.before.winner]
    if not ended_by or isinstance(ended_by[-1], GiveUp):
        return []
    relief: list[Arrival] = []
    for side in SIDES if decided(snapshot.battle) else ():
        queued = [a for a in snapshot.arrivals if a.reinforcement and a.fighter.side == side]
        if queued and not snapshot.battle.standing(side):
            relief += [a for a in queued if a.round == min(other.round for other in queued)]
    return relief


def _entering(change: Change, arrival: Arrival, autopilot: bool) -> Fighter:
    fighter, seat = arrival.fighter, arrival.seat if arrival.seat in change.saved.seats else None
    if not fighter.number:
        fighter = _enrolled(change.snapshot, fighter, FighterPlan(seat, npc=True, autopilot=autopilot))
    change.plan(fighter).due = arrival.round
    return fighter


def _enrolled(snapshot: Snapshot, fighter: Fighter, plan: FighterPlan) -> Fighter:
    """Plans are never deleted, so a number is never given twice."""
    number = len(snapshot.plans) + 1
    snapshot.plans[number] = plan
    return replace(fighter, number=number)


def _on_autopilot(snapshot: Snapshot) -> bool:
    """As the GM last chose, or else as their other fighters are. At a live pace the GM is there to play."""
    if snapshot.gm_autopilot is not None:
        return snapshot.gm_autopilot
    plans = (snapshot.plans[fighter.number] for fighter in snapshot.everybody())
    so_far = {plan.autopilot for plan in plans if plan.npc}
    return so_far.pop() if len(so_far) == 1 else snapshot.pace is None or snapshot.pace > LIVE


def next_entry(snapshot: Snapshot) -> int:
    """The first round that a newcomer can take part in."""
    return snapshot.battle.round + (snapshot.phase == "orders")


def keep_apart(snapshot: Snapshot) -> None:
    """A reinforcement gives way to whoever is openly given their name."""
    snapshot.arrivals = numbering.kept_apart(snapshot.arrivals, snapshot.everybody())


def _copied(snapshot: Snapshot, fighters: Sequence[Fighter], copies: int) -> list[Fighter]:
    require_room(snapshot, len(fighters) * copies)
    return [fighter for fighter in fighters for _ in range(copies)]


def require_open_to_all(snapshot: Snapshot) -> None:
    if snapshot.duel:
        raise Refused("This is a duel, so nobody else can join. Start one of your own with /duel.")


def require_free_name(name: str, others: Iterable[Fighter]) -> None:
    for other in others:
        if names.key(other.name) == names.key(name):
            raise Illegal(Reason.NAME_TAKEN, fighter=other)


def able(change: Change, fighter: Fighter) -> Fighter:
    """With no more of their earlier wounds than they can stand with under this battle's rules."""
    return replace(fighter, wounds=min(fighter.wounds, change.battle.rules.out_at(fighter) - 1))


def require_able(change: Change, fighter: Fighter) -> None:
    """Refused now, since a fighter who cannot enter would hold up the round."""
    rules = change.battle.rules
    if rules.wounds_left(fighter) <= 0:
        raise Illegal(Reason.TOO_WOUNDED_TO_STAND, fighter=fighter, wounds=rules.out_at(fighter))


def require_room(snapshot: Snapshot, more: int) -> None:
    if len(snapshot.battle.fighters) + len(snapshot.arrivals) + more > MOST_FIGHTERS:
        raise Refused("There is no room: a battle holds at most {most} fighters.", most=MOST_FIGHTERS)
