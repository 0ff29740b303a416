"""Fighters and their pairs, in a line each."""

from collections.abc import Sequence
from functools import lru_cache

from bot.render.words import Words
from bot.terms import CONDITION_NAMES, STATUS_NAMES
from engine.battle import Battle
from engine.fighter import Fighter
from engine.gear import Weapon
from engine.orders import weapon_in_use

_LONGEST_TITLE = 80


@lru_cache(maxsize=256)  # Every roll words this.
def dice(t: Words, count: int) -> str:
    return t.n("{n} die", "{n} dice", count)


def optimal(weapon: Weapon) -> str:
    shortest, longest = weapon.optimal
    return str(longest) if shortest == longest else f"{shortest}–{longest}"


def weapon_facts(t: Words, weapon: Weapon) -> str:
    if weapon.reach > weapon.optimal[1]:
        return t("best at {optimal}, reaches {reach}", optimal=optimal(weapon), reach=weapon.reach)
    return t("best at {optimal}", optimal=optimal(weapon))


def gear(t: Words, fighter: Fighter) -> str:
    """The pool, and what they fight with."""
    parts = [dice(t, fighter.pool), t.gear(fighter.weapon), t.gear(fighter.armour)]
    return ", ".join([*parts, t("shield")] if fighter.shield else parts)


def troubles(t: Words, battle: Battle, fighter: Fighter) -> list[str]:
    """Status, wounds and conditions, where there are any."""
    if not fighter.standing:
        return [t(STATUS_NAMES[fighter.status])]
    conditions = battle.conditions(fighter.number) if fighter.number in battle.fighters else []
    wounds = [t.n("{n} wound", "{n} wounds", fighter.wounds)] if fighter.wounds else []
    return [*wounds, *(t(CONDITION_NAMES[condition]) for condition in conditions)]


def summary(t: Words, battle: Battle, fighter: Fighter) -> str:
    hurt = troubles(t, battle, fighter)
    return f"{t.name(fighter)} · {gear(t, fighter)}" + (f" · {t.bold(', '.join(hurt))}" if hurt else "")


def reach(t: Words, one: Fighter, two: Fighter, distance: int) -> str:
    """Who can strike whom as they stand."""
    able = [fighter for fighter in (one, two) if weapon_in_use(fighter).reaches(distance)]
    if len(able) == 1:
        return t(
            "distance {distance}, only {fighter} reaches", distance=distance, fighter=t.text(able[0].name)
        )
    if able:
        return t("distance {distance}, both reach", distance=distance)
    return t("distance {distance}, neither reaches", distance=distance)


def skirmish_title(t: Words, battle: Battle, skirmish: Sequence[int]) -> str:
    t = t.plain
    lone, *others = (battle.fighters[number] for number in skirmish)
    title = t("{lone} against {others}", lone=lone, others=t.names(others))
    return (
        title if len(title) <= _LONGEST_TITLE else t("{lone} against {others}", lone=lone, others=len(others))
    )
