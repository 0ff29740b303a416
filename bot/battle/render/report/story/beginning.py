"""The scene with which a battle begins."""

from collections.abc import Sequence

from bot.battle.state.view import View
from bot.i18n.words import Words
from engine.fighter import Fighter
from engine.gear import NO_ARMOUR

_DESCRIBED = 6  # A larger side is only named.


def opening(t: Words, view: View) -> list[str]:
    """Who meets whom, and with what."""
    snapshot = view.snapshot
    battle = view.log[0].before if view.log else snapshot.battle
    party, foes = ([f for f in battle.fighters.values() if f.side == side] for side in ("party", "foes"))
    title = t.text(snapshot.title) or t("The battle begins")
    lines = [
        f"⚔️ {t.bold(title)}",
        t("On one side: {party}. On the other: {foes}.", party=_side(t, party), foes=_side(t, foes)),
    ]
    if battle.rules.surprised:
        caught = [f for f in (*party, *foes) if f.side == battle.rules.surprised]
        line = t.n(
            "{names} is caught off guard.",
            "{names} are caught off guard.",
            len(caught),
            names=t.names(caught),
        )
        lines.append(line)
    return lines


def seal_line(t: Words, view: View) -> str:
    """Show the hash that proves later that the dice were not changed. It is a spoiler, so a tap shows it."""
    return t.small(t("The dice are sealed: {seal}", seal=f"||{view.snapshot.seal}||"))


def _side(t: Words, fighters: Sequence[Fighter]) -> str:
    if len(fighters) > _DESCRIBED:
        return t.names(fighters)
    return t.series(f"{t.name(fighter)} ({_kit(t, fighter)})" for fighter in fighters)


def _kit(t: Words, fighter: Fighter) -> str:
    armour = [t.gear(fighter.armour)] if fighter.armour != NO_ARMOUR else []
    return ", ".join([t.gear(fighter.weapon), *armour, *[t("shield")] * fighter.shield])
