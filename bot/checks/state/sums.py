"""Ordinary dice: a parsed expression, and the result of rolling it."""

from dataclasses import dataclass
from decimal import Decimal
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
        """Tell whether a face passes the test. This is not for `highest` and `lowest`."""
        if self.test == "=":
            return face == self.number
        return face >= self.number if self.test == ">=" else face <= self.number


@dataclass(frozen=True, slots=True)
class Dice:
    """A number of like dice with their rules. `text` is how they are shown."""

    count: int
    faces: range
    rules: tuple[Rule, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Group:
    """Terms in brackets. Those that the rules keep are added up, and passed to `function` if any."""

    items: tuple["Term", ...]
    rules: tuple[Rule, ...] = ()
    text: str = ""
    function: str = ""


@dataclass(frozen=True, slots=True)
class Operation:
    """An arithmetic operation. Without a left side, it is a sign before a term."""

    left: "Term | None"
    operator: str
    right: "Term"


@dataclass(frozen=True, slots=True)
class Noted:
    """A term with words in square brackets after it."""

    term: "Term"
    note: str


Term = int | Decimal | Dice | Group | Operation | Noted


@dataclass(frozen=True, slots=True)
class Expression:
    """One roll of ordinary dice. `text` is its term as typed, and the total is compared with any `target`."""

    term: Term
    text: str
    times: int = 1
    target: tuple[Test, int] | None = None
    comment: str = ""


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
    """A stored `/dice` roll. `typed` is parsed afresh to roll again, and `more` are the rolls after a `;`."""

    typed: str
    totals: tuple[Total, ...] = ()
    comment: str = ""
    name: str = ""
    target: str = ""
    more: tuple["Sums", ...] = ()
