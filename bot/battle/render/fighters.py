"""Fighters and their pairs, in a line each."""

from collections.abc import Sequence

from bot.characters.render.armoury import trait_words
from bot.i18n.amounts import dice
from bot.i18n.game_terms import CONDITION_NAMES, STATUS_NAMES
from bot.i18n.words import Words
from engine.battle import Battle
from engine.fighter import Fighter
from engine.rules import Rules

_LONGEST_TITLE = 80


def gear(t: Words, fighter: Fighter) -> str:
    """List a fighter's pool, gear and traits."""
    parts = [dice(t, fighter.pool), t.gear(fighter.weapon), t.gear(fighter.armour)]
    parts += [t("shield")] if fighter.shield else []
    return ", ".join([*parts, *trait_words(t, fighter)])


def troubles(t: Words, battle: Battle, fighter: Fighter) -> list[str]:
    """Status, wounds and conditions, where there are any."""
    if not fighter.standing:
        return [t(STATUS_NAMES[fighter.status])]
    conditions = battle.conditions(fighter.number) if fighter.number in battle.fighters else []
    wounds = [t.n("{n} wound", "{n} wounds", fighter.wounds)] if fighter.wounds else []
    return [*wounds, *(t(CONDITION_NAMES[condition]) for condition in conditions)]


def summary(t: Words, battle: Battle, fighter: Fighter) -> str:
    """Name, gear and troubles in one line."""
    hurt = troubles(t, battle, fighter)
    return f"{t.name(fighter)} · {gear(t, fighter)}" + (f" · {t.bold(', '.join(hurt))}" if hurt else "")


def skirmish_title(t: Words, battle: Battle, skirmish: Sequence[int]) -> str:
    t = t.plain
    lone, *others = (battle.fighters[number] for number in skirmish)
    title = t("{lone} against {others}", lone=lone, others=t.names(others))
    return (
        title if len(title) <= _LONGEST_TITLE else t("{lone} against {others}", lone=lone, others=len(others))
    )


def brief(t: Words, battle: Battle, fighter: Fighter) -> str:
    """A fighter's name, with any status, wounds and conditions in brackets."""
    state = troubles(t, battle, fighter)
    return t.name(fighter) + (f" ({', '.join(state)})" if state else "")


def sheet_line(t: Words, fighter: Fighter) -> str:
    """The summary of a fighter who need not be in a battle."""
    return summary(t, Battle(Rules(), {}), fighter)
