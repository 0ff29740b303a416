"""A check as it was asked for, and as it is kept for its buttons."""

from dataclasses import dataclass, replace

from bot.characters.state.sheet import Sheet, Sum
from bot.checks.state.effects import Effect, ListedEffect
from bot.checks.state.sums import Sums
from engine.checks import Check, Kind, Outcome, adjusted
from engine.dice import SPIKE_ON


@dataclass(frozen=True, slots=True)
class Roller:
    """Who is rolling, and what their server has set. `melee` is a saved foe's pool.

    Somebody who is `called` did not choose their number of dice, so wounds are taken even from that.
    """

    name: str = ""
    sheet: Sheet | None = None
    wounds: int = 0
    melee: int | None = None
    effects: tuple[ListedEffect, ...] = ()
    spike_on: int = SPIKE_ON
    helpers: int = 0
    called: bool = False


@dataclass(frozen=True, slots=True)
class Request:
    """One check to roll. `share` is its part of the pool in a split, and `other` is as in `Check`.

    `aside` counts all the dice set aside. They are for one `effect`, unless `effects` lists several.
    `wounds` were taken from the pool, and `wounds_left_out` were not, since the pool was typed as a number.
    `move` is the name of the move that was rolled, which `Sheet.move` finds.
    """

    terms: Sum
    kind: Kind = "plain"
    other: int = 0
    aside: int = 0
    effect: str = ""
    label: str = ""
    character: str = ""
    share: int | None = None
    effects: tuple[Effect, ...] = ()
    other_terms: tuple[int, ...] = ()
    wounds: int = 0
    wounds_left_out: int = 0
    helpers: int = 0
    move: str = ""

    @property
    def pool(self) -> int:
        return adjusted(sum([part.dice for part in self.terms]), self.helpers, self.wounds)

    @property
    def check(self) -> Check:
        return Check(self.pool if self.share is None else self.share, self.kind, self.other, self.aside)

    @property
    def bought(self) -> tuple[Effect, ...]:
        """List the effects that dice are set aside for, in the order in which they were named."""
        return self.effects or ((Effect(self.effect, self.aside),) if self.aside else ())

    @property
    def defence(self) -> int:
        return sum(effect.dice for effect in self.bought if effect.is_defence)

    def buying(self, effects: tuple[Effect, ...]) -> "Request":
        """Give the same check, with dice set aside for these effects instead."""
        aside = sum(effect.dice for effect in effects)
        if len(effects) == 1:
            return replace(self, aside=aside, effect=effects[0].name, effects=())
        return replace(self, aside=aside, effect="", effects=effects)


@dataclass(slots=True)
class ParsedCheck:
    """All that was typed into `/roll`. `people` are challenged, and `name` is whom to roll as.

    A private roll may go to a `gm` too. `menus` means that the dice to set aside are yet to be chosen.
    """

    request: Request
    people: tuple[int, ...] = ()
    private: bool = False
    times: int = 1
    name: str = ""
    gm: int | None = None
    menus: bool = False


@dataclass(frozen=True, slots=True)
class CheckRoll:
    """One check, the same one several times, two at once, or else ordinary dice in `sums`.

    Against a person, there are no outcomes until they `answer`. `sum_like` was typed like 2d6+3.
    A roll for the GM has its `channel`, and their user id in `gm`, which is 0 while that is not known.
    `heals` is the id of the character whose move may still heal a kept wound.
    """

    requests: tuple[Request, ...]
    outcomes: tuple[Outcome, ...] = ()
    answer: Request | None = None
    private: bool = False
    revealed: bool = False
    attempt: int = 1
    repeated: bool = False
    sums: Sums | None = None
    sum_like: bool = False
    gm: int | None = None
    channel: int = 0
    heals: int | None = None

    @property
    def character(self) -> str:
        return self.requests[0].character if self.requests else self.sums.name if self.sums else ""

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
