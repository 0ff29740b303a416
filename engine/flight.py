"""Getting away from a battle."""

from collections.abc import Iterable
from typing import Literal

from engine import exchange
from engine.battle import Battle
from engine.gear import FARTHEST, Weapon
from engine.movement import LONG_STEP_MARGIN
from engine.orders import may_move, round_pool, weapon_in_use
from engine.report import Flight, FlightFailure

ESCAPE_GAP = 2

Hindrance = Literal["reach", "too_close"]


def escapes(weapon: Weapon, distance: int, *, beaten: bool) -> bool:
    """Whether this distance is enough to flee from a weapon. `beaten` is whether its wielder won the roll."""
    return distance - weapon.reach >= ESCAPE_GAP or (weapon.ranged and distance == FARTHEST and not beaten)


def inescapable(weapon: Weapon) -> bool:
    """Whether the track is too short for anybody ever to flee from this weapon."""
    return not escapes(weapon, FARTHEST, beaten=False)


def attempt(who: int, opponents: Iterable[tuple[int, Weapon, int, bool]]) -> Flight:
    """How flight goes, given each opponent's number, weapon in hand, distance, and whether they won."""
    obstacles = {
        n: _failure(w, distance) for n, w, distance, won in opponents if not escapes(w, distance, beaten=won)
    }
    failure = next((f for f in ("reach", "too_close", "covered") if f in obstacles.values()), None)
    by = tuple(n for n in obstacles if obstacles[n] == failure)
    return Flight(who, obstacles[by[0]], by) if by else Flight(who)


def _failure(weapon: Weapon, distance: int) -> FlightFailure:
    if inescapable(weapon):
        return "reach"
    return "covered" if escapes(weapon, distance, beaten=False) else "too_close"


def hindrance(battle: Battle, number: int) -> Hindrance | None:
    """Why the fighter cannot get away this round, unless an opponent backs off or changes weapon.

    `reach` means that flight will never work, and `too_close` that it may after giving some ground.
    """
    if any(inescapable(battle.fighters[n].weapon) for n in battle.facing[number]):
        return "reach"
    fighter = battle.fighters[number]
    moves = range(round_pool(fighter) + 1 if may_move(battle.rules, fighter) else 1)
    return None if any(_escapes_at_best(battle, number, move) for move in moves) else "too_close"


def _escapes_at_best(battle: Battle, number: int, move: int) -> bool:
    rules, fighter, facing = battle.rules, battle.fighters[number], battle.facing[number]
    moved = {
        n: exchange.moved(battle.distance(number, n), p.held, move, FARTHEST, 0, 0) for n, p in facing.items()
    }
    pressing = sum(exchange.presses(rules, weapon_in_use(battle.fighters[n]), moved[n]) for n in facing)
    regular = round_pool(fighter) - move
    dice = exchange.dice_rolled(rules, weapon_in_use(fighter), regular, min(moved.values()), pressing)
    for n, distance in moved.items():
        if dice:
            held = exchange.still_held(facing[n].held, number)
            distance = exchange.stepped(rules, fighter, distance, held, FARTHEST, min(dice, LONG_STEP_MARGIN))
        if not escapes(battle.fighters[n].weapon, distance, beaten=False):
            return False
    return True
