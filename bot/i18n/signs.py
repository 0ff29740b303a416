"""The sign for each use of a die, which is the same on buttons, cards and reports."""

from bot.i18n.manoeuvres import MANOEUVRE_NAMES
from bot.i18n.words import Words
from engine.battle import Allotment
from engine.manoeuvres import rule_of

ROLL = "🎲"
MOVE = "👣"
MANOEUVRE = "🎯"
DEFENCE = "🛡️"
CHECK = "✨"


def legend(t: Words) -> str:
    """Say in words what each sign stands for."""
    uses = ((ROLL, t("roll")), (MOVE, t("movement")), (MANOEUVRE, t("manoeuvre")), (DEFENCE, t("defence")))
    return " ".join(f"{sign}\N{NO-BREAK SPACE}{use}" for sign, use in uses)


def signs(t: Words, aside: Allotment, rolled: int | None = None) -> str:
    """Show dice by their uses, as in “🎲3 🎯1 🛡️1”. A manoeuvre other than aim is named, as is a guard."""
    named = not rule_of(aside.manoeuvre).adds_damage
    name = f" {t(MANOEUVRE_NAMES[aside.manoeuvre])}" if aside.manoeuvre and named else ""
    uses = (
        (MOVE, aside.move, ""),
        (MANOEUVRE, aside.manoeuvre_dice, name),
        (DEFENCE, aside.defence, ""),
        (DEFENCE, aside.guard, f" {t('guard')}"),
    )
    parts = [f"{sign}{dice}{said}" for sign, dice, said in uses if dice]
    return " ".join(parts if rolled is None else [f"{ROLL}{rolled}", *parts])
