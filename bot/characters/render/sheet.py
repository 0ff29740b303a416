"""Characters: a sheet, and the list of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.characters.parse.own_gear import rearmed_sheet
from bot.characters.parse.sheet_file import write_sheet
from bot.characters.parse.sheet_form import skill_lines
from bot.characters.parse.traits import listed
from bot.characters.render.armoury import figures, outfit, trait_lines
from bot.characters.render.forms import NEW
from bot.characters.render.pools import pool_sum
from bot.characters.state.armoury import Armoury
from bot.characters.state.moves import Move
from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import Character, Sheet
from bot.i18n.words import Words, capital
from bot.parsing import names
from bot.ui.post import Button, File, Menu, MenuOption, Post, Row, Section, ref
from engine.gear import NO_ARMOUR, Armour, Weapon


def shown(t: Words, character: Character, armoury: Armoury, *, notes: bool = False) -> Section:
    """Word a sheet, giving its gear the figures that it would have in a battle here."""
    sheet = in_language(character.sheet, t.language)
    attributes = t.text(listed(sheet.of_kind("attribute")))
    if attributes:
        attributes = t("{attributes}, others 1", attributes=attributes)
    parts = {
        t("Attributes"): [attributes or t("All normal (1)")],
        t("Skills"): [*map(t.text, skill_lines(sheet))],
        t("Melee pool"): [pool_sum(t, sheet.melee_sum), *trait_lines(t, sheet.fighter())],
        t("Moves"): [_move(t, move) for move in sheet.moves],
        t("Gear"): _gear(t, rearmed_sheet(sheet, armoury)),
        t("Notes"): [*map(t.text, sheet.notes.splitlines())] if notes else [],
    }
    lines = [line for title, part in parts.items() if part for line in (t.bold(title), *part)]
    return Section(sheet.name, [*_wounds(t, character.wounds), *lines])


def _wounds(t: Words, wounds: int) -> list[str]:
    line = t.n(
        "🩸 **{n} wound** in this server: {n} die fewer in checks and battles.",
        "🩸 **{n} wounds** in this server: {n} dice fewer in checks and battles.",
        wounds,
    )
    return [line] if wounds else []


def _gear(t: Words, sheet: Sheet) -> list[str]:
    stowed: list[Weapon | Armour] = [*sheet.stowed_weapons, *sheet.stowed_armours]
    lines = [
        f"{capital(t.gear(sheet.weapon))}: {figures(t, sheet.weapon)}",
        *(t("Spare {weapon}: {figures}", weapon=spare, figures=figures(t, spare)) for spare in sheet.spare),
    ]
    if sheet.armour != NO_ARMOUR:
        lines.append(f"{capital(t.gear(sheet.armour))}: {figures(t, sheet.armour)}")
    lines += [capital(t("shield"))] * sheet.shield
    return lines + [t("{gear} (not carried): {figures}", gear=one, figures=figures(t, one)) for one in stowed]


def card(t: Words, character: Character, armoury: Armoury, news: str = "") -> Post:
    """Show a sheet as its owner sees it."""
    sheet = in_language(character.sheet, t.language)
    buttons = [
        Button(t("Edit"), ref("sheet_edit", character.id)),
        Button(t("Notes"), ref("notes_edit", character.id)),
    ]
    if character.active:
        state = t(
            "{name} is your active character here. Try /roll {example} vs 2, or /battle join.",
            name=name_of(t, sheet),
            example=t.text(example(sheet)),
        )
    else:
        state = t("{name} is not your active character here.", name=name_of(t, sheet))
        buttons.append(Button(t("Make active"), ref("sheet_use", character.id), "primary"))
    return Post(f"{news} {state}".strip(), [shown(t, character, armoury, notes=True)], [buttons])


def example(sheet: Sheet | None) -> str:
    """Make up a pool from the sheet's own traits, to show as an example."""
    if sheet is None or not sheet.traits:
        return "3"
    others = [trait for trait in sheet.traits if trait.kind != "attribute"]
    return " + ".join(trait.name for trait in (*sheet.of_kind("attribute")[:1], *others[-1:]))


def character_list(t: Words, own: Sequence[Character], ready_made: Mapping[str, Sheet]) -> Post:
    """List somebody's characters, and the ways to get another."""
    rows: list[Row] = [
        Menu(t("Pick a ready-made character"), ref("sheet_ready"), _options(t, ready_made)),
        [Button(t("Make your own"), ref("sheet_edit", NEW), "primary")],
    ]
    if not own:
        return Post(t("You have no character yet. Pick a ready-made one, or make your own."), rows=rows)
    switch = Menu(t("Switch character"), ref("sheet_switch"), _options(t, {str(c.id): c.sheet for c in own}))
    lines = [
        (t("{name} (active)", name=name_of(t, c.sheet)) if c.active else name_of(t, c.sheet))
        + f": {outfit(t, replace(c.sheet.fighter(), wounds=c.wounds))}"
        for c in own
    ]
    return Post(sections=[Section(t("Your characters"), lines)], rows=[switch, *rows])


def delete_question(t: Words, character: Character) -> Post:
    question = t(
        "Delete {name}? That cannot be undone, but /character export gives you a copy first.",
        name=name_of(t, character.sheet),
    )
    delete = Button(t("Delete"), ref("sheet_delete", character.id), "danger")
    return Post(question, rows=[[delete, Button(t("Keep"), ref("sheet_keep", character.id))]])


def deleted(t: Words, character: Character) -> str:
    if character.active:
        return t("{name} is deleted, so you have no active character here.", name=name_of(t, character.sheet))
    return t("{name} is deleted.", name=name_of(t, character.sheet))


def move_deleted(t: Words, sheet: Sheet, move: Move) -> str:
    """Give the dice too, so that a mistake can be put right."""
    return t("{name} no longer has the move {move}.", name=name_of(t, sheet), move=_move(t, move))


def move_fault(t: Words, move: Move, cause: str) -> str:
    name = t.text(move.in_language(t.language).name)
    return t("⚠️ The move {move} cannot be rolled. {cause}", move=name, cause=cause)


def _move(t: Words, move: Move) -> str:
    move = move.in_language(t.language)
    return f"{t.text(move.name)}: {t.text(move.dice)}"


def exported(t: Words, sheet: Sheet) -> Post:
    """Send a sheet as a TOML file."""
    stem = "-".join(re.findall("[a-z0-9]+", names.folded(sheet.name))) or "character"
    lead = t(
        "Here is {name}. /character import reads the file, here or on another Spikar.", name=name_of(t, sheet)
    )
    return Post(lead, files=[File(f"{stem}.toml", lambda: write_sheet(sheet))])


def name_of(t: Words, sheet: Sheet) -> str:
    """Give a character's name in bold, translated if the character is ready-made."""
    return t.bold(t.text(in_language(sheet, t.language).name))


def _options(t: Words, sheets: Mapping[str, Sheet]) -> list[MenuOption]:
    return [
        MenuOption(in_language(sheet, t.language).name, value, outfit(t.plain, sheet.fighter()))
        for value, sheet in sheets.items()
    ]
