"""Everything that can happen to a battle, as data. The bot's log and a fight record are lists of these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from engine import claiming, corrections, rulings
from engine.battle import Battle, Winner
from engine.corrections import Correction
from engine.fighter import Fighter, Side
from engine.illegal import Illegal, Reason
from engine.report import Report
from engine.rules import Rules

ClaimedBy = Literal["person", "preference", "autopilot", "deadline", "gm"]
StandIn = Literal["draft", "autopilot"]


@dataclass(frozen=True, slots=True)
class Claim:
    who: int
    whom: int
    by: ClaimedBy = "person"
    kind: Literal["claim"] = "claim"


@dataclass(frozen=True, slots=True)
class Pass:
    kind: Literal["pass"] = "pass"
    by: ClaimedBy = "person"


@dataclass(frozen=True, slots=True)
class Yield:
    who: int
    kind: Literal["yield"] = "yield"


@dataclass(frozen=True, slots=True)
class Enter:
    """Fighters join the battle. Reinforcements may do so even when their side has just fallen.

    Those who come `early` are there before the pairings that the rules make after a round.
    """

    fighters: tuple[Fighter, ...]
    reinforcements: bool = False
    kind: Literal["enter"] = "enter"
    early: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    """A round was played. `stand_ins` tells where each order that no player gave came from."""

    report: Report
    stand_ins: Mapping[int, StandIn] = field(default_factory=dict)
    kind: Literal["round"] = "round"


@dataclass(frozen=True, slots=True)
class Correct:
    who: int
    correction: Correction
    kind: Literal["correct"] = "correct"


@dataclass(frozen=True, slots=True)
class Move:
    """The game master puts a fighter against another enemy."""

    who: int
    whom: int
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Remove:
    who: int
    kind: Literal["remove"] = "remove"


@dataclass(frozen=True, slots=True)
class End:
    """The game master ends the battle, as a draw unless they name a winner."""

    kind: Literal["end"] = "end"
    winner: Winner = "draw"


@dataclass(frozen=True, slots=True)
class Ruling:
    """The game master decides what the action of `who` in `round` did to `whom`.

    A ruling on a saved `move` can be made to stand: the effect that `stands` is then `automatic`
    whenever that move works.
    """

    who: int
    whom: int
    effect: rulings.Effect = "nothing"
    words: str = ""
    round: int | None = None
    kind: Literal["ruling"] = "ruling"
    move: str = ""
    stands: rulings.Effect | None = None
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class GiveUp:
    """A whole side yields or flees at once."""

    side: Side
    status: Literal["yielded", "fled"] = "yielded"
    kind: Literal["give_up"] = "give_up"


@dataclass(frozen=True, slots=True)
class Rename:
    who: int
    name: str
    kind: Literal["rename"] = "rename"


@dataclass(frozen=True, slots=True)
class PutBack:
    """The removal with the index `removal` is taken back. `battle` is as it stood before that step."""

    who: int
    removal: int
    battle: Battle
    kind: Literal["put_back"] = "put_back"


Slip = Yield | Enter | Correct | Move | Remove | Ruling | Rename | PutBack
"""The steps that can be taken back without new dice for a roll that has been shown."""


@dataclass(frozen=True, slots=True)
class Undo:
    """The battle goes back to `battle`, which is how it stood before the step with the index `to`.

    `slip` is that step, if it is taken back by itself and the round keeps its dice.
    """

    to: int
    battle: Battle
    kind: Literal["undo"] = "undo"
    slip: Slip | None = None


Step = (
    Claim
    | Pass
    | Yield
    | Enter
    | Round
    | Correct
    | Move
    | Remove
    | End
    | Undo
    | Ruling
    | GiveUp
    | Rename
    | PutBack
)


def numbered(fighters: Iterable[Fighter], first: int = 1) -> tuple[Fighter, ...]:
    """The same fighters with their permanent numbers, in joining order."""
    return tuple(replace(fighter, number=number) for number, fighter in enumerate(fighters, first))


def begin(rules: Rules, fighters: Iterable[Fighter]) -> Battle:
    """Open a battle between numbered fighters."""
    rules.require_consistent()
    opening = (replace(f, conditions=("staggered",)) if f.side == rules.surprised else f for f in fighters)
    battle = _add_fighters(Battle(rules, {}), opening)
    if battle.winner:
        raise Illegal(Reason.ONE_SIDED)
    return battle


def take(battle: Battle, step: Step) -> Battle:
    """The battle after a step, and after the pairings that the rules then make by themselves."""
    if isinstance(step, Undo):
        return step.battle
    if not _may_follow_the_end(battle, step):
        battle.require_going()
    match step:
        case Claim():
            return claiming.claim(battle, step.who, step.whom)
        case Pass():
            return claiming.pass_turn(battle)
        case Yield():
            battle.require_standing(step.who)
            return corrections.corrected(battle, step.who, Correction(status="yielded"))
        case Enter():
            return _add_fighters(claiming.reopened(battle) if step.early else battle, step.fighters)
        case Round():
            return claiming.restarted(step.report.after)
        case Correct():
            return corrections.corrected(battle, step.who, step.correction)
        case Move():
            return corrections.moved(battle, step.who, step.whom)
        case Remove():
            return corrections.removed(battle, step.who)
        case End():
            return replace(battle, winner=step.winner, turn=None, passed=False)
        case Ruling():
            if not {step.who, step.whom} <= battle.fighters.keys():
                raise Illegal(Reason.REMOVED)
            return rulings.ruled(battle, step.whom, step.effect)
        case GiveUp():
            return corrections.given_up(battle, step.side, step.status)
        case Rename():
            return corrections.renamed(battle, step.who, step.name)
        case PutBack():
            return corrections.put_back(battle, step.who, step.battle)
        case _:
            assert_never(step)


def undo_spends_roll(battle: Battle, earlier: Sequence[Battle]) -> bool:
    """Whether an undo calls for new dice, because the open round's have been seen.

    `earlier` has the battle as it stood before each step that is undone.
    """
    leaves_the_round = earlier[0].round < battle.round
    seen = any(then.roll_is_shown and then.round == battle.round for then in earlier)
    return battle.roll_is_shown or (leaves_the_round and seen)


def _may_follow_the_end(battle: Battle, step: Step) -> bool:
    adds_fighters = isinstance(step, PutBack) or (isinstance(step, Enter) and step.reinforcements)
    return isinstance(step, Ruling) or (adds_fighters and claiming.decided(battle) is not None)


def _add_fighters(battle: Battle, newcomers: Iterable[Fighter]) -> Battle:
    for fighter in newcomers:
        corrections.require_free_name(battle, fighter)
        if fighter.standing and battle.rules.wounds_left(fighter) <= 0:
            raise Illegal(Reason.TOO_WOUNDED_TO_STAND, fighter=fighter, wounds=battle.rules.out_at(fighter))
        battle = replace(battle, fighters={**battle.fighters, fighter.number: fighter})
    return claiming.restarted(battle)
