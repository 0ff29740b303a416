"""The best order of each kind for one fighter, from which a card's offers are picked."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine import exchange
from engine.battle import Battle
from engine.gear import FARTHEST
from engine.orders import Order, in_effect, may_move, round_pool, weapon_in_use, wished
from engine.tactics.advice import RETREAT, Kind, kind_of
from engine.tactics.choice import switch_order, team_bearings
from engine.tactics.judgement import Judgement
from engine.tactics.matching import _to_draw_off
from engine.tactics.position import Option, Position
from engine.tactics.rolls import Rolls
from engine.tactics.shooting import with_shot
from engine.tactics.shown import Shown
from engine.tactics.survey import survey

_GOOD = 0.93  # An option is good if it has this share of the best one's worth.


class Idea(NamedTuple):
    """An order against the opponent `target`. It is `good` if the autopilot thinks it nearly the best."""

    order: Order
    target: int
    good: bool = True


Ideas = dict[Kind, Idea]


def before_the_roll(battle: Battle, number: int) -> Ideas:
    """The best order of each kind for a round that has not been rolled, best first."""
    found, me = team_bearings(battle, number, any_ward=True), battle.fighters[number]
    options = _options(found.position)
    ideas: Ideas = {}
    if switch := switch_order(battle, number):
        ideas["switch"] = Idea(switch, found.target)
    first = found.order(next(option for option in options if not option.plan.guards))
    if (shot := with_shot(survey(battle), number, first)) != first:
        ideas["shoot"] = Idea(shot, found.target)
    for option, good in options.items():
        order = found.order(option)
        if option.plan.guards and good and not option.plan.manoeuvre:  # Its button says only Guard.
            ideas.setdefault("guard", Idea(order, found.target))
        elif not option.plan.guards and (kind := kind_of(battle, number, found.target, order)):
            ideas.setdefault(kind, Idea(order, found.target, good))
    # The autopilot never gives ground, but a player may want to.
    if may_move(battle.rules, me) and round_pool(me) > RETREAT and not battle.rules.are_winded(battle.round):
        away = Order(move=RETREAT, wish=dict.fromkeys(battle.opponents(number), FARTHEST))
        ideas.setdefault("keep_away", Idea(away, found.target, good=False))
    return _with_aid(battle, number, ideas | _basics(battle, number, ideas, found.target))


def _with_aid(battle: Battle, number: int, ideas: Ideas) -> Ideas:
    """Add going to an ally's aid. The autopilot seldom thinks it worth a round, but a player may."""
    if "switch" in ideas or (enemy := _to_draw_off(survey(battle), number)) is None:
        return ideas
    order = Order(wish=dict.fromkeys(battle.facing[number], FARTHEST), switch=enemy)
    return ideas | {"switch": Idea(order, battle.opponents(number)[0])}


def _basics(battle: Battle, number: int, ideas: Ideas, target: int) -> Ideas:
    """The plain attack, and the same with dice set aside for aim alone or for defence alone."""
    rules, pool = battle.rules, round_pool(battle.fighters[number])
    named = Order(target=target if len(battle.facing[number]) > 1 else None)
    plain = ideas["strike"].order if "strike" in ideas else named
    aim = 1 + rules.shield_dice(battle.fighters[target], 0)
    defence = ideas["defend"].order.defence if "defend" in ideas and not rules.stakes else 1
    orders: dict[Kind, Order] = {"strike": plain}
    if rules.allows("aim") and pool > aim:
        orders["strike_hard"] = replace(plain, manoeuvre="aim", manoeuvre_dice=aim)
    if rules.has_defence_dice and pool > defence:
        orders["defend"] = replace(plain, defence=defence)
    return {kind: Idea(order, target, kind in ideas and ideas[kind].good) for kind, order in orders.items()}


def after_the_roll(battle: Battle, number: int, rolls: Rolls) -> Ideas:
    """The best order of each kind once the roll has been shown, best first."""
    ideas: Ideas = {}
    ranked = Shown(battle, number, rolls).ranked()
    for target, order, stand in ranked:
        idea = Idea(order, target, stand.striking >= ranked[0][2].striking * _GOOD)
        kinds = _kinds_after_roll(idea, ground(battle, number, idea, rolls), strikes=stand.dealt > 0)
        if kind := next((kind for kind in kinds if kind not in ideas), None):
            ideas[kind] = idea
    return _with_aid(battle, number, ideas)


def ground(battle: Battle, number: int, idea: Idea, rolls: Rolls | None) -> int:
    """How much an order changes the distance, by unopposed movement dice or by a step already won."""
    rules, me, order = battle.rules, battle.fighters[number], in_effect(battle.rules, idea.order)
    distance, held = battle.distance(number, idea.target), battle.facing[number][idea.target].held
    wish = wished(me, order, idea.target)
    if not rolls:
        move = exchange.moving(rules, battle.round, order.move, wish, distance)
        return exchange.moved(distance, held, move, wish, 0, 0) - distance
    if (lead := rolls[number].spikes - rolls[idea.target].spikes) <= 0:
        return 0
    wish = exchange.step_wish(rules, battle.round, weapon_in_use(me), wish, distance)
    return exchange.stepped(rules, me, distance, exchange.still_held(held, number), wish, lead) - distance


def _options(position: Position) -> dict[Option, bool]:
    ranked = Judgement(position).ranked(wide=True)
    good = max(ranked.values()) * _GOOD
    return {option: worth >= good for option, worth in ranked.items()}


def _kinds_after_roll(idea: Idea, step: int, *, strikes: bool) -> Iterator[Kind]:
    """Yield the kinds that describe an order truthfully, the most telling first."""
    if idea.order.target not in (None, idea.target):
        yield "shoot"
        return
    if idea.order.draw:
        yield "draw"
    elif strikes:
        yield "strike"
    if step or not strikes:
        yield "hold" if not step else "close_in" if step < 0 else "keep_away"
