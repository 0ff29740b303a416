"""What passes between opponents: movement, dice lost, holds, the winner's step and the choice of target.

The functions take plain values, so that the autopilot can try them on positions that it only imagines.
`Melee` applies them to a real battle, for the referee and for the chances on a card.
"""

from collections.abc import Iterable, Mapping

from engine import movement
from engine.battle import Battle, Pair
from engine.fighter import Fighter
from engine.gear import Armour, Weapon
from engine.orders import Order, in_effect, regular_dice, weapon_in_use, wished
from engine.report import Exchange, ShotFailure
from engine.rules import Rules

HOLD_DISTANCE = 0
HELD_ARMOUR_LOSS = 2

Preference = tuple[bool, bool, int]
"""Ranks a target: named, at optimal distance, wounds. The highest is struck, or the first to join."""


def moved(distance: int, held: int | None, dice: int, wish: int, other_dice: int, other_wish: int) -> int:
    """The distance after both fighters' movement dice. It does not change while one of them is `held`."""
    if held is not None or not (dice or other_dice):
        return distance
    return movement.moved(distance, dice, wish, other_dice, other_wish)


def moving(
    rules: Rules, round_number: int, dice: int, wish: int, distance: int, *, flees: bool = False
) -> int:
    """How many of a fighter's movement dice count, in a pair that begins the round at this distance."""
    return 0 if rules.are_winded(round_number) and wish >= distance and not flees else dice


def step_wish(
    rules: Rules, round_number: int, weapon: Weapon, wish: int, distance: int, *, flees: bool = False
) -> int:
    """The wish that the winner's step follows. The winded do not step back out of their own reach."""
    return min(wish, max(distance, weapon.reach)) if rules.are_winded(round_number) and not flees else wish


def cramped_below(rules: Rules, weapon: Weapon) -> int:
    """The distance below which an opponent cramps the wielder of this weapon."""
    return weapon.optimal[0] if rules.cramps else 0


def is_cramped(rules: Rules, weapon: Weapon, nearest: int) -> bool:
    """Whether a fighter is cramped. `nearest` is the distance to their closest opponent after movement."""
    return nearest < cramped_below(rules, weapon)


def presses(rules: Rules, weapon: Weapon, distance: int, *, strikes: bool = True) -> bool:
    """Whether an opponent counts toward outnumbering. A roll that comes first ignores their order."""
    return weapon.reaches(distance) and (strikes or rules.rolls_first)


def outnumbered_by(rules: Rules, pressing: int) -> int:
    """How many dice a fighter loses when so many opponents count toward outnumbering them."""
    return max(0, pressing - 1) if rules.outnumbered else 0


def dice_rolled(rules: Rules, weapon: Weapon, regular: int, nearest: int, pressing: int = 0) -> int:
    """How many regular dice are left to roll, after losses for being cramped and outnumbered."""
    return max(0, regular - is_cramped(rules, weapon, nearest) - outnumbered_by(rules, pressing))


def shot_failure(lead: int, opponents: Iterable[tuple[Weapon, int]]) -> ShotFailure | None:
    """Why a shot is not made. `opponents` has each one's weapon in use, and distance after the step."""
    if any(weapon.reaches(distance) for weapon, distance in opponents):
        return "pressed"
    return None if lead > 0 else "not_beaten"


def winner_of(lead: int, one: int, other: int) -> int | None:
    """Who wins when `one` has `lead` more spikes than `other`. Nobody wins a tie."""
    return None if lead == 0 else one if lead > 0 else other


def still_held(held: int | None, winner: int | None) -> int | None:
    """Who is held after the roll: beating the holder breaks the hold."""
    return None if held == winner else held


def armour_lost(armour: Armour) -> int:
    """How much less armour counts while its wearer is held."""
    return min(HELD_ARMOUR_LOSS, armour.value)


def may_step(fighter: Fighter, held: int | None = None) -> bool:
    """Whether a winner gets their step. `held` is whoever of the pair is still held after the roll."""
    return held is None and "prone" not in fighter.conditions


def stepped(rules: Rules, winner: Fighter, distance: int, held: int | None, wish: int, margin: int) -> int:
    """The distance after the winner's step, if they get one."""
    if distance == wish or not may_step(winner, held):
        return distance
    return movement.stepped(rules, distance, wish, margin)


def may_strike(
    rules: Rules, weapon: Weapon, distance: int, *, beaten: bool, tied_with: Weapon | None = None
) -> bool:
    """Whether an opponent at this distance, after the step, is a possible target.

    `tied_with` is the weapon in use of an opponent who rolled as many spikes.
    """
    trades = rules.trading and tied_with is not None and tied_with.reaches(distance) and not tied_with.ranged
    return weapon.reaches(distance) and (beaten or trades or rules.everyone_strikes)


def reaches_by_winning(battle: Battle, number: int, opponent: int, distance: int, margin: int = 1) -> bool:
    """Whether winning at this distance, and stepping in, would bring the opponent within reach."""
    fighter, held = battle.fighters[number], still_held(battle.facing[number][opponent].held, number)
    return weapon_in_use(fighter).reaches(stepped(battle.rules, fighter, distance, held, 0, margin))


class Melee:
    """Applies the rules to whole skirmishes whose orders are given, for any roll that may follow."""

    def __init__(self, battle: Battle, orders: Mapping[int, Order]) -> None:
        self.battle, self.given = battle, orders
        self.orders = {n: in_effect(battle.rules, order) for n, order in orders.items()}
        self.weapons = {n: weapon_in_use(battle.fighters[n], order) for n, order in self.orders.items()}
        self.moved = {pair: self._moved(pair) for pair in battle.pairs if pair.party in orders}

    def is_cramped(self, number: int) -> bool:
        return is_cramped(self.battle.rules, self.weapons[number], self._nearest(number))

    def dice(self, number: int) -> int:
        """How many dice this fighter rolls."""
        return self._dice(number, self._pressing(number) if self.battle.rules.outnumbered else 0)

    def outnumbered(self, number: int) -> int:
        """How many dice this fighter loses to being outnumbered."""
        return self._dice(number, 0) - self.dice(number) if self.battle.rules.outnumbered else 0

    def exchange(self, one: int, other: int, lead: int) -> Exchange:
        """How the round goes for two opponents, if `one` rolls `lead` more spikes than `other`."""
        pair, winner, margin = self.battle.facing[one][other], winner_of(lead, one, other), abs(lead)
        held, start, moved = still_held(pair.held, winner), self.battle.distance(one, other), self.moved[pair]
        end = moved
        if winner is not None:
            fighter, wish = self.battle.fighters[winner], self._wish(winner, pair)
            weapon, flees = self.weapons[winner], self.orders[winner].flee
            wish = step_wish(self.battle.rules, self.battle.round, weapon, wish, moved, flees=flees)
            end = stepped(self.battle.rules, fighter, moved, held, wish, margin)
        return Exchange(pair.party, pair.foe, start, moved, end, winner, margin, held, held != pair.held)

    def preference(self, striker: int, target: int, exchange: Exchange) -> Preference | None:
        """How the striker ranks this opponent as a target, or None if they cannot strike them."""
        order, weapon, distance = self.orders[striker], self.weapons[striker], exchange.stepped
        beaten, tied_with = (
            exchange.winner == striker,
            self.weapons[target] if exchange.winner is None else None,
        )
        if order.strikes and may_strike(
            self.battle.rules, weapon, distance, beaten=beaten, tied_with=tied_with
        ):
            return target == order.target, weapon.is_optimal(distance), self.battle.fighters[target].wounds
        return None

    def target(self, striker: int, exchanges: Mapping[int, Exchange]) -> int | None:
        """Whom a fighter strikes, given their exchange with each opponent in joining order."""
        possible = {n: liked for n, e in exchanges.items() if (liked := self.preference(striker, n, e))}
        return max(possible, key=possible.__getitem__, default=None)

    def targets(self, striker: int, exchanges: Mapping[int, Exchange]) -> list[int]:
        """Every opponent whom a fighter strikes, in joining order: more than one only with a sweep."""
        if self.battle.fighters[striker].sweep:
            return [n for n, exchange in exchanges.items() if self.preference(striker, n, exchange)]
        return [] if (target := self.target(striker, exchanges)) is None else [target]

    def shoots_at(self, number: int) -> int | None:
        """The enemy in another skirmish whom this fighter tries to shoot."""
        order = self.orders[number]
        return order.target if order.strikes and order.target not in self.battle.facing[number] else None

    def shot_failure(self, lead: int, exchanges: Mapping[int, Exchange]) -> ShotFailure | None:
        """Why a shooter with these exchanges, and `lead` more spikes than the target, cannot shoot."""
        return shot_failure(lead, ((self.weapons[n], exchange.stepped) for n, exchange in exchanges.items()))

    def _dice(self, number: int, pressing: int) -> int:
        regular = regular_dice(self.battle.fighters[number], self.orders[number])
        return dice_rolled(self.battle.rules, self.weapons[number], regular, self._nearest(number), pressing)

    def _pressing(self, number: int) -> int:
        return sum(
            presses(self.battle.rules, self.weapons[n], self.moved[pair], strikes=self.orders[n].strikes)
            for n, pair in self.battle.facing[number].items()
        )

    def _nearest(self, number: int) -> int:
        return min(self.moved[pair] for pair in self.battle.facing[number].values())

    def _wish(self, number: int, pair: Pair) -> int:
        return wished(self.battle.fighters[number], self.orders[number], pair.opponent_of(number))

    def _moved(self, pair: Pair) -> int:
        start = self.battle.distance(pair.party, pair.foe)
        return moved(
            start, pair.held, *self._pull(pair.party, pair, start), *self._pull(pair.foe, pair, start)
        )

    def _pull(self, number: int, pair: Pair, start: int) -> tuple[int, int]:
        order, wish = self.orders[number], self._wish(number, pair)
        return moving(self.battle.rules, self.battle.round, order.move, wish, start, flees=order.flee), wish
