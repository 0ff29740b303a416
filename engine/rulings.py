"""The effects that the game master may give to an action that the rules leave to them."""

from typing import Literal, get_args

from engine.battle import Battle
from engine.corrections import Correction, corrected
from engine.fighter import Fighter
from engine.illegal import Illegal, Reason

Effect = Literal["nothing", "wound", "out", "prone", "heal"]


def possible_effects(battle: Battle, whom: int) -> list[Effect]:
    """The rulings that can be made on this fighter now."""
    return [effect for effect in get_args(Effect) if not _objection(battle, battle.fighters[whom], effect)]


def ruled(battle: Battle, whom: int, effect: Effect) -> Battle:
    """Apply the game master's ruling to a fighter. Toughness does not soften `out`."""
    fighter = battle.fighters[whom]
    if reason := _objection(battle, fighter, effect):
        raise Illegal(reason, fighter=fighter)
    corrections: dict[Effect, Correction] = {
        "wound": Correction(wounds=fighter.wounds + 1),
        "out": Correction(status="out"),
        "prone": Correction(conditions=(*fighter.conditions, "prone")),
        "heal": Correction(wounds=fighter.wounds - 1),
    }
    return corrected(battle, whom, corrections[effect]) if effect in corrections else battle


def _objection(battle: Battle, fighter: Fighter, effect: Effect) -> Reason | None:
    """Why this ruling cannot be made. After the end, only those that cannot change who won are allowed."""
    if effect == "nothing":
        return None
    if not fighter.standing:
        return Reason.NOT_STANDING
    if effect == "heal":
        return None if fighter.wounds else Reason.NO_WOUND_TO_HEAL
    if battle.winner:
        return Reason.BATTLE_OVER
    return Reason.ALREADY_PRONE if effect == "prone" and "prone" in fighter.conditions else None
