"""Characters: a sheet, the list of them, and the form that makes one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from bot.characters.reading.own_gear import rearmed
from bot.characters.reading.sheet_file import write_sheet
from bot.characters.reading.sheet_form import FIELD_NAMES, skill_lines
from bot.characters.reading.traits import LONGEST_MELEE, listed, melee_text
from bot.characters.render.armoury import figures, outfit
from bot.characters.render.pools import pool_sum
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import Character, Sheet, SheetForm
from bot.i18n.words import Words, capital
from bot.parsing import names
from bot.ui.post import Button, Field, File, Form, Menu, MenuOption, Post, Row, Section, ref
from engine.gear import NO_ARMOUR

NEW = 0
"""In a component's id, in place of a character that is yet to be saved."""

_LONGEST = {
    "name": names.LONGEST_NAME,
    "attributes": 3000,
    "skills": 3000,
    "melee": LONGEST_MELEE,
    "gear": 400,
}


def shown(t: Words, sheet: Sheet, armoury: Armoury) -> Section:
    """Gear has the figures that it would have in a battle here."""
    fighter = rearmed(sheet.fighter(), armoury)
    attributes = t.text(listed(sheet.of_kind("attribute")))
    lines = [
        t.bold(t("Attributes")),
        t("{attributes}, others 1", attributes=attributes) if attributes else t("All normal (1)"),
        *([t.bold(t("Skills"))] if sheet.of_kind("skill") else []),
        *map(t.text, skill_lines(sheet)),
        t.bold(t("Melee pool")),
        pool_sum(t, sheet.melee_sum),
        t.bold(t("Gear")),
        f"{capital(t.gear(fighter.weapon))}: {figures(t, fighter.weapon)}",
        *(t("Spare {weapon}: {figures}", weapon=spare, figures=figures(t, spare)) for spare in fighter.spare),
    ]
    if fighter.armour != NO_ARMOUR:
        lines.append(f"{capital(t.gear(fighter.armour))}: {figures(t, fighter.armour)}")
    return Section(sheet.name, lines + [capital(t("shield"))] * sheet.shield)


def card(t: Words, character: Character, armoury: Armoury, news: str = "") -> Post:
    """The sheet as its owner sees it."""
    sheet, buttons = character.sheet, [Button(t("Edit"), ref("sheet_edit", character.id))]
    if character.active:
        state = t(
            "{name} is your active character. Try /roll {example} vs 2, or /battle join.",
            name=_name(t, sheet),
            example=t.text(example(sheet)),
        )
    else:
        state = t("{name} is not your active character.", name=_name(t, sheet))
        buttons.append(Button(t("Make active"), ref("sheet_use", character.id), "primary"))
    return Post(f"{news} {state}".strip(), [shown(t, sheet, armoury)], [buttons])


def example(sheet: Sheet | None) -> str:
    """A pool to suggest, from the sheet's own traits."""
    if sheet is None or not sheet.traits:
        return "3"
    others = [trait for trait in sheet.traits if trait.kind != "attribute"]
    return " + ".join(trait.name for trait in (*sheet.of_kind("attribute")[:1], *others[-1:]))


def character_list(t: Words, own: Sequence[Character], ready_made: Mapping[str, Sheet]) -> Post:
    """Somebody's characters, and the ways to get another."""
    rows: list[Row] = [
        Menu(t("Pick a ready-made character"), ref("sheet_ready"), _options(t, ready_made)),
        [Button(t("Make your own"), ref("sheet_edit", NEW), "primary")],
    ]
    if not own:
        return Post(t("You have no character yet. Pick a ready-made one, or make your own."), rows=rows)
    switch = Menu(t("Switch character"), ref("sheet_switch"), _options(t, {str(c.id): c.sheet for c in own}))
    lines = [
        (t("{name} (active)", name=_name(t, c.sheet)) if c.active else _name(t, c.sheet))
        + f": {outfit(t, c.sheet.fighter())}"
        for c in own
    ]
    return Post(sections=[Section(t("Your characters"), lines)], rows=[switch, *rows])


def delete_question(t: Words, character: Character) -> Post:
    question = t(
        "Delete {name}? That cannot be undone, but /character export gives you a copy first.",
        name=_name(t, character.sheet),
    )
    delete = Button(t("Delete"), ref("sheet_delete", character.id), "danger")
    return Post(question, rows=[[delete, Button(t("Keep"), ref("sheet_keep", character.id))]])


def deleted(t: Words, character: Character) -> str:
    if character.active:
        return t("{name} is deleted, so you have no active character.", name=_name(t, character.sheet))
    return t("{name} is deleted.", name=_name(t, character.sheet))


def exported(t: Words, sheet: Sheet) -> Post:
    """A sheet as a TOML file."""
    stem = "-".join(re.findall("[a-z0-9]+", names.folded(sheet.name))) or "character"
    lead = t(
        "Here is {name}. /character import reads the file, here or on another Spikar.", name=_name(t, sheet)
    )
    return Post(lead, files=[File(f"{stem}.toml", lambda: write_sheet(sheet))])


def as_typed(t: Words, sheet: Sheet) -> SheetForm:
    """What `read_form` reads back."""
    t = t.plain
    gear = [t.gear(weapon) for weapon in (sheet.weapon, *sheet.spare)]
    gear += [t.gear(sheet.armour)] * (sheet.armour != NO_ARMOUR) + [t("shield")] * sheet.shield
    attributes, skills = listed(sheet.of_kind("attribute")), "\n".join(skill_lines(sheet))
    return SheetForm(sheet.name, attributes, skills, melee_text(sheet), ", ".join(gear))


def form(t: Words, character: int, typed: SheetForm) -> Form:
    """The form for a character, filled in with `typed`."""
    hints = {
        "attributes": t("0–2. Those left out are 1. Such as: strong 2, agile 0"),
        "skills": t("0–3, with specialisations 0–5 in brackets. Such as: fighting 2 (swords 1), riding 1"),
        "melee": t("A number, such as 5, or traits from above, such as: strong + swords"),
        "gear": t("The weapon in hand first. Such as: longsword, dagger, mail, shield"),
    }
    fields = [
        Field(
            name,
            t(FIELD_NAMES[name]),
            value,
            hints.get(name, ""),
            required=name in ("name", "melee"),
            longest=_LONGEST[name],
            paragraph=name == "skills",
        )
        for name, value in asdict(typed).items()
    ]
    title = t("New character") if character == NEW else t("Edit character")
    return Form(title, ref("sheet_save", character), fields)


def not_saved(t: Words, cause: str, character: int, draft: int) -> Post:
    """Why a form was refused, with a button that opens its draft."""
    button = Button(t("Correct it"), ref("sheet_retry", character, draft), "primary")
    return Post(t("Not saved. {cause}", cause=cause), rows=[[button]])


def _name(t: Words, sheet: Sheet) -> str:
    return t.bold(t.text(sheet.name))


def _options(t: Words, sheets: Mapping[str, Sheet]) -> list[MenuOption]:
    return [
        MenuOption(sheet.name, value, outfit(t.plain, sheet.fighter())) for value, sheet in sheets.items()
    ]
