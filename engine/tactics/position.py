"""From a battle to one fighter's position: whom to go for, whom to watch, and what else to draw."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.battle import Battle
from engine.exchange import armour_lost
from engine.fighter import Fighter
from engine.gear import FARTHEST, Armour, Weapon
from engine.orders import Order, require_ordering, round_pool, weapon_in_use
from engine.rules import Rules
from engine.tactics.plans import Plan
from engine.tactics.rolls import margins

_SPARES_WEIGHED = 2
_FLANKERS_WEIGHED = 3


class Flanker(NamedTuple):
    """An opponent other than the target, and the distance wished against them."""

    fighter: Fighter
    distance: int
    wish: int


class Position(NamedTuple):
    """All that a choice rests on. It has no names or numbers, so that fighters alike share their thinking."""

    rules: Rules
    fighters: tuple[Fighter, Fighter]  # The fighter and their target, the party's first.
    seat: int
    distance: int
    held: int | None
    spares: tuple[Weapon, ...]
    flankers: tuple[Flanker, ...]


class Option(NamedTuple):
    """A plan, and the spare to draw for it."""

    plan: Plan
    draw: Weapon | None = None


@dataclass(frozen=True)
class Bearings:
    """A position, and the numbers that turn an option back into an order."""

    position: Position
    target: int
    avoided: tuple[int, ...]

    def order(self, option: Option) -> Order:
        """A wish or a target that goes without saying is left out."""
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
        )


def bearings(battle: Battle, number: int) -> Bearings:
    """Pick a fighter's target, and reduce the battle to what their choice rests on."""
    require_ordering(battle)
    me = battle.require_standing(number)
    target, *others = _by_promise(battle, number)
    avoided = tuple(other for other in others if _can_avoid(battle, number, other))
    pair, distance = battle.facing[number][target], battle.distance(number, target)
    position = Position(
        battle.rules,
        fighters=(_sketch(battle, pair.party, pair.foe), _sketch(battle, pair.foe, pair.party)),
        seat=int(number == pair.foe),
        distance=distance,
        held=None if pair.held is None else int(pair.held == pair.foe),
        spares=_spares(me, distance) if me.spare else (),
        flankers=_flankers(battle, me, others, avoided) if others else (),
    )
    return Bearings(position, target, avoided)


def promise(rules: Rules, striker: Fighter, target: Fighter, distance: int) -> float:
    """A rough measure of how soon the one could fell the other, for choosing among many."""
    weapon = weapon_in_use(striker)
    wins = sum(margins(round_pool(striker), round_pool(target), rules.spike_on, 2))
    damage = weapon.damage - target.armour.value - target.shield + target.wounds
    return wins * min(max(damage + 1, 0.5), 4) / (1 + max(0, distance - weapon.reach) ** 2)


def _by_promise(battle: Battle, number: int) -> list[int]:
    """A fighter's opponents, the likeliest target first."""
    if len(battle.facing[number]) == 1:
        return list(battle.facing[number])
    rules, me = battle.rules, battle.fighters[number]
    return sorted(
        battle.opponents(number),
        key=lambda other: -promise(rules, me, battle.fighters[other], battle.distance(number, other)),
    )


def _flankers(
    battle: Battle, me: Fighter, others: list[int], avoided: tuple[int, ...]
) -> tuple[Flanker, ...]:
    """The most dangerous few."""
    usual, distance = weapon_in_use(me).optimal[1], {n: battle.distance(me.number, n) for n in others}
    pressing = sorted(others, key=lambda n: -promise(battle.rules, battle.fighters[n], me, distance[n]))
    return tuple(
        Flanker(_sketch(battle, n, me.number), distance[n], FARTHEST if n in avoided else usual)
        for n in pressing[:_FLANKERS_WEIGHED]
    )


def _can_avoid(battle: Battle, number: int, other: int) -> bool:
    """An opponent who cannot yet reach, and whom the fighter could only strike from within their reach."""
    mine, theirs = weapon_in_use(battle.fighters[number]), battle.fighters[other].weapon
    return mine.optimal[1] <= theirs.reach < battle.distance(number, other)


def _sketch(battle: Battle, number: int, opponent: int) -> Fighter:
    """A fighter as this opponent meets them. Somebody else's hold counts as thinner armour."""
    fighter, armour = battle.fighters[number], battle.fighters[number].armour
    if battle.facing[number][opponent].held != number and battle.is_held(number):
        armour = Armour(armour.name, armour.value - armour_lost(armour))
    gear = (fighter.weapon, armour, fighter.shield)
    return Fighter(
        "", fighter.side, fighter.pool, *gear, wounds=fighter.wounds, conditions=fighter.conditions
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
