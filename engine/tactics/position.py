"""Reducing a battle to one fighter's position: their target, other opponents, ally in need and spares."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import FARTHEST, Weapon
from engine.orders import Order, require_ordering, round_pool, weapon_in_use
from engine.rules import Rules
from engine.tactics.crowd import Crowd
from engine.tactics.crowd import Flanker as Flanker
from engine.tactics.guarding import Need, need, ward_of
from engine.tactics.plans import Plan
from engine.tactics.survey import Survey, survey
from engine.tactics.survey import promise as promise

_SPARES_WEIGHED = 2
_FLANKERS_WEIGHED = 3


class Position(NamedTuple):
    """All that a fighter's choice depends on. Without names or numbers, alike fighters can share it."""

    rules: Rules
    fighters: tuple[Fighter, Fighter]  # The fighter and their target, the party's first.
    seat: int
    distance: int
    held: int | None
    spares: tuple[Weapon, ...]
    flankers: tuple[Flanker, ...]  # The fighter's other opponents.
    round: int = 1
    allies: tuple[Flanker, ...] = ()  # The target's other opponents.
    unweighed: int = 0  # How many more flankers or allies are within reach.
    need: Need | None = None  # How much the ally whom the fighter might guard needs it.
    expected: Plan | None = None  # What a target who faces several is likely to do.

    @property
    def crowd(self) -> Crowd | None:
        if self.flankers:
            return Crowd(self.seat, self.flankers, self.unweighed)
        return Crowd(1 - self.seat, self.allies, self.unweighed) if self.allies else None


class Option(NamedTuple):
    """A plan, and the spare to draw for it."""

    plan: Plan
    draw: Weapon | None = None


@dataclass(frozen=True)
class Bearings:
    """A position, with the fighters' numbers that are needed to turn an option into an order."""

    position: Position
    target: int
    avoided: tuple[int, ...]
    ward: int | None = None

    def order(self, option: Option) -> Order:
        """Turn an option into an order, leaving out a wish or a target that is the default anyway."""
        plan, me = option.plan, self.position.fighters[self.position.seat]
        usual = (option.draw or weapon_in_use(me)).optimal[1]
        wishes = {self.target: plan.wish} | dict.fromkeys(self.avoided, FARTHEST)
        return Order(
            move=plan.move,
            manoeuvre=plan.manoeuvre,
            manoeuvre_dice=plan.stake,
            defence=plan.defence,
            wish={opponent: wish for opponent, wish in wishes.items() if wish != usual},
            target=self.target if self.position.flankers else None,
            draw=option.draw.name if option.draw else None,
            guard=self.ward if plan.guards else None,
        )


def bearings(battle: Battle, number: int, solo: bool = False, any_ward: bool = False) -> Bearings:
    """Pick a fighter's target, and reduce the battle to their position. `solo` ignores their allies."""
    require_ordering(battle)
    me, seen = battle.require_standing(number), survey(battle)
    target, *others = seen.targets(number)
    pair, distance = battle.facing[number][target], battle.distance(number, target)
    lone, opponent = (number, target) if others or solo else (target, number)
    crowd, unweighed = _crowd(seen, lone, opponent)
    ward = None if solo else ward_of(seen, number, anyone=any_ward)
    position = Position(
        battle.rules,
        fighters=(seen.sketch(pair.party, pair.foe), seen.sketch(pair.foe, pair.party)),
        seat=int(number == pair.foe),
        distance=distance,
        held=None if pair.held is None else int(pair.held == pair.foe),
        spares=_spares(me, distance) if me.spare else (),
        flankers=crowd if others else (),
        round=seen.round,
        allies=() if others else crowd,
        unweighed=unweighed,
        need=None if ward is None else need(seen, number, ward),
    )
    return Bearings(position, target, tuple(n for n in others if seen.avoids(number, n)), ward)


def _crowd(seen: Survey, lone: int, opponent: int) -> tuple[tuple[Flanker, ...], int]:
    """Pick the likeliest target and the most dangerous as flankers, and count the rest who are in reach."""
    battle, liked = seen.battle, seen.targets(lone)
    others = [n for n in liked if n != opponent]
    unweighed = []
    if len(others) > _FLANKERS_WEIGHED:
        unweighed = sorted(others[1:], key=lambda n: -seen.promise(n, lone))[_FLANKERS_WEIGHED - 1 :]
    sooner = liked[: liked.index(opponent)]
    flankers = tuple(
        Flanker(seen.sketch(n, lone), battle.distance(lone, n), seen.wish(lone, n), n in sooner)
        for n in others
        if n not in unweighed
    )
    return flankers, sum(
        weapon_in_use(battle.fighters[n]).reaches(battle.distance(lone, n)) for n in unweighed
    )


def _spares(fighter: Fighter, distance: int) -> tuple[Weapon, ...]:
    """The few spares that can be drawn and that suit the distance better than the weapon in use."""

    def fit(weapon: Weapon) -> int:
        off = max(weapon.optimal[0] - distance, distance - weapon.optimal[1], 0)
        return weapon.damage + 2 * weapon.balance - off

    # An order names a spare, and of two with one name that means the first.
    named = {weapon.name: weapon for weapon in reversed(fighter.spare)}.values()
    better = [w for w in named if fit(w) > fit(weapon_in_use(fighter)) or not round_pool(fighter)]
    drawable = [w for w in better if round_pool(fighter, Order(draw=w.name)) > 0]
    return tuple(sorted(drawable, key=fit, reverse=True)[:_SPARES_WEIGHED])
