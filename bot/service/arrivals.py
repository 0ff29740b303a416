"""Fighters coming into a battle: in the lobby, late, or as secret reinforcements."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, islice

from bot import names
from bot.phrase import Refused
from bot.service import timing
from bot.service.change import Change
from bot.state.game import MOST_FIGHTERS, Arrival, Game, Plan
from bot.state.letters import Notice
from bot.state.settings import LIVE
from engine.claiming import decided
from engine.fighter import SIDES, Fighter
from engine.illegal import Illegal, Reason
from engine.steps import Enter


def join(change: Change, fighter: Fighter) -> Game:
    """Add the asker's own fighter."""
    assert change.who is not None
    change.require_going()
    _check_room(change.game, [fighter], change.game.everybody())
    admit(change, [fighter], change.seat_for(change.who).number, npc=False)
    timing.present(change)
    return change.game


def add(change: Change, fighters: Sequence[Fighter], copies: int = 1) -> tuple[list[Fighter], bool]:
    """Add the GM's fighters. Returns them as they were named, and whether the autopilot has them."""
    seat = change.require_gm()
    change.require_going()
    fighters = _numbered_copies(change.game, fighters, copies)
    admit(change, fighters, seat.number, npc=True)
    return fighters, not _is_live(change.game)


def reinforce(change: Change, fighters: Sequence[Fighter], copies: int, round_number: int) -> list[Fighter]:
    seat = change.require_gm()
    change.require_going()
    if round_number < (earliest := _next_entry(change.game)):
        raise Refused("Reinforcements can come for round {round} at the earliest.", round=earliest)
    fighters = _numbered_copies(change.game, fighters, copies)
    change.game.arrivals += [Arrival(fighter, round_number, True, seat.number) for fighter in fighters]
    return fighters


def admit(change: Change, fighters: Sequence[Fighter], seat: int | None, *, npc: bool) -> None:
    game = change.game
    fighters = [_enrolled(game, fighter, seat, npc=npc) for fighter in fighters]
    if game.phase == "lobby":
        game.battle = replace(
            game.battle, fighters={**game.battle.fighters, **{f.number: f for f in fighters}}
        )
        return
    game.arrivals += [Arrival(fighter, _next_entry(game)) for fighter in fighters]
    if game.phase == "orders":
        change.announce(Notice("latecomers", names=tuple(fighter.name for fighter in fighters)))


def due(change: Change) -> Enter | None:
    """Take those whose time has come out of the queue, as a step."""
    game, battle = change.game, change.battle
    coming = _relief(game) if battle.winner else [a for a in game.arrivals if a.round <= battle.round]
    if not coming:
        return None
    coming = [arrival for arrival in coming if arrival.reinforcement == coming[0].reinforcement]
    game.arrivals = [arrival for arrival in game.arrivals if arrival not in coming]
    fighters: list[Fighter] = []
    for arrival in coming:
        fighters.append(_entering(change, arrival, fighters))
        change.plan(fighters[-1]).due = arrival.round
    return Enter(tuple(fighters), coming[0].reinforcement)


def _relief(game: Game) -> list[Arrival]:
    """For each side that has fallen, its next reinforcements."""
    relief: list[Arrival] = []
    for side in SIDES if decided(game.battle) else ():
        queued = [a for a in game.arrivals if a.reinforcement and a.fighter.side == side]
        if queued and not game.battle.standing(side):
            relief += [a for a in queued if a.round == min(other.round for other in queued)]
    return relief


def _entering(change: Change, arrival: Arrival, entering: list[Fighter]) -> Fighter:
    """The name may be taken by now: by a player who could not know of a reinforcement, or through an undo."""
    game, fighter = change.game, arrival.fighter
    taken = _keys(
        [*game.battle.fighters.values(), *entering, *(game.latecomers() if arrival.reinforcement else ())]
    )
    if names.key(fighter.name) in taken:
        stem = fighter.name[: names.LONGEST_NAME - 3]
        fighter = replace(fighter, name=_free_names(stem, taken, 1, start=2)[0])
    seat = arrival.seat if arrival.seat in change.stored.seats else None
    return fighter if fighter.number else _enrolled(game, fighter, seat, npc=True)


def _enrolled(game: Game, fighter: Fighter, seat: int | None, *, npc: bool) -> Fighter:
    """Plans are never deleted, so a number is never given twice."""
    number = len(game.plans) + 1
    game.plans[number] = Plan(seat, npc, autopilot=npc and not _is_live(game))
    return replace(fighter, number=number)


def _is_live(game: Game) -> bool:
    """The GM is at the table, and plays their own fighters unless they say otherwise."""
    return game.pace is not None and game.pace <= LIVE


def _next_entry(game: Game) -> int:
    return game.battle.round + (game.phase == "orders")


def _numbered_copies(game: Game, fighters: Sequence[Fighter], copies: int) -> list[Fighter]:
    """More goblins carry on from the last number."""
    known = [*game.battle.fighters.values(), *(arrival.fighter for arrival in game.arrivals)]
    if copies > 1:
        taken = _keys(known)
        fighters = [replace(f, name=name) for f in fighters for name in _free_names(f.name, taken, copies)]
    _check_room(game, fighters, known)
    return list(fighters)


def _free_names(stem: str, taken: set[str], wanted: int, start: int = 1) -> list[str]:
    candidates = (names.name(f"{stem} {n}") for n in count(start))
    return list(islice((name for name in candidates if names.key(name) not in taken), wanted))


def _keys(fighters: Iterable[Fighter]) -> set[str]:
    return {names.key(fighter.name) for fighter in fighters}


def _check_room(game: Game, fighters: Sequence[Fighter], known: Sequence[Fighter]) -> None:
    taken = _keys(known)
    for fighter in fighters:
        if names.key(fighter.name) in taken:
            raise Illegal(Reason.NAME_TAKEN, fighter=fighter)
        taken.add(names.key(fighter.name))
    if len(game.battle.fighters) + len(game.arrivals) + len(fighters) > MOST_FIGHTERS:
        raise Refused("There is no room: a battle holds at most {most} fighters.", most=MOST_FIGHTERS)
