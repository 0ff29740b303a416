"""Everything that can happen to a battle, as data. The bot's log and a fight record are lists of these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, assert_never

from engine import claiming, corrections
from engine.battle import Battle
from engine.corrections import Correction
from engine.fighter import Fighter
from engine.illegal import Illegal, Reason
from engine.report import Report
from engine.rules import Rules

ClaimedBy = Literal["person", "preference", "autopilot", "deadline"]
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


@dataclass(frozen=True, slots=True)
class Yield:
    who: int
    kind: Literal["yield"] = "yield"


@dataclass(frozen=True, slots=True)
class Enter:
    """Reinforcements may enter even when their side has just fallen."""

    fighters: tuple[Fighter, ...]
    reinforcements: bool = False
    kind: Literal["enter"] = "enter"


@dataclass(frozen=True, slots=True)
class Round:
    """`stand_ins` tells, for fighters whose player gave no order, where theirs came from."""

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
    """The game master calls it a draw."""

    kind: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Undo:
    """Back to `battle`, as it stood before the step with the index `to`."""

    to: int
    battle: Battle
    kind: Literal["undo"] = "undo"


Step = Claim | Pass | Yield | Enter | Round | Correct | Move | Remove | End | Undo


def numbered(fighters: Iterable[Fighter], first: int = 1) -> tuple[Fighter, ...]:
    """The same fighters with their permanent numbers, in joining order."""
    return tuple(replace(fighter, number=number) for number, fighter in enumerate(fighters, first))


def begin(rules: Rules, fighters: Iterable[Fighter]) -> Battle:
    """Open a battle between numbered fighters."""
    opening = (replace(f, conditions=("staggered",)) if f.side == rules.surprised else f for f in fighters)
    battle = _entered(Battle(rules, {}), opening)
    if battle.winner:
        raise Illegal(Reason.ONE_SIDED)
    return battle


def take(battle: Battle, step: Step) -> Battle:
    """The battle after a step, and after the pairings that the rules then make by themselves."""
    if isinstance(step, Undo):
        return step.battle
    if not (isinstance(step, Enter) and step.reinforcements and claiming.decided(battle)):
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
            return _entered(battle, step.fighters)
        case Round():
            return claiming.restarted(step.report.after)
        case Correct():
            return corrections.corrected(battle, step.who, step.correction)
        case Move():
            return corrections.moved(battle, step.who, step.whom)
        case Remove():
            return corrections.removed(battle, step.who)
        case End():
            return replace(battle, winner="draw", turn=None, passed=False)
        case _:
            assert_never(step)


def _entered(battle: Battle, newcomers: Iterable[Fighter]) -> Battle:
    fighters = dict(battle.fighters)
    for fighter in newcomers:
        if fighter.number in fighters or any(f.name == fighter.name for f in fighters.values()):
            raise Illegal(Reason.NAME_TAKEN, fighter=fighter)
        fighters[fighter.number] = fighter
    return claiming.restarted(replace(battle, fighters=fighters))
