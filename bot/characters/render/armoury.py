"""Weapons, armour and saved foes."""

from collections.abc import Sequence

from bot.characters.state.armoury import Armoury
from bot.i18n.words import Words, capital, signed
from bot.ui.post import Post, Section
from engine.fighter import Fighter
from engine.gear import ARMOURS, NO_ARMOUR, WEAPONS, Armour, Weapon


def figures(t: Words, gear: Weapon | Armour) -> str:
    """A weapon's or an armour's numbers."""
    if isinstance(gear, Armour):
        return t.n("stops {n} damage die", "stops {n} damage dice", gear.value)
    parts = [t("distance {distance}", distance=optimal(gear))]
    if gear.reach != gear.optimal[1]:
        parts.append(t("reach {reach}", reach=gear.reach))
    parts.append(t("damage {damage}", damage=gear.damage))
    if gear.balance:
        parts.append(t("balance {balance}", balance=signed(gear.balance)))
    return ", ".join(parts)


def gear_line(t: Words, gear: Weapon | Armour) -> str:
    return f"{t.bold(capital(t.gear(gear)))}: {figures(t, gear)}"


def outfit(t: Words, fighter: Fighter) -> str:
    """pool 4, mace, mail, shield"""
    parts = [t("pool {pool}", pool=fighter.pool), t.gear(fighter.weapon)]
    if fighter.armour != NO_ARMOUR:
        parts.append(t.gear(fighter.armour))
    if fighter.shield:
        parts.append(t("shield"))
    parts += [t("spare {weapon}", weapon=weapon) for weapon in fighter.spare]
    if fighter.wounds:
        parts.append(t.n("{n} wound", "{n} wounds", fighter.wounds))
    return ", ".join(parts)


def foe_line(t: Words, foe: Fighter) -> str:
    return f"{t.name(foe)}: {outfit(t, foe)}"


def foes(t: Words, saved: Sequence[Fighter]) -> Post:
    if not saved:
        return Post(
            t("This server has no saved foes. Save one with /foe save, or a roster with /foe import.")
        )
    section = Section(t("Saved foes"), [foe_line(t, foe) for foe in saved])
    return Post(t("Bring one into a battle with /battle add."), [section])


def foes_saved(t: Words, saved: Sequence[Fighter]) -> Post:
    lead = t.n("Saved {n} foe, for /battle add.", "Saved {n} foes, for /battle add.", len(saved))
    return Post(lead, [Section("", [foe_line(t, foe) for foe in saved])])


def gear_saved(t: Words, gear: Weapon | Armour) -> str:
    return t("Saved. Fighters who are already in a battle keep what they have.") + f"\n{gear_line(t, gear)}"


def gear_list(t: Words, armoury: Armoury) -> Post:
    groups: dict[str, Sequence[Weapon | Armour]] = {
        t("This server's weapons"): [*armoury.own_weapons.values()],
        t("This server's armour"): [*armoury.own_armours.values()],
        t("Weapons"): [*WEAPONS.values()],
        t("Armour"): [*ARMOURS.values()],
    }
    return Post(
        sections=[Section(title, [gear_line(t, g) for g in gear]) for title, gear in groups.items() if gear]
    )


def optimal(weapon: Weapon) -> str:
    """The optimal distance, as 3 or 2–3."""
    shortest, longest = weapon.optimal
    return str(longest) if shortest == longest else f"{shortest}–{longest}"


def weapon_facts(t: Words, weapon: Weapon) -> str:
    """Where a weapon is best, and how far it reaches."""
    if weapon.reach > weapon.optimal[1]:
        return t("best at {optimal}, reaches {reach}", optimal=optimal(weapon), reach=weapon.reach)
    return t("best at {optimal}", optimal=optimal(weapon))
