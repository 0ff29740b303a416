"""Who needs a guard, and who can best be spared to give one."""

from functools import lru_cache
from typing import NamedTuple

from engine.fighter import Side
from engine.orders import legal_guards
from engine.tactics.survey import MOST_GIVEN, Survey

_LEAST_RELIEF = 0.03
_TRIAL_DICE = 2


class Need(NamedTuple):
    """How much an ally needs a guard. The figures are rounded, so that similar positions are equal.

    `relief` is the harm that one defence die, two and so on would spare the ally. `odds` is the ally's
    chance to win their skirmish, or None if the guard is in the same one.
    """

    relief: tuple[float, ...]
    odds: float | None


def ward_of(seen: Survey, number: int, *, anyone: bool = False) -> int | None:
    """The ally whom this fighter might guard. Each ally is assigned one guard, unless `anyone` is set."""
    allies, side = legal_guards(seen.battle, number), seen.battle.fighters[number].side
    if anyone:
        return next((ward for ward in _in_danger(seen, side) if ward in allies), None)
    # Under `stakes`, a side that guarded won no more often, and its fights took longer.
    return _assign_guards(seen, side).get(number) if allies and not seen.rules.stakes else None


def need(seen: Survey, guard: int, ward: int) -> Need:
    """Estimate how much this guard could help this ally."""
    together = seen.battle.opponents(guard) == seen.battle.opponents(ward)
    return Need(_relief(seen, ward), None if together else round(_odds(seen, ward), 1))


def _in_danger(seen: Survey, side: Side) -> list[int]:
    """The fighters of a side whom a guard would help, the most helped first."""
    numbers = [fighter.number for fighter in seen.battle.standing(side)]
    gains = {n: _relief(seen, n)[_TRIAL_DICE - 1] * _odds(seen, n) for n in numbers}
    return sorted((n for n in gains if gains[n] >= _LEAST_RELIEF / 2), key=lambda n: -gains[n])


@lru_cache(maxsize=2)  # Every fighter of a side asks for the same assignment.
def _assign_guards(seen: Survey, side: Side) -> dict[int, int]:
    """Map guards to allies in danger. Those with least riding on their own roll are used first."""
    idle = sorted((f.number for f in seen.battle.standing(side)), key=lambda n: _harm_at_stake(seen, n))
    wards = {}
    for ward in _in_danger(seen, side):
        if ward in idle and len(idle) > 1:
            idle.remove(ward)
            wards[idle.pop(0)] = ward
    return wards


def _harm_at_stake(seen: Survey, number: int) -> float:
    """The harm that a fighter can expect to deal and take, which is what rides on their roll."""
    return seen.promise(number, seen.targets(number)[0]) + seen.peril(number)[0]


def _relief(seen: Survey, ward: int) -> tuple[float, ...]:
    harms = seen.peril(ward)
    return tuple(round((harms[0] - harms[n + 1]) / (1 - min(harms[0], 0.5)), 2) for n in range(MOST_GIVEN))


def _odds(seen: Survey, number: int) -> float:
    """The rough chance that this fighter's side is the first to do harm in their skirmish."""
    lone, *several = seen.battle.skirmish(number)
    on_lone = sum(seen.promise(n, lone, near=True) for n in several)
    by_lone = seen.promise(lone, seen.targets(lone)[0], near=True)
    return (0.01 + (by_lone if number == lone else on_lone)) / (0.02 + by_lone + on_lone)
