"""How a temper bends the autopilot's choice, so that a player can read it."""

from functools import lru_cache
from random import Random

from engine.battle import Battle
from engine.fighter import Temper
from engine.orders import Order, trimmed, weapon_in_use
from engine.tactics.judgement import Judgement
from engine.tactics.plans import _AIM, _ATTACK, _DEFEND, Plan
from engine.tactics.position import Bearings, Option, Position

_LEANINGS = {"reckless": _AIM, "wary": _DEFEND, "brutish": _ATTACK}
_TRUE_TO_TEMPER = 0.9
_HABIT = 2  # So many of the rounds that a battle remembers must agree.


def tempered(battle: Battle, temper: Temper, found: Bearings, usual: Option, random: Random) -> Option:
    """What a fighter with this temper does in place of the `usual` option."""
    if temper == "cunning":
        habit = _habit(battle, found.target)
        return _answer(found.position, habit) if habit else usual
    return _leaning(found.position, temper, usual) if random.random() < _TRUE_TO_TEMPER else usual


def _habit(battle: Battle, number: int) -> Plan | None:
    """The latest manoeuvre and defence that a fighter has repeated, with the least movement beside them."""
    seen = battle.revealed.get(number, ())
    for last in reversed(seen):
        moves = [each.move for each in seen if each._replace(move=last.move) == last]
        if len(moves) >= _HABIT:
            order = Order(min(moves), last.manoeuvre, last.manoeuvre_dice, last.defence + last.guard)
            order, wish = trimmed(battle, number, order), weapon_in_use(battle.fighters[number]).optimal[1]
            return Plan(
                wish, order.move, order.manoeuvre, order.manoeuvre_dice, order.defence, last.guard > 0
            )
    return None


@lru_cache(maxsize=256)  # A forecast's battles meet the same positions and habits.
def _answer(position: Position, habit: Plan) -> Option:
    return next(iter(Judgement(position, habit).ranked()))


@lru_cache(maxsize=512)  # A forecast's battles meet the same positions.
def _leaning(position: Position, temper: Temper, usual: Option) -> Option:
    """The usual option with the temper's own dice, and with movement only to come within reach."""
    plans = Judgement(position)._plans(usual.draw)
    closing = Plan(plans.plain.wish, min(usual.plan.move, plans.me.closing(position.distance)))
    return Option(plans._basics(closing).get(_LEANINGS[temper], usual.plan), usual.draw)
