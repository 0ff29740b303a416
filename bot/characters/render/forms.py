"""The forms for a sheet and for its notes, and what is said when one is not saved."""

from dataclasses import asdict, replace
from hashlib import sha256

from bot.characters.parse.sheet_form import FIELD_NAMES, skill_lines
from bot.characters.parse.traits import LONGEST_MELEE, LONGEST_NOTES, listed, melee_text
from bot.characters.render.armoury import trait_words
from bot.characters.state.ready_made_characters import in_language
from bot.characters.state.sheet import Character, Sheet, SheetForm
from bot.i18n.phrase import Phrase
from bot.i18n.words import Words
from bot.parsing import names
from bot.ui.post import Button, Field, Form, Post, Section, ref
from engine.gear import NO_ARMOUR

NEW = 0
"""In a component's id, in place of a character that is yet to be saved."""

CHANGED = Phrase("The sheet has changed since you opened this form.")

_LONGEST = {
    "name": names.LONGEST_NAME,
    "attributes": 3000,
    "skills": 3000,
    "melee": LONGEST_MELEE,
    "gear": 400,
}


def version(sheet: Sheet) -> str:
    """Hash what the form shows of a sheet, to tell later whether it has changed."""
    return _digest(repr(replace(sheet, notes="", moves=())))


def notes_version(sheet: Sheet) -> str:
    return _digest(sheet.notes)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


def as_typed(t: Words, sheet: Sheet) -> SheetForm:
    """Write a sheet as the fields that `parse_form` accepts."""
    t, sheet = t.plain, in_language(sheet, t.language)
    gear = [t.gear(weapon) for weapon in (sheet.weapon, *sheet.spare)]
    gear += [t.gear(sheet.armour)] * (sheet.armour != NO_ARMOUR) + [t("shield")] * sheet.shield
    gear += trait_words(t, sheet.fighter())
    attributes, skills = listed(sheet.of_kind("attribute")), "\n".join(skill_lines(sheet))
    return SheetForm(sheet.name, attributes, skills, melee_text(sheet), ", ".join(gear))


def form(t: Words, character: int, typed: SheetForm, opened_on: str = "") -> Form:
    """Make a character's form, filled in with `typed`. `opened_on` is the sheet's `version`."""
    hints = {
        "attributes": t("0–2. Those left out are 1. Such as: strong 2, agile 0"),
        "skills": t("0–3, with specialisations 0–5 in brackets. Such as: fighting 2 (swords 1), riding 1"),
        "melee": t("A number, such as 5, or traits from above, such as: strong + swords"),
        "gear": t("Weapon in hand first: sword, two daggers, mail, shield. Also tough 1, sweep, fearless"),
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
    return Form(title, ref("sheet_save", character, *filter(None, [opened_on])), fields)


def not_saved(t: Words, cause: str, character: int, draft: int, opened_on: str, others: str) -> Post:
    """Say why a form was refused, with a button that opens its draft. `others` could go in the notes."""
    which: tuple[int | str, ...] = (character, draft, *filter(None, [opened_on]))
    lead = t("Not saved. {cause}", cause="\n" + cause if "\n" in cause else cause)
    buttons = [Button(t("Correct it"), ref("sheet_retry", *which), "primary")]
    if others:
        lead += "\n" + t(
            "Gear is for weapons and armour. Keep “{others}” in the notes?", others=t.text(others)
        )
        buttons.append(Button(t("Keep it in the notes"), ref("sheet_notes", *which), "success"))
    return Post(lead, rows=[buttons])


def changed_meanwhile(t: Words, now: Character, draft: int) -> Post:
    """Lets the owner choose between the sheet as it is and what they typed."""
    buttons = [
        Button(t("Edit the sheet as it is now"), ref("sheet_edit", now.id), "primary"),
        Button(t("Replace it with what I typed"), ref("sheet_retry", now.id, draft, version(now.sheet))),
    ]
    return Post(t("Not saved. {cause}", cause=CHANGED), rows=[buttons])


def notes_form(t: Words, character: Character) -> Form:
    sheet, hint = (
        character.sheet,
        t("Loot, debts, anything. No GM or player sees them unless you share them."),
    )
    field = Field(
        "notes", t("Notes"), sheet.notes, hint, required=False, longest=LONGEST_NOTES, paragraph=True
    )
    return Form(t("Notes"), ref("notes_save", character.id, notes_version(sheet)), [field])


def notes_not_saved(t: Words, cause: str, typed: str) -> Post:
    lines = [t.text(names.cleaned(line)) for line in typed.splitlines()]
    return Post(t("Not saved. {cause}", cause=cause), [Section(t("What you typed"), lines)] if lines else [])
