"""Telling namesakes apart: Goblin 1, Goblin 2 and so on, with no gap that would give a secret one away."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.battle.state.snapshot import Arrival
from bot.parsing import names
from engine.fighter import Fighter

_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")


def numbered(fighters: Sequence[Fighter], known: Iterable[Fighter]) -> list[Fighter]:
    """Number fighters who share a name, going on from those already known. A unique name stays."""
    taken = [fighter.name for fighter in known]
    alike = Counter(names.key(fighter.name) for fighter in fighters)
    named = []
    for fighter in fighters:
        name, several = fighter.name, alike[names.key(fighter.name)] > 1
        stem = _stem(name) if _is_taken(name, taken) and not several else name
        if several or _highest(stem, taken):
            name = _next(stem, taken)
        taken.append(name)
        named.append(replace(fighter, name=name))
    return named


def settled(queue: Sequence[Arrival], known: Sequence[Fighter]) -> list[Arrival]:
    """Name arrivals as if nobody else had been queued. A typed name changes only if it is taken."""
    fixed, loose = list(known), {}
    for place, arrival in enumerate(queue):  # An undo can queue two who have borne one name in turn.
        fighter = arrival.fighter
        if arrival.numbered or _is_taken(fighter.name, (other.name for other in fixed)):
            loose[place] = replace(fighter, name=_stem(fighter.name))
        else:
            fixed.append(fighter)
    named = dict(zip(loose, numbered(list(loose.values()), fixed), strict=True))
    return [replace(a, fighter=named[at], numbered=True) if at in named else a for at, a in enumerate(queue)]


def kept_apart(queue: Sequence[Arrival], known: Sequence[Fighter]) -> list[Arrival]:
    """Renumber the reinforcements whose names have since been taken by others of their kind."""
    secret, taken = [a for a in queue if a.reinforcement], [fighter.name for fighter in known]
    stems = {_kind(a.fighter) for a in secret if _is_taken(a.fighter.name, taken)}
    kin = sorted((a for a in secret if _kind(a.fighter) in stems), key=lambda arrival: arrival.round)
    renamed = dict(zip(map(id, kin), settled(kin, known), strict=True))
    return [renamed.get(id(arrival), arrival) for arrival in queue]


def _kind(fighter: Fighter) -> str:
    return names.key(_stem(fighter.name))


def _stem(name: str) -> str:
    return match[1] if (match := _NUMBERED.fullmatch(name)) else name


def _is_taken(name: str, taken: Iterable[str]) -> bool:
    return names.key(name) in map(names.key, taken)


def _highest(stem: str, taken: Iterable[str]) -> int:
    """Find the highest number that follows this name. A plain Goblin counts as the first."""
    wanted, highest = names.key(stem), 0
    for name in map(names.key, taken):
        if name == wanted:
            highest = max(highest, 1)
        elif (match := _NUMBERED.fullmatch(name)) and match[1] == wanted:
            highest = max(highest, int(match[2]))
    return highest


def _next(stem: str, taken: Sequence[str]) -> str:
    """Return the name with its next free number, shortened if it would be too long."""
    number = _highest(stem, taken) + 1
    while _is_taken(name := f"{stem[: names.LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}", taken):
        number += 1
    return name
