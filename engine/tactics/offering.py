"""The one-tap orders on a card: a few good ones, each of which is better than the others at something."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from engine import exchange
from engine.battle import Battle
from engine.choices import choices
from engine.flight import hindrance
from engine.gear import FARTHEST
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, may_move, round_pool, wished
from engine.tactics.advice import Kind, kind_of, suggestions, varied
from engine.tactics.choice import switch_order
from engine.tactics.judgement import Judgement
from engine.tactics.position import Option, Position, bearings
from engine.tactics.prospects import Prospect, prospect
from engine.tactics.rolls import Rolls
from engine.tactics.shooting import with_shot
from engine.tactics.shown import Shown
from engine.tactics.survey import survey

Gain = Literal[
    "closer", "distance", "damage", "prone", "disarmed", "held", "knockout", "cover", "opponent", "weapon"
]

_MOST = 3  # And one more for an ally's sake.
_FOR_ALLIES: tuple[Kind, ...] = ("guard", "switch", "shoot")
_ATTACKS: tuple[Kind, ...] = ("strike", "strike_hard", "shoot")
_LEAST_HURT = Fraction(2, 100)
_LEAST_WORKS = Fraction(10, 100)
_CLEARLY = Fraction(3, 100)
_GOOD_ENOUGH = 0.93  # Of the best option's worth, for a guard.


@dataclass(frozen=True)
class Offer:
    """`buys` is what the order gives besides its two chances, and `other` is whom it is aimed at."""

    kind: Kind
    order: Order
    prospect: Prospect
    buys: Gain | None = None
    other: int | None = None

    @property
    def to_hurt(self) -> Fraction:
        return self.prospect.hurts

    @property
    def to_be_hurt(self) -> Fraction:
        return self.prospect.is_hurt

    @property
    def chance(self) -> Fraction | None:
        """That what it buys comes about, where the dice decide that."""
        return self.prospect.fells if self.buys == "damage" else self.prospect.works


def offers(battle: Battle, fighter: int, rolls: Rolls | None = None) -> list[Offer]:
    """One to four orders of different kinds, best first. `rolls` are those that have been shown."""
    orders = _after_the_roll(battle, fighter, rolls) if rolls else _before_the_roll(battle, fighter)
    kept: list[Offer] = []
    for kind in [*(kind for kind in orders if kind in _FOR_ALLIES), *varied(list(orders))]:
        room = _MOST + any(offer.kind in _FOR_ALLIES for offer in kept)
        if len(kept) < room and kind in orders and kind not in {offer.kind for offer in kept}:
            offer = _offer(battle, fighter, kind, *orders[kind], rolls)
            if _has_a_point(offer):
                kept = _unbeaten([*kept, offer])
            else:
                del orders[kind]
    if not kept:
        target = survey(battle).targets(fighter)[0]
        plain = _offer(battle, fighter, "strike", PLAIN, target, rolls)
        return [plain if _has_a_point(plain) else replace(plain, kind="hold")]
    return sorted(kept, key=lambda offer: list(orders).index(offer.kind))


def offered(battle: Battle, fighter: int, kind: str, rolls: Rolls | None = None) -> Order | None:
    """The order behind a button. One on an older card may name a kind that only `suggestions` gives."""
    found = next((offer.order for offer in offers(battle, fighter, rolls) if offer.kind == kind), None)
    return found or next((each.order for each in suggestions(battle, fighter) if each.kind == kind), None)


def has_choice(battle: Battle, fighter: int, rolls: Rolls | None = None) -> bool:
    """Whether this fighter's order can make any difference to the round."""
    if rolls:
        return bool(choices(battle, fighter, rolls))
    me = battle.fighters[fighter]
    if round_pool(me) or any(round_pool(me, Order(draw=spare.name)) for spare in me.spare):
        return True
    lends_shield = me.shield and battle.rules.has_defence_dice and len(battle.standing(me.side)) > 1
    return battle.rules.everyone_strikes or lends_shield or hindrance(battle, fighter) is None


def _before_the_roll(battle: Battle, number: int) -> dict[Kind, tuple[Order, int]]:
    """The best order of each kind with its target, best first."""
    found, seen = bearings(battle, number), survey(battle)
    best: dict[Kind, tuple[Order, int]] = {}
    if switch := switch_order(battle, number):
        best["switch"] = switch, found.target
    for option in _options(found.position):
        order = found.order(option)
        kind = "guard" if option.plan.guards else kind_of(battle, number, found.target, order)
        if not best.keys() - {"switch"} and (shot := with_shot(seen, number, order)) != order:
            best["shoot"] = shot, found.target
        if kind:
            best.setdefault(kind, (order, found.target))
    me = battle.fighters[number]
    if (
        may_move(battle.rules, me) and round_pool(me) > 2
    ):  # The autopilot never gives ground, but a player may.
        away = Order(move=2, wish=dict.fromkeys(battle.opponents(number), FARTHEST))
        best.setdefault("keep_away", (away, found.target))
    return best


@lru_cache(maxsize=128)
def _options(position: Position) -> list[Option]:
    ranked = Judgement(position).ranked(wide=True)
    good = max(ranked.values()) * _GOOD_ENOUGH
    return [option for option, worth in ranked.items() if worth >= good or not option.plan.guards]


def _after_the_roll(battle: Battle, number: int, rolls: Rolls) -> dict[Kind, tuple[Order, int]]:
    best: dict[Kind, tuple[Order, int]] = {}
    for target, order, stand in Shown(battle, number, rolls).ranked():
        kinds = _kinds_after(battle, number, target, order, stand.dealt > 0, rolls)
        if kind := next((kind for kind in kinds if kind not in best), None):
            best[kind] = order, target
    return best


def _kinds_after(
    battle: Battle, number: int, target: int, order: Order, strikes: bool, rolls: Rolls
) -> Iterator[Kind]:
    """The words that would be true of an order, the most telling first."""
    if order.target not in (None, target):
        yield "shoot"
        return
    if order.draw:
        yield "draw"
    elif strikes:
        yield "strike"
    step = _ground(battle, number, target, order, rolls)
    if step or not strikes:
        yield "hold" if not step else "close_in" if step < 0 else "keep_away"


def _offer(battle: Battle, number: int, kind: Kind, order: Order, target: int, rolls: Rolls | None) -> Offer:
    other = next(n for n in (order.guard, order.switch, order.target, target) if n is not None)
    gain = _gain(kind, order, _ground(battle, number, target, order, rolls))
    return Offer(kind, order, prospect(battle, number, order, rolls), gain, other)


def _ground(battle: Battle, number: int, target: int, order: Order, rolls: Rolls | None) -> int:
    """How much the fighter is sure to change the distance: by movement dice, or by a step already won."""
    me, distance = battle.fighters[number], battle.distance(number, target)
    wish, held = (
        wished(me, replace(order, draw=None) if rolls else order, target),
        battle.facing[number][target].held,
    )
    if not rolls:
        move = exchange.moving(battle.rules, battle.round, order.move, wish, distance)
        return exchange.moved(distance, held, move, wish, 0, 0) - distance
    if (lead := rolls[number].spikes - rolls[target].spikes) <= 0:
        return 0
    return (
        exchange.stepped(battle.rules, me, distance, exchange.still_held(held, number), wish, lead) - distance
    )


def _gain(kind: Kind, order: Order, ground: int) -> Gain | None:
    rule = rule_of(order.manoeuvre)
    gains: dict[Gain, object] = {
        "opponent": kind == "switch",
        "cover": kind == "guard",
        "weapon": order.draw,
        "prone": rule.condition == "prone",
        "disarmed": rule.condition == "disarmed",
        "held": rule.holds,
        "knockout": rule.fells,
        "damage": kind == "strike_hard",
        "closer": kind == "close_in" and ground < 0,
        "distance": kind == "keep_away" and ground > 0,
    }
    return next((gain for gain, given in gains.items() if given), None)


def _has_a_point(offer: Offer) -> bool:
    """Whether it stands a fair chance of doing what its name says."""
    odds = offer.prospect
    if offer.kind == "guard":
        return odds.ally_hurt is not None and odds.ally_hurt[0] - odds.ally_hurt[1] >= _CLEARLY
    if odds.works is not None:  # A knock only wounds somebody tough.
        return odds.works >= _LEAST_WORKS and (offer.buys != "knockout" or odds.fells >= odds.works)
    if offer.kind == "defend":
        return odds.is_hurt > 0
    return offer.kind not in _ATTACKS or odds.hurts >= _LEAST_HURT


def _unbeaten(found: Sequence[Offer]) -> list[Offer]:
    """Without those that buy nothing and that another matches on both chances. The first of equals stays."""
    kept = list(found)
    for offer in reversed(found):
        if any(_beats(rival, offer) for rival in kept if rival is not offer):
            kept.remove(offer)
    return kept


def _beats(rival: Offer, offer: Offer) -> bool:
    slack = Fraction(1, 100)  # A card shows whole percents.
    if offer.to_hurt > rival.to_hurt + slack or offer.to_be_hurt < rival.to_be_hurt - slack:
        return False
    if offer.buys == "damage":
        return offer.prospect.fells < rival.prospect.fells + _CLEARLY
    return offer.buys is None
