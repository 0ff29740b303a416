"""The one-tap orders on a card: a few good ones, each of which is better than the others at something."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from engine.battle import Battle
from engine.choices import choices
from engine.flight import hindrance
from engine.manoeuvres import rule_of
from engine.orders import PLAIN, Order, round_pool
from engine.tactics.advice import Kind, suggestions, varied
from engine.tactics.ideas import Idea, Ideas, after_the_roll, before_the_roll, ground
from engine.tactics.prospects import Prospect, prospect
from engine.tactics.rolls import Rolls
from engine.tactics.survey import survey

Gain = Literal[
    "closer", "distance", "damage", "prone", "disarmed", "held", "knockout", "cover", "opponent", "weapon"
]

_MAX_OFFERS = 3  # A guard, a switch or a shot may be a fourth.
_FOR_ALLIES: tuple[Kind, ...] = ("guard", "switch", "shoot")
_GUESSES: tuple[Kind, ...] = ("strike_hard", "defend")  # With stakes, each is the answer to some order.
_ATTACKS: tuple[Kind, ...] = ("strike", "strike_hard", "shoot")
_LEAST_HURT = Fraction(2, 100)
_LEAST_WORKS = Fraction(10, 100)
_CLEAR_DIFFERENCE = Fraction(3, 100)


@dataclass(frozen=True)
class Offer:
    """A one-tap order. `buys` is what it gives besides its two chances, and `other` is whom it concerns."""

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
        """The chance of getting what the order buys, or None if the dice do not decide that."""
        return self.prospect.fells if self.buys == "damage" else self.prospect.works


def offers(battle: Battle, fighter: int, rolls: Rolls | None = None) -> list[Offer]:
    """One to four orders of different kinds, best first. `rolls` are those that have been shown."""
    known = _known_offers(repr((battle, rolls)))  # A battle cannot be hashed, but its repr has every field.
    if fighter not in known:
        known[fighter] = _pick_offers(battle, fighter, rolls)
    return list(known[fighter])


@lru_cache(maxsize=64)  # A card is drawn, redrawn and tapped while the battle stays the same.
def _known_offers(state: str) -> dict[int, list[Offer]]:
    return {}


def _pick_offers(battle: Battle, fighter: int, rolls: Rolls | None) -> list[Offer]:
    ideas = after_the_roll(battle, fighter, rolls) if rolls else before_the_roll(battle, fighter)
    made: dict[Kind, Offer] = {}

    def offer(kind: Kind) -> Offer:
        return made.get(kind) or made.setdefault(kind, _offer(battle, fighter, kind, ideas[kind], rolls))

    basics = [] if rolls else [_plain(offer("strike"))]
    if battle.rules.stakes:
        basics += [offer(kind) for kind in _GUESSES if kind in ideas and _is_useful(offer(kind))]
    taken = {*made, *(each.kind for each in basics)}
    kinds = [kind for kind in varied(list(ideas)) if kind not in taken]
    room = _MAX_OFFERS - len(basics) + any(kind in _FOR_ALLIES for kind in kinds)
    kept: list[Offer] = []
    for kind in sorted(kinds, key=lambda kind: kind not in _FOR_ALLIES):
        # The best idea of all may always be a fourth.
        if len(kept) >= max(room, kind == next(iter(ideas))):
            continue
        worth_a_try = rolls or ideas[kind].good or kind == "defend" or len(basics) + len(kept) < 2
        if worth_a_try and _is_useful(offer(kind)):
            kept = _drop_outdone([*kept, offer(kind)], basics, ideas)
    if "close_in" in ideas and not any(
        each.to_hurt >= _LEAST_HURT or each.kind == "close_in" for each in [*basics, *kept]
    ):
        # However poor the odds, there must be a way into the fight.
        kept = [*kept[: _MAX_OFFERS - len(basics)], offer("close_in")] if offer("close_in").buys else kept
    places = {kind: place for place, kind in enumerate(ideas)}
    if found := sorted([*basics, *kept], key=lambda each: places.get(each.kind, len(places))):
        return found
    return [_plain(_offer(battle, fighter, "strike", Idea(PLAIN, survey(battle).targets(fighter)[0]), rolls))]


def _plain(attack: Offer) -> Offer:
    """With next to no chance to hurt, setting nothing aside is no attack. With none, it names no target."""
    if _is_useful(attack):
        return attack
    order = attack.order if attack.to_hurt else replace(attack.order, target=None)
    return replace(attack, kind="hold", order=order)


def offered(battle: Battle, fighter: int, kind: str, rolls: Rolls | None = None) -> Order | None:
    """The order behind a button. A button on an older card may name a kind that only `suggestions` gives."""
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
    return battle.rules.ties_strike or lends_shield or hindrance(battle, fighter) is None


def _offer(battle: Battle, number: int, kind: Kind, idea: Idea, rolls: Rolls | None) -> Offer:
    order = idea.order
    other = next(n for n in (order.guard, order.switch, order.target, idea.target) if n is not None)
    gain = _gain(kind, order, ground(battle, number, idea, rolls))
    return Offer(kind, order, prospect(battle, number, order, rolls), gain, other)


def _gain(kind: Kind, order: Order, gained: int) -> Gain | None:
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
        "closer": kind == "close_in" and gained < 0,
        "distance": kind == "keep_away" and gained > 0,
    }
    return next((gain for gain, given in gains.items() if given), None)


def _is_useful(offer: Offer) -> bool:
    """Whether an offer has a fair chance of doing what its name says."""
    odds = offer.prospect
    if offer.kind == "guard":
        return odds.ally_hurt is not None and odds.ally_hurt[0] - odds.ally_hurt[1] >= _CLEAR_DIFFERENCE
    if odds.works is not None:  # A knock only wounds somebody tough.
        return odds.works >= _LEAST_WORKS and (offer.buys != "knockout" or odds.fells >= odds.works)
    if offer.kind == "defend":
        return odds.is_hurt > 0
    return offer.kind not in _ATTACKS or odds.hurts >= _LEAST_HURT


def _drop_outdone(found: Sequence[Offer], basics: Sequence[Offer], ideas: Ideas) -> list[Offer]:
    """Drop each offer that another equals or beats on both chances, unless it is good and buys something."""
    kept = list(found)
    for offer in reversed(found):
        rivals = [rival for rival in [*basics, *kept] if rival is not offer and _is_as_good(rival, offer)]
        if not all(ideas[offer.kind].good and _buys_more(offer, rival) for rival in rivals):
            kept.remove(offer)
    return kept


def _is_as_good(rival: Offer, offer: Offer) -> bool:
    leads = float(rival.to_hurt) - float(offer.to_hurt), float(offer.to_be_hurt) - float(rival.to_be_hurt)
    return min(leads) >= -0.01  # A card shows whole percents.


def _buys_more(offer: Offer, rival: Offer) -> bool:
    if offer.buys == "damage":
        return offer.prospect.fells >= rival.prospect.fells + _CLEAR_DIFFERENCE
    return offer.buys is not None
