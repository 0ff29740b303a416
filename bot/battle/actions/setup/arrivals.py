"""Fighters coming into a battle: in the lobby, late, or as secret reinforcements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.battle.change import Change
from bot.battle.flow import presence
from bot.battle.flow.entry import enrolled, starts_on_autopilot
from bot.battle.state import name_numbers
from bot.battle.state.notices import Notice
from bot.battle.state.snapshot import Arrival, FighterPlan, Snapshot
from bot.characters.state.description import MOST_FIGHTERS
from bot.i18n.phrase import Refused
from bot.parsing import names
from engine.fighter import Fighter
from engine.illegal import Illegal, Reason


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
    change.consent(fighter)
    presence.present(change)
    return fighter


def add(change: Change, fighters: Sequence[Fighter], copies: int = 1) -> tuple[list[Fighter], bool]:
    """Add the GM's fighters. Returns them as they were named, and whether the autopilot has them."""
    seat = change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    named = name_numbers.numbered(_copied(snapshot, fighters, copies), snapshot.everybody())
    added = admit(change, named, seat.number, npc=True)
    snapshot.note_unlogged("add", *added)
    return added, change.plan(added[0]).autopilot


def reinforce(change: Change, fighters: Sequence[Fighter], copies: int, round_number: int) -> list[Fighter]:
    """Queue the GM's fighters in secret. Returns them as they are named until they enter."""
    seat = change.require_gm()
    change.require_going()
    snapshot = change.snapshot
    if round_number < (earliest := next_entry(snapshot)):
        raise Refused("Reinforcements can come for round {round} at the earliest.", round=earliest)
    fighters = _copied(snapshot, fighters, copies)
    named = name_numbers.numbered(fighters, snapshot.known_to_gm())
    snapshot.arrivals += [
        Arrival(fighter, round_number, True, seat.number, numbered=fighter.name != given.name)
        for fighter, given in zip(named, fighters, strict=True)
    ]
    snapshot.note_unlogged("add", *named)
    return named


def admit(change: Change, fighters: Sequence[Fighter], seat: int | None, *, npc: bool) -> list[Fighter]:
    """Number the fighters, and put them in the lobby or in the queue for the next round."""
    for fighter in fighters:
        require_can_stand(change, fighter)
    autopilot = npc and starts_on_autopilot(change.snapshot)
    fighters = [
        enrolled(change.snapshot, fighter, FighterPlan(seat, npc, autopilot=autopilot))
        for fighter in fighters
    ]
    _let_in(change, fighters)
    return fighters


def readmit(change: Change, fighter: Fighter) -> Fighter:
    """Let a removed fighter in again, with the same number and the same player."""
    require_room(change.snapshot, 1)
    (arrival,) = name_numbers.settled([Arrival(fighter, 0)], change.snapshot.everybody())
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
    rename_clashing(snapshot)


def next_entry(snapshot: Snapshot) -> int:
    """The first round that a newcomer can take part in."""
    return snapshot.battle.round + (snapshot.phase == "orders")


def rename_clashing(snapshot: Snapshot) -> None:
    """Rename any secret reinforcement whose name a known fighter now has."""
    snapshot.arrivals = name_numbers.kept_apart(snapshot.arrivals, snapshot.everybody())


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


def with_wounds_capped(change: Change, fighter: Fighter) -> Fighter:
    """Lower a fighter's earlier wounds to the most that they can stand with under this battle's rules."""
    return replace(fighter, wounds=min(fighter.wounds, change.battle.rules.out_at(fighter) - 1))


def require_can_stand(change: Change, fighter: Fighter) -> None:
    """Refuse a fighter who is too wounded to stand, since they would hold up the round on entering."""
    rules = change.battle.rules
    if rules.wounds_left(fighter) <= 0:
        raise Illegal(Reason.TOO_WOUNDED_TO_STAND, fighter=fighter, wounds=rules.out_at(fighter))


def require_room(snapshot: Snapshot, more: int) -> None:
    if len(snapshot.battle.fighters) + len(snapshot.arrivals) + more > MOST_FIGHTERS:
        raise Refused("There is no room: a battle holds at most {most} fighters.", most=MOST_FIGHTERS)
