"""Why the rules forbid something. The facts travel with the reason and are worded elsewhere."""

from enum import Enum, auto


class Reason(Enum):
    """Every way to break the rules of a battle."""

    ONE_SIDED = auto()
    BATTLE_OVER = auto()
    NOT_STANDING = auto()
    NAME_TAKEN = auto()

    NOT_CLAIMING = auto()
    NOT_THEIR_TURN = auto()
    SAME_SIDE = auto()
    ALREADY_FACING = auto()
    SEVERAL_AGAINST_SEVERAL = auto()
    STRANDS = auto()
    SECOND_PASS = auto()
    RESCUE_NO_PASS = auto()
    RESCUER_NOT_FREE = auto()

    STILL_CLAIMING = auto()
    ORDER_MISSING = auto()
    NEGATIVE_DICE = auto()
    TOO_MANY_DICE = auto()
    MOVE_WHILE_PRONE = auto()
    BELOW_COST = auto()
    DICE_WITHOUT_MANOEUVRE = auto()
    NOT_IN_REACH_ROUND = auto()
    NOT_AN_OPPONENT = auto()
    OFF_THE_TRACK = auto()
    NO_SUCH_SPARE = auto()

    TOO_WOUNDED_TO_STAND = auto()

    AFTER_NEEDS_REACH = auto()
    ALREADY_ROLLED = auto()
    NOT_AN_ALLY = auto()
    GUARD_IN_REACH_ROUND = auto()
    SWITCH_AND_FLEE = auto()
    CHECK_SHARE = auto()
    CHECK_AFTER_ROLL = auto()
    NO_WOUND_TO_HEAL = auto()
    ALREADY_PRONE = auto()
    REMOVED = auto()
    CHECK_ALL_ASIDE = auto()


class Illegal(Exception):
    """The rules forbid this."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason = reason
        self.facts = facts
