"""Why something was not done, in the game's words."""

from bot.i18n.game_terms import SIDE_NAMES
from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import Words
from engine.illegal import Illegal, Reason

SENTENCES = {
    Reason.ONE_SIDED: Phrase("A battle needs at least one fighter on each side."),
    Reason.BATTLE_OVER: Phrase("The battle is over."),
    Reason.NOT_STANDING: Phrase("{fighter} is no longer standing."),
    Reason.NAME_TAKEN: Phrase("{fighter} is already in the battle. Choose another name."),
    Reason.NOT_CLAIMING: Phrase("Everybody has an opponent, so there is nothing to claim now."),
    Reason.NOT_THEIR_TURN: Phrase("{fighter} cannot claim now: it is for {side} to claim."),
    Reason.SAME_SIDE: Phrase("{fighter} and {other} are on the same side."),
    Reason.ALREADY_FACING: Phrase("{fighter} already faces {other}."),
    Reason.SEVERAL_AGAINST_SEVERAL: Phrase(
        "{fighter} cannot take on {other}: that would make a skirmish of several against several."
    ),
    Reason.STRANDS: Phrase(
        "{fighter} cannot take on {other}: {stranded} could then join nobody without making it "
        "several against several."
    ),
    Reason.SECOND_PASS: Phrase("The other side has just passed, so this side must claim."),
    Reason.RESCUE_NO_PASS: Phrase("This is a rescue, so there is no passing: {fighter} must claim an enemy."),
    Reason.RESCUER_NOT_FREE: Phrase("This is a rescue, so only a free fighter such as {fighter} may claim."),
    Reason.STILL_CLAIMING: Phrase("Opponents are still being claimed. Orders come after that."),
    Reason.ORDER_MISSING: Phrase("{fighter} has no order."),
    Reason.NEGATIVE_DICE: Phrase("Dice set aside cannot be fewer than 0."),
    Reason.TOO_MANY_DICE: Phrase("Too many dice: that takes {aside}, but {fighter} has {pool} this round."),
    Reason.MOVE_WHILE_PRONE: Phrase("{fighter} is prone, and cannot set dice aside for movement."),
    Reason.BELOW_COST: Phrase("Too few dice for {manoeuvre}: it costs at least {cost}."),
    Reason.DICE_WITHOUT_MANOEUVRE: Phrase("Those dice need a manoeuvre, such as aim."),
    Reason.NOT_IN_REACH_ROUND: Phrase(
        "This battle uses the reach round: no dice for movement or defence, and no manoeuvre but aim."
    ),
    Reason.NOT_AN_OPPONENT: Phrase("{other} is not an opponent of {fighter}."),
    Reason.OFF_THE_TRACK: Phrase("A distance runs from 0 to 8."),
    Reason.NO_SUCH_SPARE: Phrase("{fighter} has no spare weapon called “{typed}”."),
    Reason.TOO_WOUNDED_TO_STAND: Phrase(
        "{fighter} cannot stand with {wounds} wounds or more. Lower the wounds too."
    ),
    Reason.AFTER_NEEDS_REACH: Phrase("Choosing after the roll works only with the reach round."),
    Reason.ALREADY_ROLLED: Phrase(
        "In this battle the dice are rolled first, so none can be set aside. "
        "For an idea of your own, write a note or make a check."
    ),
    Reason.NOT_AN_ALLY: Phrase("{fighter} can guard only somebody else on the same side, so not {other}."),
    Reason.GUARD_IN_REACH_ROUND: Phrase("This battle uses the reach round, where nobody can guard another."),
    Reason.SWITCH_AND_FLEE: Phrase("Nobody can both flee and take on a new enemy. Choose one."),
    Reason.CHECK_SHARE: Phrase("A check needs at least 1 die, and gets at most its own pool of {pool}."),
    Reason.CHECK_ALL_ASIDE: Phrase(
        "The check gets {dice} of your dice, so with {aside} set aside none is left to roll."
    ),
    Reason.CHECK_AFTER_ROLL: Phrase(
        "The dice are already rolled, so a check can only take the place of the strike. Set busy too."
    ),
    Reason.NO_WOUND_TO_HEAL: Phrase("{fighter} has no wound to heal."),
    Reason.ALREADY_PRONE: Phrase("{fighter} is already prone."),
    Reason.REMOVED: Phrase("That fighter is no longer in the battle."),
}
_TERMS = {"side": SIDE_NAMES, "manoeuvre": MANOEUVRE_NAMES}


def refusal(t: Words, error: Refused | Illegal) -> str:
    """The sentence that tells the reader why."""
    if isinstance(error, Refused):
        return t(error.phrase)
    facts = {name: _TERMS[name][str(fact)] if name in _TERMS else fact for name, fact in error.facts.items()}
    return t(Phrase(SENTENCES[error.reason].message, **facts))
