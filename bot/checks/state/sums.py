"""Ordinary dice: an expression as it was read, and as it came up."""

from dataclasses import dataclass
from typing import Literal

Action = Literal[
    "keep", "drop", "explode", "compound", "penetrate", "explode once", "reroll", "reroll once",
    "at least", "at most", "count",
]  # fmt: skip
Test = Literal["highest", "lowest", "=", ">=", "<="]


@dataclass(frozen=True, slots=True)
class Rule:
    """What follows dice, such as `kh3`: an action, and which dice it is for."""

    action: Action
    test: Test
    number: int

    def fits(self, face: int) -> bool:
        """For the tests that look at one die alone."""
        if self.test == "=":
            return face == self.number
        return face >= self.number if self.test == ">=" else face <= self.number


@dataclass(frozen=True, slots=True)
class Dice:
    """`text` is how they are shown."""

    count: int
    faces: range
    rules: tuple[Rule, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Group:
    """Brackets. The items that their rules keep are added up, and given to any function, such as floor."""

    items: tuple["Term", ...]
    rules: tuple[Rule, ...] = ()
    text: str = ""
    function: str = ""


@dataclass(frozen=True, slots=True)
class Operation:
    """Without a left side, it is a sign."""

    left: "Term | None"
    operator: str
    right: "Term"


@dataclass(frozen=True, slots=True)
class Noted:
    """A term with words in square brackets after it."""

    term: "Term"
    note: str


Term = int | Dice | Group | Operation | Noted


@dataclass(frozen=True, slots=True)
class Expression:
    """All that was typed into `/dice`. The total is compared with any `target`."""

    term: Term
    times: int = 1
    target: tuple[Test, int] | None = None
    comment: str = ""
    private: bool = False
    name: str = ""


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    kept: bool = True
    exploded: bool = False
    counted: bool = False


@dataclass(frozen=True, slots=True)
class Piece:
    """Some of an expression's text, and the dice that it rolled, if any."""

    text: str
    dice: tuple[Die, ...] = ()


@dataclass(frozen=True, slots=True)
class Total:
    number: int
    pieces: tuple[Piece, ...]
    met: bool | None = None
    rounded: bool = False


@dataclass(frozen=True, slots=True)
class Sums:
    """A `/dice` roll as it is kept. `typed` is read afresh to roll again."""

    typed: str
    totals: tuple[Total, ...] = ()
    comment: str = ""
    name: str = ""
    target: str = ""
