"""Fighters coming into a battle: in the lobby, late, or as secret reinforcements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice

from bot.battle.actions import presence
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
from engine.steps import Enter


def join(change: Change, fighter: Fighter) -> Snapshot:
    """Add the asker's own fighter."""
    assert change.who is not None
    change.require_going()
    _check_room(change.snapshot, [fighter], change.snapshot.everybody())
    admit(change, [fighter], change.seat_for(change.who).number, npc=False)
    presence.present(change)
    return change.snapshot


def add(change: Change, fighters: Sequence[Fighter], copies: int = 1) -> tuple[list[Fighter], bool]:
    """Add the GM's fighters. Returns them as they were named, and whether the autopilot has them."""
    seat = change.require_gm()
    change.require_going()
    fighters = _numbered_copies(change.snapshot, fighters, copies)
    admit(change, fighters, seat.number, npc=True)
    return fighters, not _is_live(change.snapshot)


def reinforce(change: Change, fighters: Sequence[Fighter], copies: int, round_number: int) -> list[Fighter]:
    """Queue the GM's fighters in secret. Returns them as they were named."""
    seat = change.require_gm()
    change.require_going()
    if round_number < (earliest := _next_entry(change.snapshot)):
        raise Refused("Reinforcements can come for round {round} at the earliest.", round=earliest)
    fighters = _numbered_copies(change.snapshot, fighters, copies)
    change.snapshot.arrivals += [Arrival(fighter, round_number, True, seat.number) for fighter in fighters]
    return fighters


def admit(change: Change, fighters: Sequence[Fighter], seat: int | None, *, npc: bool) -> None:
    """Number the fighters, and put them in the lobby or in the queue for the next round."""
    snapshot = change.snapshot
    fighters = [_enrolled(snapshot, fighter, seat, npc=npc) for fighter in fighters]
    if snapshot.phase == "lobby":
        snapshot.battle = replace(
            snapshot.battle, fighters={**snapshot.battle.fighters, **{f.number: f for f in fighters}}
        )
        return
    snapshot.arrivals += [Arrival(fighter, _next_entry(snapshot)) for fighter in fighters]
    if snapshot.phase == "orders":
        change.announce(Notice("latecomers", names=tuple(fighter.name for fighter in fighters)))


def due(change: Change) -> Enter | None:
    """Take those whose time has come out of the queue, as a step."""
    snapshot, battle = change.snapshot, change.battle
    coming = _relief(snapshot) if battle.winner else [a for a in snapshot.arrivals if a.round <= battle.round]
    if not coming:
        return None
    coming = [arrival for arrival in coming if arrival.reinforcement == coming[0].reinforcement]
    snapshot.arrivals = [arrival for arrival in snapshot.arrivals if arrival not in coming]
    fighters: list[Fighter] = []
    for arrival in coming:
        fighters.append(_entering(change, arrival, fighters))
        change.plan(fighters[-1]).due = arrival.round
    return Enter(tuple(fighters), coming[0].reinforcement)


def _relief(snapshot: Snapshot) -> list[Arrival]:
    """For each side that has fallen, its next reinforcements."""
    relief: list[Arrival] = []
    for side in SIDES if decided(snapshot.battle) else ():
        queued = [a for a in snapshot.arrivals if a.reinforcement and a.fighter.side == side]
        if queued and not snapshot.battle.standing(side):
            relief += [a for a in queued if a.round == min(other.round for other in queued)]
    return relief


def _entering(change: Change, arrival: Arrival, entering: list[Fighter]) -> Fighter:
    """The name may be taken by now: by a player who could not know of a reinforcement, or through an undo."""
    snapshot, fighter = change.snapshot, arrival.fighter
    taken = _keys(
        [
            *snapshot.battle.fighters.values(),
            *entering,
            *(snapshot.latecomers() if arrival.reinforcement else ()),
        ]
    )
    if names.key(fighter.name) in taken:
        stem = fighter.name[: names.LONGEST_NAME - 3]
        fighter = replace(fighter, name=_free_names(stem, taken, 1, start=2)[0])
    seat = arrival.seat if arrival.seat in change.saved.seats else None
    return fighter if fighter.number else _enrolled(snapshot, fighter, seat, npc=True)


def _enrolled(snapshot: Snapshot, fighter: Fighter, seat: int | None, *, npc: bool) -> Fighter:
    """Plans are never deleted, so a number is never given twice."""
    number = len(snapshot.plans) + 1
    snapshot.plans[number] = FighterPlan(seat, npc, autopilot=npc and not _is_live(snapshot))
    return replace(fighter, number=number)


def _is_live(snapshot: Snapshot) -> bool:
    """The GM is at the table, and plays their own fighters unless they say otherwise."""
    return snapshot.pace is not None and snapshot.pace <= LIVE


def _next_entry(snapshot: Snapshot) -> int:
    return snapshot.battle.round + (snapshot.phase == "orders")


def _numbered_copies(snapshot: Snapshot, fighters: Sequence[Fighter], copies: int) -> list[Fighter]:
    """More goblins carry on from the last number."""
    known = [*snapshot.battle.fighters.values(), *(arrival.fighter for arrival in snapshot.arrivals)]
    if copies > 1:
        taken = _keys(known)
        fighters = [replace(f, name=name) for f in fighters for name in _free_names(f.name, taken, copies)]
    _check_room(snapshot, fighters, known)
    return list(fighters)


def _free_names(stem: str, taken: set[str], wanted: int, start: int = 1) -> list[str]:
    candidates = (names.name(f"{stem} {n}") for n in count(start))
    return list(islice((name for name in candidates if names.key(name) not in taken), wanted))


def _keys(fighters: Iterable[Fighter]) -> set[str]:
    return {names.key(fighter.name) for fighter in fighters}


def _check_room(snapshot: Snapshot, fighters: Sequence[Fighter], known: Sequence[Fighter]) -> None:
    taken = _keys(known)
    for fighter in fighters:
        if names.key(fighter.name) in taken:
            raise Illegal(Reason.NAME_TAKEN, fighter=fighter)
        taken.add(names.key(fighter.name))
    if len(snapshot.battle.fighters) + len(snapshot.arrivals) + len(fighters) > MOST_FIGHTERS:
        raise Refused("There is no room: a battle holds at most {most} fighters.", most=MOST_FIGHTERS)
