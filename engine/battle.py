"""The state of a battle. All of it is public: orders are kept outside."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from engine.fighter import Fighter, Side, other
from engine.illegal import Illegal, Reason
from engine.manoeuvres import Manoeuvre
from engine.rules import Rules

Winner = Literal["party", "foes", "draw"]


@dataclass(frozen=True, slots=True)
class Pair:
    """Two opponents, by number."""

    party: int
    foe: int
    distance: int | None = None  # None until claiming ends.
    held: int | None = None  # The one whom the other holds.
    was: int | None = None  # The distance when the last round began.
    # Whether the rules forced the pair or somebody chose it. None once it has fought a round.
    new: Literal["forced", "chosen"] | None = field(default=None, compare=False)

    def has(self, fighter: int) -> bool:
        return fighter in (self.party, self.foe)

    def opponent_of(self, fighter: int) -> int:
        return self.foe if fighter == self.party else self.party


@dataclass(frozen=True, slots=True)
class Shift:
    """A switch or a game master's move, in which `who` took on `whom` and left the opponents in `left`."""

    who: int
    whom: int
    left: tuple[int, ...]


class Allotment(NamedTuple):
    """The dice that an order set aside. Defence dice that were given to an ally count as `guard`."""

    move: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int = 0
    defence: int = 0
    guard: int = 0


@dataclass(frozen=True)
class Battle:
    """A battle between rounds. Fighters are keyed by number in joining order, and `round` is played next."""

    rules: Rules
    fighters: Mapping[int, Fighter]
    pairs: tuple[Pair, ...] = ()
    round: int = 1
    turn: Side | None = None  # Set only while claiming.
    passed: bool = False
    winner: Winner | None = None
    shifts: tuple[Shift, ...] = ()  # The switches and moves since the last round.
    # What each standing fighter set aside in the last few rounds, oldest first. It changes no rule.
    revealed: Mapping[int, tuple[Allotment, ...]] = field(default_factory=dict, compare=False)

    @cached_property
    def facing(self) -> Mapping[int, Mapping[int, Pair]]:
        """For each fighter, their opponents and the pair that each makes with them."""
        facing: dict[int, dict[int, Pair]] = {number: {} for number in self.fighters}
        for pair in self.pairs:
            facing[pair.party][pair.foe] = pair
            facing[pair.foe][pair.party] = pair
        return facing

    @property
    def roll_is_shown(self) -> bool:
        """Whether everybody has seen the roll of the round that is to be played."""
        return self.rules.rolls_first and self.turn is None and not self.winner

    def standing(self, side: Side | None = None) -> list[Fighter]:
        """The fighters who still take part, on one side or on both."""
        return [f for f in self.fighters.values() if f.standing and side in (None, f.side)]

    def free(self, side: Side | None = None) -> list[Fighter]:
        """Standing fighters who have no opponent."""
        return [f for f in self.standing(side) if not self.facing[f.number]]

    def opponents(self, fighter: int) -> tuple[int, ...]:
        """The numbers of this fighter's opponents, in joining order."""
        facing = self.facing[fighter]
        return tuple(number for number in self.fighters if number in facing)

    def other_enemies(self, fighter: int) -> tuple[int, ...]:
        """The standing enemies who are not this fighter's opponents, in joining order."""
        enemies = self.standing(other(self.fighters[fighter].side))
        return tuple(enemy.number for enemy in enemies if enemy.number not in self.facing[fighter])

    def distance(self, fighter: int, opponent: int) -> int:
        """The distance between two opponents. Raises `Illegal` if claiming has not set it yet."""
        distance = self.facing[fighter][opponent].distance
        if distance is None:
            raise Illegal(Reason.STILL_CLAIMING)
        return distance

    def is_held(self, fighter: int, except_by: int | None = None) -> bool:
        """Whether any opponent holds this fighter, not counting `except_by`."""
        return any(pair.held == fighter for n, pair in self.facing[fighter].items() if n != except_by)

    def conditions(self, fighter: int) -> list[str]:
        """The fighter's conditions in sorted order, including `held`."""
        held = ["held"] if self.is_held(fighter) else []
        return sorted([*self.fighters[fighter].conditions, *held])

    def skirmish(self, fighter: int) -> tuple[int, ...]:
        """Everybody in this fighter's skirmish, the lone fighter first (the party's, in a duel)."""
        opponents = self.opponents(fighter)
        if len(opponents) == 1:
            outnumbered = len(self.facing[opponents[0]]) > 1
            if outnumbered or self.fighters[fighter].side == "foes":
                return (opponents[0], *self.opponents(opponents[0]))
        return (fighter, *opponents)

    def skirmishes(self) -> list[tuple[int, ...]]:
        """Every skirmish once, each as `skirmish` gives it."""
        return list(dict.fromkeys(self.skirmish(n) for n in self.fighters if self.facing[n]))

    def require_going(self) -> None:
        """Raise `Illegal` if the battle is over."""
        if self.winner:
            raise Illegal(Reason.BATTLE_OVER)

    def require_standing(self, number: int) -> Fighter:
        """The fighter with this number. Raises `Illegal` unless they are standing."""
        fighter = self.fighters[number]
        if not fighter.standing:
            raise Illegal(Reason.NOT_STANDING, fighter=fighter)
        return fighter
