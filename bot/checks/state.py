"""A check as it was asked for, and as it is kept for its buttons."""

from dataclasses import dataclass

from bot.characters.state.sheet import Sum, total
from engine.checks import Check, Kind, Outcome


@dataclass(frozen=True, slots=True)
class Request:
    """`share` is this action's part of the pool, when two are made at once. `other` is as in `Check`."""

    terms: Sum
    kind: Kind = "plain"
    other: int = 0
    aside: int = 0
    effect: str = ""
    label: str = ""
    character: str = ""
    share: int | None = None

    @property
    def pool(self) -> int:
        return total(self.terms)

    @property
    def check(self) -> Check:
        return Check(self.pool if self.share is None else self.share, self.kind, self.other, self.aside)


@dataclass(frozen=True, slots=True)
class CheckRoll:
    """One check, or two at once. Against a person, there are no outcomes until they `answer`."""

    requests: tuple[Request, ...]
    outcomes: tuple[Outcome, ...] = ()
    answer: Request | None = None
    private: bool = False
    revealed: bool = False
    attempt: int = 1
    repeated: bool = False

    @property
    def hidden(self) -> bool:
        return self.private and not self.revealed


@dataclass(frozen=True, slots=True)
class SavedRoll:
    """A roll and whose it is. One that could not be stored has no `id`, and so no buttons."""

    id: int | None
    user: int
    opponent: int | None
    roll: CheckRoll
