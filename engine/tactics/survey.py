"""Rough estimates for a whole battle: who is likely to target whom, and who is in danger."""

from dataclasses import replace
from functools import lru_cache
from operator import mul

from engine.battle import Battle
from engine.exchange import Melee, armour_lost
from engine.fighter import Fighter
from engine.gear import FARTHEST, Armour
from engine.movement import LONG_STEP_MARGIN
from engine.orders import PLAIN, round_pool, weapon_in_use
from engine.rules import Rules
from engine.tactics._memo import memoised
from engine.tactics.rolls import leads, margins
from engine.tactics.stance import Stance, stage, stance

MOST_GIVEN = 6


class Survey:
    """Answers rough questions about one battle, for all of its fighters."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.rules, self.round = battle, battle.rules, stage(battle.rules, battle.round)

    @memoised  # Each of a lone fighter's opponents asks.
    def targets(self, number: int) -> list[int]:
        """A fighter's opponents, the likeliest target first."""
        opponents = list(self.battle.opponents(number))
        if len(opponents) > 1:
            opponents.sort(key=lambda other: -self.promise(number, other))
        return opponents

    @memoised  # Each of a lone fighter's opponents ranks all the others.
    def promise(self, striker: int, target: int, *, near: bool = False) -> float:
        """How soon the striker could fell the target, from where they stand or, if `near`, within reach."""
        fighters, distance = self.battle.fighters, 0 if near else self.battle.distance(striker, target)
        return promise(self.rules, fighters[striker], fighters[target], distance, self.round)

    def avoids(self, number: int, other: int) -> bool:
        """Whether to keep away from an opponent who cannot reach yet, but would if the fighter closed in."""
        mine, theirs = weapon_in_use(self.battle.fighters[number]), self.battle.fighters[other].weapon
        return mine.optimal[1] <= theirs.reach < self.battle.distance(number, other)

    def wish(self, number: int, other: int) -> int:
        """The distance that a fighter is likely to want against an opponent."""
        if other != self.targets(number)[0] and self.avoids(number, other):
            return FARTHEST
        return weapon_in_use(self.battle.fighters[number]).optimal[1]

    def sketch(self, number: int, opponent: int | None = None) -> Fighter:
        """The fighter without name, number, spares or temper. A hold not by `opponent` thins their armour."""
        pair = self.battle.facing[number].get(opponent or 0)
        pinned = not (pair and pair.held == number) and self.battle.is_held(number)
        return self._sketch(number, pinned)

    @memoised  # Copying a fighter is slow, and every estimate needs the copy.
    def _sketch(self, number: int, pinned: bool) -> Fighter:
        fighter = self.battle.fighters[number]
        armour = Armour("", fighter.armour.value - (armour_lost(fighter.armour) if pinned else 0))
        return replace(fighter, name="", number=0, spare=(), armour=armour, temper=None)

    def stance(self, striker: int, target: int) -> Stance:
        """The striker's stance against any enemy, whether an opponent or not."""
        return stance(self.rules, self.sketch(striker, target), self.sketch(target), self.round)

    def dice(self, number: int) -> int:
        """What a fighter rolls if nobody moves or sets anything aside."""
        return self._plain_round().dice(number)

    @memoised  # It goes through every pair, and serves every fighter.
    def _plain_round(self) -> Melee:
        return Melee(self.battle, {fighter.number: PLAIN for fighter in self.battle.standing()})

    @memoised  # It is asked both for the fighter and for each possible guard.
    def peril(self, number: int) -> list[float]:
        """The harm that this fighter can expect to take: with no guard, with one guard's die, and so on."""
        unhurt = [1.0] * (MOST_GIVEN + 1)
        for opponent in self.battle.facing[number]:
            if self.targets(opponent)[0] == number or self.battle.fighters[opponent].sweep:
                place = self.battle.distance(number, opponent), self.dice(opponent), self.dice(number)
                harms = threat(self.stance(opponent, number), *place)
                unhurt = [left * (1 - harm) for left, harm in zip(unhurt, harms, strict=True)]
        return [1 - left for left in unhurt]


_last: list[Survey] = []


def survey(battle: Battle) -> Survey:
    """Survey a battle. The last survey is reused, since a round's fighters are asked one after another."""
    found = next((kept for kept in _last[:] if kept.battle is battle), None) or Survey(battle)
    _last[:] = [found]
    return found


def promise(rules: Rules, striker: Fighter, target: Fighter, distance: int, round_number: int = 1) -> float:
    """A rough measure of how soon the striker could fell the target. Higher is sooner."""
    weapon = weapon_in_use(striker)
    wins = sum(margins(round_pool(striker), round_pool(target), rules.spike_on, 2))
    harm = Stance(rules, striker, target, 0, round_number).harm(weapon.optimal[1], LONG_STEP_MARGIN)
    return wins * harm / (1 + max(0, distance - weapon.reach) ** 2)


@lru_cache(maxsize=512)  # A forecast's battles meet the same threats.
def threat(striker: Stance, distance: int, dice: int, other_dice: int) -> tuple[float, ...]:
    """The expected harm from a striker who closes in: against no defence dice, against one, and so on."""
    return tuple(_threat(striker, distance, dice, other_dice, defence) for defence in range(MOST_GIVEN + 1))


def _threat(striker: Stance, distance: int, dice: int, other_dice: int, defence: int = 0) -> float:
    move, widest = striker.closing(distance - 1), striker.widest
    odds, distance = leads(max(0, dice - move), other_dice, striker.rules.spike_on, widest), distance - move
    wins = [harm for _, harm, _ in striker._likely_wins(distance, striker.wish, defence)]
    lost, tied = (striker.harm(distance, lead, defence) for lead in (-1, 0))
    total: float = sum(map(mul, odds, [*[lost] * widest, tied, *wins]))
    return total
