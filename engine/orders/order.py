"""What an order holds, and what its manoeuvre costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.battle import Allotment
from engine.checks import Check, Kind
from engine.manoeuvres import MANOEUVRES, Manoeuvre, rule_of
from engine.rules import Rules

COSTS: Mapping[Manoeuvre, int] = {name: rule.cost for name, rule in MANOEUVRES.items()}


@dataclass(frozen=True, slots=True)
class SideCheck:
    """A second action in the round, such as a spell, for which `dice` are taken from its own `pool`.

    Some of those may be set aside for `effects`, each of which is a name and its dice.
    """

    words: str
    pool: int
    dice: int
    difficulty: int | None = None  # Without one, the spikes are only counted.
    effects: tuple[tuple[str, int], ...] = ()
    on: int | None = None  # The fighter whom it is meant for.
    move: str = ""  # If `words` name a saved move, that move's dice as they were saved.
    wounds: int = 0  # Those that have been taken from `pool`.

    @property
    def as_check(self) -> Check:
        kind: Kind = "plain" if self.difficulty is None else "simple"
        return Check(self.dice, kind, self.difficulty or 0, sum(dice for _, dice in self.effects))


@dataclass(frozen=True, slots=True)
class Order:
    """What one fighter does in a round. Others are given by number, and `draw` names a spare weapon."""

    move: int = 0
    manoeuvre: Manoeuvre | None = None
    manoeuvre_dice: int = 0
    defence: int = 0
    wish: Mapping[int, int] = field(default_factory=dict)
    target: int | None = None
    draw: str | None = None
    mercy: bool = False
    flee: bool = False
    busy: bool = False
    note: str = ""
    guard: int | None = None
    switch: int | None = None
    check: SideCheck | None = None

    @property
    def set_aside(self) -> int:
        """How many dice are not rolled, including the one that drawing a weapon costs."""
        return self.move + self.manoeuvre_dice + self.defence + (self.draw is not None)

    @property
    def allotment(self) -> Allotment:
        """The dice that are set aside, as everybody sees them once the round is played."""
        own, given = (self.defence, 0) if self.guard is None else (0, self.defence)
        return Allotment(self.move, self.manoeuvre, self.manoeuvre_dice, own, given)

    @property
    def strikes(self) -> bool:
        """Whether the fighter strikes if they can."""
        return not (self.flee or self.busy or self.switch is not None)


PLAIN = Order()


def cost(manoeuvre: Manoeuvre | None) -> int:
    """The dice that a manoeuvre gets when the order names no number."""
    return rule_of(manoeuvre).cost


def in_effect(rules: Rules, order: Order) -> Order:
    """The part of an order that affects this round's melee. After a shown roll, draws and checks do not."""
    return replace(order, draw=None, check=None) if rules.rolls_first else order
