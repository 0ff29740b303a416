"""Weapons, armour and saved foes."""

from collections.abc import Sequence

from bot.characters.parse.roster import Roster
from bot.characters.state.armoury import Armoury
from bot.characters.state.ready_made_foes import description
from bot.i18n.game_terms import TEMPER_HABITS, TEMPER_NAMES
from bot.i18n.words import Words, capital, shortened, signed
from bot.parsing.csv_table import MOST_COLUMNS
from bot.ui.post import Post, Section
from engine.fighter import Fighter
from engine.gear import ARMOURS, NO_ARMOUR, Armour, Weapon

_LONGEST_HEADING = 40


def figures(t: Words, gear: Weapon | Armour) -> str:
    """Word a weapon's or an armour's numbers."""
    if isinstance(gear, Armour):
        return t.n("stops {n} damage die", "stops {n} damage dice", gear.value)
    parts = [t("distance {distance}", distance=optimal(gear))]
    if gear.reach != gear.optimal[1]:
        parts.append(t("reach {reach}", reach=gear.reach))
    parts.append(t("damage {damage}", damage=gear.damage))
    if gear.balance:
        parts.append(t("balance {balance}", balance=signed(gear.balance)))
    parts += [t("cannot be disarmed")] * gear.natural + [t("ranged")] * gear.ranged
    return ", ".join(parts)


def gear_line(t: Words, gear: Weapon | Armour) -> str:
    return f"{t.bold(capital(t.gear(gear)))}: {figures(t, gear)}"


def trait_words(t: Words, fighter: Fighter) -> list[str]:
    """Word a fighter's traits as they are typed, such as `tough 3` and `sweep`."""
    tough = [t("tough {tough}", tough=fighter.tough)] if fighter.tough else []
    temper = [t(TEMPER_NAMES[fighter.temper])] if fighter.temper else []
    return tough + [t("sweep")] * fighter.sweep + [t("fearless")] * fighter.fearless + temper


def temper_lines(t: Words) -> dict[str, str]:
    """Word each temper with its habit, such as `Wary: mostly defends`."""
    return {name: f"{capital(t(TEMPER_NAMES[name]))}: {t(habit)}" for name, habit in TEMPER_HABITS.items()}


def trait_lines(t: Words, fighter: Fighter) -> list[str]:
    """Word each of a fighter's traits, with what it does."""
    tough = t.n("Tough {n}: can take {n} more wound", "Tough {n}: can take {n} more wounds", fighter.tough)
    return (
        [tough] * bool(fighter.tough)
        + [t("Sweep: strikes every opponent they can, not just one")] * fighter.sweep
        + [t("Fearless: never checks morale")] * fighter.fearless
    )


def outfit(t: Words, fighter: Fighter) -> str:
    """Sum up a fighter, such as `pool 4, mace, mail, shield`."""
    parts = [t("pool {pool}", pool=fighter.pool), t.gear(fighter.weapon)]
    if fighter.armour != NO_ARMOUR:
        parts.append(t.gear(fighter.armour))
    if fighter.shield:
        parts.append(t("shield"))
    parts += [t("spare {weapon}", weapon=weapon) for weapon in fighter.spare]
    parts += trait_words(t, fighter)
    if fighter.wounds:
        parts.append(t.n("{n} wound", "{n} wounds", fighter.wounds))
    return ", ".join(parts)


def foe_line(t: Words, foe: Fighter) -> str:
    about = description(foe)
    return f"{t.name(foe)}: {outfit(t, foe)}" + (f" · {t.aside(t(about))}" if about else "")


def foe_label(t: Words, foe: Fighter) -> str:
    """Name a foe in a list of choices, with the line about it if it has one."""
    about = description(foe)
    return f"{foe.name} · {t.plain(about)}" if about else foe.name


def foes(t: Words, saved: Sequence[Fighter], ready_made: Sequence[Fighter]) -> Post:
    lead = t("Bring one into a battle with /battle add.")
    if not saved:
        lead += " " + t("Save your own with /foe save, or a roster with /foe import.")
    groups = {t("Saved foes"): saved, t("Ready-made foes"): ready_made}
    lists = [Section(title, [foe_line(t, f) for f in some]) for title, some in groups.items() if some]
    return Post(lead, [*lists, Section(t("Tempers"), [*temper_lines(t).values()])])


def foes_saved(t: Words, saved: Sequence[Fighter], roster: Roster | None = None) -> Post:
    lead = t.n("Saved {n} foe, for /battle add.", "Saved {n} foes, for /battle add.", len(saved))
    if roster and (unread := passed_over(t, roster)):
        lead += "\n" + unread
    return Post(lead, [Section("", [foe_line(t, foe) for foe in saved])])


def passed_over(t: Words, roster: Roster) -> str:
    """Say which parts of a roster were ignored or corrected, if any."""
    unread = [t.text(shortened(one, _LONGEST_HEADING)) for one in roster.passed_over[:MOST_COLUMNS]]
    lines = [
        t("Read “{typed}” as {meant}.", typed=t.text(shortened(typed, _LONGEST_HEADING)), meant=meant)
        for typed, meant in roster.slips.items()
    ]
    return " ".join([*lines, t("Passed over: {columns}.", columns=t.series(unread))] if unread else lines)


def gear_saved(t: Words, gear: Weapon | Armour) -> str:
    return t("Saved. Fighters who are already in a battle keep what they have.") + f"\n{gear_line(t, gear)}"


def gear_list(t: Words, armoury: Armoury) -> Post:
    groups: dict[str, Sequence[Weapon | Armour]] = {
        t("This server's weapons"): [*armoury.own_weapons.values()],
        t("This server's armour"): [*armoury.own_armours.values()],
        t("Weapons"): [w for name, w in armoury.weapons.items() if name not in armoury.own_weapons],
        t("Armour"): [*ARMOURS.values()],
    }
    return Post(
        sections=[Section(title, [gear_line(t, g) for g in gear]) for title, gear in groups.items() if gear]
    )


def optimal(weapon: Weapon) -> str:
    """Word the optimal distance, as 3 or 2–3."""
    shortest, longest = weapon.optimal
    return str(longest) if shortest == longest else f"{shortest}–{longest}"


def weapon_facts(t: Words, weapon: Weapon) -> str:
    """Say at what distance a weapon is best, and how far it reaches."""
    if weapon.reach > weapon.optimal[1]:
        return t("best at {optimal}, reaches {reach}", optimal=optimal(weapon), reach=weapon.reach)
    return t("best at {optimal}", optimal=optimal(weapon))
