"""Every step but a round, in a line."""

from typing import assert_never

from bot.i18n.game_terms import CONDITION_NAMES, MOVE_EFFECTS, STATUS_NAMES, TEMPER_NAMES
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from engine import steps
from engine.battle import Battle
from engine.claiming import is_rescue
from engine.corrections import Correction
from engine.steps import Step

_CLAIMED_BY = {
    "preference": Phrase("named in advance"),
    "autopilot": Phrase("autopilot"),
    "deadline": Phrase("chosen by the bot, as nobody claimed in time"),
    "gm": Phrase("chosen by the bot, as the GM went on"),
}
_RULINGS = {
    "nothing": Phrase("Nothing comes of what {fighter} tried."),
    "wound": Phrase("What {fighter} did leaves {other} with a wound."),
    "out": Phrase("What {fighter} did puts {other} out of the fight."),
    "prone": Phrase("What {fighter} did sends {other} to the ground."),
    "heal": Phrase("Thanks to {fighter}, {other} has one wound fewer."),
}
_RULINGS_ON_ONESELF = {
    "wound": Phrase("The attempt costs {fighter} a wound."),
    "out": Phrase("The attempt puts {fighter} out of the fight."),
    "prone": Phrase("The attempt ends with {fighter} on the ground."),
    "heal": Phrase("{fighter} recovers from a wound."),
}
_BY_A_MOVE = {
    "nothing": Phrase("{fighter}'s {move} changes nothing."),
    "wound": Phrase("{fighter}'s {move} wounds {other}."),
    "out": Phrase("{fighter}'s {move} puts {other} out of the fight."),
    "prone": Phrase("{fighter}'s {move} sends {other} to the ground."),
    "heal": Phrase("{fighter}'s {move} heals a wound on {other}."),
}
_GIVING_UP = {
    ("party", "yielded"): Phrase("The whole party yields."),
    ("party", "fled"): Phrase("The whole party flees."),
    ("foes", "yielded"): Phrase("All the foes yield."),
    ("foes", "fled"): Phrase("All the foes flee."),
}


def step_line(t: Words, before: Battle, step: Step) -> str:
    """How a step is announced. `before` is the battle that it was taken in."""
    fighters = before.fighters
    match step:
        case steps.Claim():
            return _claim(t, before, step)
        case steps.Pass():
            return t("The party passes.") if before.turn == "party" else t("The foes pass.")
        case steps.Yield():
            return "🏳️ " + t("{fighter} yields.", fighter=fighters[step.who])
        case steps.Enter():
            names = t.names(step.fighters)
            line = t.n(
                "{names} enters the battle.", "{names} enter the battle.", len(step.fighters), names=names
            )
            return f"{t('Reinforcements!')} {line}" if step.reinforcements else line
        case steps.Round():
            return t("Round {round}", round=before.round)
        case steps.Correct():
            changes = "; ".join(_corrections(t, before, step.correction))
            return t("The GM corrects {fighter}: {changes}.", fighter=fighters[step.who], changes=changes)
        case steps.Move():
            return t(
                "The GM moves {fighter} to face {other}.",
                fighter=fighters[step.who],
                other=fighters[step.whom],
            )
        case steps.Remove():
            return t("The GM removes {fighter} from the battle.", fighter=fighters[step.who])
        case steps.End():
            return t("The GM ends the battle.")
        case steps.Ruling():
            return "⚖️ " + _ruling(t, before, step)
        case steps.GiveUp():
            return "🏳️ " + t(_GIVING_UP[step.side, step.status])
        case steps.Rename():
            return t(
                "{fighter} is now called {name}.", fighter=fighters[step.who], name=t.bold(t.text(step.name))
            )
        case steps.PutBack():
            return "↩️ " + t("The GM puts {fighter} back.", fighter=step.battle.fighters[step.who])
        case steps.Undo():
            return "↩️ " + _undo(t, before, step)
        case _:
            assert_never(step)


def _claim(t: Words, before: Battle, claim: steps.Claim) -> str:
    who = {"fighter": before.fighters[claim.who], "other": before.fighters[claim.whom]}
    line = t("{fighter} claims {other}.", **who)
    if is_rescue(before):
        line = t("{fighter} comes to the rescue, and draws off {other}.", **who)
    return f"{line} ({t(_CLAIMED_BY[claim.by])})" if claim.by in _CLAIMED_BY else line


def _ruling(t: Words, before: Battle, ruling: steps.Ruling) -> str:
    """Told as what happened, with the GM's own words first."""
    other = before.fighters.get(ruling.whom)
    fighter = before.fighters.get(ruling.who) or t("Somebody")
    if ruling.words and ruling.effect == "nothing":
        return t("{fighter}: {words}", fighter=fighter, words=t.text(ruling.words))
    own = _RULINGS_ON_ONESELF.get(ruling.effect) if ruling.who == ruling.whom else None
    phrase = _BY_A_MOVE[ruling.effect] if ruling.move else own or _RULINGS[ruling.effect]
    said = [t.text(ruling.words), t(phrase, fighter=fighter, other=other, move=t.text(ruling.move))]
    if ruling.effect == "wound" and other and before.rules.wounds_left(other) <= 1:
        said.append(t("{fighter} has too many wounds, and is out.", fighter=other))
    if ruling.stands:
        said.append(t("From now on it {does} every time it works.", does=t(MOVE_EFFECTS[ruling.stands])))
    return " ".join(filter(None, said))


def _undo(t: Words, before: Battle, undo: steps.Undo) -> str:
    restored = undo.battle
    if restored.round < before.round:
        return t(
            "The GM undoes round {round} and all since. It is played again with new dice.",
            round=restored.round,
        )
    if back := [fighter for n, fighter in restored.fighters.items() if n not in before.fighters]:
        return t("The GM puts {fighter} back.", fighter=t.names(back))
    if undo.slip:
        return t("The GM takes this back: {step}", step=step_line(t, restored, undo.slip))
    if before.winner:
        return t("The GM undoes the end of the battle.")
    return t("The GM undoes the last claim or pass and all since.")


def _corrections(t: Words, before: Battle, correction: Correction) -> list[str]:
    said = []
    if correction.wounds is not None:
        said.append(t.n("{n} wound", "{n} wounds", correction.wounds))
    if correction.status:
        said.append(t(STATUS_NAMES[correction.status]))
    if correction.conditions is not None or correction.held_by is not None:
        conditions = [*(correction.conditions or ()), *(["held"] if correction.held_by else [])]
        said.append(", ".join(t(CONDITION_NAMES[name]) for name in conditions) or t("no conditions"))
    if correction.pool is not None:
        said.append(t("a pool of {pool}", pool=correction.pool))
    said += [t.gear(gear) for gear in (correction.weapon, correction.armour) if gear]
    if correction.shield is not None:
        said.append(t("shield") if correction.shield else t("no shield"))
    if correction.spare is not None:
        spares = t.series(map(t.gear, correction.spare))
        said.append(t("spare: {weapons}", weapons=spares) if spares else t("no spare weapons"))
    if correction.tough is not None:
        said.append(t("toughness {tough}", tough=correction.tough))
    traits = (
        (correction.sweep, t("strikes everybody in reach"), t("strikes one at a time")),
        (correction.fearless, t("fearless"), t("not fearless")),
        (correction.hero, t("a hero"), t("not a hero")),
    )
    said += [has if given else lacks for given, has, lacks in traits if given is not None]
    if correction.temper:
        said.append(t(TEMPER_NAMES[correction.temper]))
    for number, distance in correction.distances.items():
        said.append(t("distance {distance} to {other}", distance=distance, other=before.fighters[number]))
    return said
