"""What a round leaves to the game master."""

from bot.battle.render.order import quoted
from bot.i18n.amounts import dice, spikes
from bot.i18n.words import Words
from engine.battle import Battle
from engine.checks import Outcome
from engine.orders import SideCheck
from engine.report import Report, Stunt


def stunt_dice(t: Words, stunt: Stunt) -> str:
    """won by 2, 1 die staked, out of reach"""
    if stunt.margin:
        roll = (
            t("won by {margin}", margin=stunt.margin)
            if stunt.margin > 0
            else t("lost by {margin}", margin=-stunt.margin)
        )
    else:
        roll = t("a tie")
    parts = [roll, t("{dice} staked", dice=dice(t, stunt.staked))]
    if stunt.failure in ("too_far", "shot"):
        parts.append(t("out of reach"))
    elif stunt.failure in (None, "too_few_dice") and stunt.through < stunt.staked:
        parts.append(t("{count} past the defence", count=stunt.through))
    return ", ".join(parts)


def to_judge(t: Words, before: Battle, report: Report) -> list[str]:
    """With every die, for the full account."""
    lines = []
    for number, deed in report.deeds.items():
        fighter, order = before.fighters[number], report.orders[number]
        said = [t("{fighter} is busy.", fighter=fighter)] if deed.busy else []
        if deed.stunt:
            facts = {"target": before.fighters[deed.stunt.target], "dice": stunt_dice(t, deed.stunt)}
            said.append(
                t("{fighter} makes a move of their own against {target}: {dice}.", fighter=fighter, **facts)
            )
        if deed.check and order.check:
            said.append(
                t(
                    "{fighter} makes a check: {check}.",
                    fighter=fighter,
                    check=_check(t, order.check, deed.check),
                )
            )
        lines.append(" ".join(["⚖️", *said, *([quoted(t, order.note)] if order.note else [])]))
    return lines


def checked(t: Words, outcome: Outcome) -> str:
    """[5] 2 → 1 spike, against 3 [6] → 1 spike"""
    result = t("a fumble") if outcome.fumble else spikes(t, outcome.spikes)
    own = f"{t.faces(outcome.faces, outcome.spike_on)} → {result}"
    if not outcome.other_faces:
        return own
    other = f"{t.faces(outcome.other_faces, outcome.spike_on)} → {spikes(t, outcome.other_spikes)}"
    return t("{own}, against {other}", own=own, other=other)


def _check(t: Words, check: SideCheck, outcome: Outcome) -> str:
    parts = [*([quoted(t, check.words)] if check.words else []), checked(t, outcome)]
    if outcome.verdict:
        parts.append(t.bold(t("Success") if outcome.verdict == "success" else t("Failure")))
    return " · ".join(parts)
