"""Suggested orders for one fighter, which ignore their allies. Cards show `offers` instead."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, cast

from engine import exchange
from engine.battle import Battle
from engine.gear import FARTHEST
from engine.manoeuvres import Trick, rule_of
from engine.orders import Order, may_move, regular_dice, round_pool, weapon_in_use, wished
from engine.tactics.judgement import Judgement
from engine.tactics.odds import chances
from engine.tactics.position import Bearings, bearings

Kind = Literal[
    "close_in",
    "keep_away",
    "strike",
    "strike_hard",
    "defend",
    Trick,
    "draw",
    "hold",
    "guard",
    "switch",
    "shoot",
]

_MAX_SUGGESTIONS = 3
_PURPOSES: dict[Kind, str] = {"close_in": "move", "keep_away": "move", "defend": "defend", "draw": "draw"}
RETREAT = 2  # Movement dice for one step outward.


@dataclass(frozen=True)
class Suggestion:
    """An order, with the `kind` of thing that it mainly does and its chances to hit and to be hit."""

    kind: Kind
    order: Order
    to_hit: Fraction
    to_be_hit: Fraction


def suggestions(battle: Battle, fighter: int) -> list[Suggestion]:
    """Two or three orders of different kinds, best first, or one if there are no dice to choose with."""
    found = bearings(battle, fighter, solo=True)
    best: dict[Kind, Order] = {}
    for order in _candidates(battle, fighter, found):
        if kind := kind_of(battle, fighter, found.target, order):
            best.setdefault(kind, order)
    offers: dict[Kind, Suggestion] = {}
    for kind in varied(list(best)):
        offer = Suggestion(kind, best[kind], *chances(battle, fighter, best[kind]))
        if _is_useful(offer):
            offers[kind] = offer
        if len(offers) == _MAX_SUGGESTIONS:
            break
    chosen = [offers[kind] for kind in best if kind in offers]
    for kind, order in _fallbacks(battle, fighter):
        if len(chosen) < 2 and kind not in {offer.kind for offer in chosen}:
            chosen.append(Suggestion(kind, order, *chances(battle, fighter, order)))
    return chosen


def _candidates(battle: Battle, fighter: int, found: Bearings) -> Iterator[Order]:
    """Yield orders, best first. Giving ground comes last, since only a player would want to."""
    yield from map(found.order, Judgement(found.position).ranked(wide=True))
    me = battle.fighters[fighter]
    if may_move(battle.rules, me) and round_pool(me) >= RETREAT:
        yield Order(move=RETREAT, wish=dict.fromkeys(battle.opponents(fighter), FARTHEST))


def varied(kinds: list[Kind]) -> list[Kind]:
    """Reorder kinds so that the best attack, move, defence and draw all come before a second of any."""
    firsts: dict[str, Kind] = {}
    for kind in kinds:
        firsts.setdefault(_PURPOSES.get(kind, "attack"), kind)
    return list(dict.fromkeys([*firsts.values(), *kinds]))


def kind_of(battle: Battle, fighter: int, target: int, order: Order) -> Kind | None:
    """What an order mainly does, or None if no one kind describes it truthfully."""
    if order.draw is not None:
        return "draw"
    if not order.set_aside:
        return "strike" if _can_strike_on_a_win(battle, fighter, target, order) else "hold"
    rule = rule_of(order.manoeuvre)
    if rule.is_trick:
        return cast(Trick, order.manoeuvre) if _can_strike_on_a_win(battle, fighter, target, order) else None
    if order.move >= max(order.manoeuvre_dice, order.defence):
        return _direction(battle, fighter, target, order)
    if rule.adds_damage and order.manoeuvre_dice >= order.defence:
        return "strike_hard" if _can_strike_on_a_win(battle, fighter, target, order) else None
    return "defend"


def _direction(battle: Battle, number: int, target: int, order: Order) -> Kind | None:
    if battle.facing[number][target].held is not None:
        return None
    distance, moved = battle.distance(number, target), _moved(battle, number, target, order)
    if moved != distance:
        return "close_in" if moved < distance else "keep_away"
    # Dice that hold the distance keep away an opponent who wants to come closer.
    holds = wished(battle.fighters[number], order, target) == distance
    return "keep_away" if holds and battle.fighters[target].weapon.optimal[1] < distance else None


def _moved(battle: Battle, number: int, target: int, order: Order) -> int:
    wish, held = wished(battle.fighters[number], order, target), battle.facing[number][target].held
    return exchange.moved(battle.distance(number, target), held, order.move, wish, 0, 0)


def _can_strike_on_a_win(battle: Battle, number: int, target: int, order: Order) -> bool:
    """Whether winning the roll by 1 would be enough for a strike."""
    fighter, distance = battle.fighters[number], _moved(battle, number, target, order)
    if regular_dice(fighter, order) == 0:
        return exchange.may_strike(battle.rules, weapon_in_use(fighter), distance, beaten=False)
    return exchange.reaches_by_winning(battle, number, target, distance)


def _is_useful(offer: Suggestion) -> bool:
    """Whether a suggestion is of any use. Defence dice are not, if nobody can strike the fighter."""
    return offer.kind != "defend" or offer.to_be_hit > 0 or offer.order.defence == 0


def _fallbacks(battle: Battle, number: int) -> Iterator[tuple[Kind, Order]]:
    """Yield simple orders, for when the autopilot finds fewer than two to suggest."""
    fighter, opponents = battle.fighters[number], battle.opponents(number)
    if not round_pool(fighter):
        return
    gap = min(battle.distance(number, opponent) for opponent in opponents) - weapon_in_use(fighter).reach
    if gap > 0 and may_move(battle.rules, fighter):
        yield "close_in", Order(move=1)
    if battle.rules.has_defence_dice:
        yield "defend", Order(defence=1)
    yield "keep_away", Order(wish=dict.fromkeys(opponents, FARTHEST))
