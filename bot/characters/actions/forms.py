"""The forms for a sheet and for its notes. Neither overwrites what has changed since it was opened."""

from dataclasses import replace

from bot.characters.actions import characters, sheets
from bot.characters.actions.armoury import armoury
from bot.characters.actions.characters import Which
from bot.characters.actions.sheets import MoveCheck
from bot.characters.parse.gear_line import split_gear
from bot.characters.parse.own_gear import carried, merged, with_stowed
from bot.characters.parse.sheet_form import parse_form
from bot.characters.parse.traits import parse_notes
from bot.characters.render import forms as render
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import Sheet, SheetForm
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import Form, Post


class _Changed(Refused):
    def __init__(self) -> None:
        super().__init__(render.CHANGED.message)


async def sheet_form(runtime: Runtime, who: Person, place: Place, which: Which) -> Form:
    """Make a character's form, filled in, or an empty one for `render.NEW`."""
    t = words(who.language)
    if which == render.NEW:
        return render.form(t, render.NEW, SheetForm())
    found = await characters.find(runtime.store, who.user, which, place.guild)
    return render.form(t, found.id, render.as_typed(t, found.sheet), render.version(found.sheet))


async def draft_form(runtime: Runtime, who: Person, character: int, draft: int, version: str) -> Form:
    """Open a refused form again, as it was typed."""
    typed = await characters.draft(runtime.store, who.user, draft, runtime.now())
    return render.form(words(who.language), character, typed, version)


async def save_draft(
    runtime: Runtime, who: Person, place: Place, character: int, draft: int, version: str, check: MoveCheck
) -> Post:
    """Save a refused form, and put what is not a weapon or armour in the notes."""
    typed = await characters.draft(runtime.store, who.user, draft, runtime.now())
    return await save_sheet(runtime, who, place, character, typed, version, check, to_notes=True)


async def save_sheet(
    runtime: Runtime,
    who: Person,
    place: Place,
    character: int,
    typed: SheetForm,
    version: str = "",
    check: MoveCheck | None = None,
    *,
    to_notes: bool = False,
) -> Post:
    """Save a form. If it is refused, keep it as a draft, with a button that opens it again."""
    store, t, server = runtime.store, words(who.language), await armoury(runtime.store, place.guild)
    others = ""

    def edited(old: Sheet) -> Sheet:
        nonlocal others
        if version not in ("", render.version(old)):
            raise _Changed
        gear, others = split_gear(typed.gear, merged(carried(old), server))
        form = replace(typed, gear=gear) if to_notes else typed
        new = _edited(old, form, server, same_gear=typed.gear == render.as_typed(t, old).gear)
        return replace(new, notes=parse_notes(f"{old.notes}\n{others}")) if to_notes else new

    try:
        if character == render.NEW:
            made = await characters.create(store, who.user, edited(Sheet("")), place.guild)
        else:
            made = await characters.edit(store, who.user, character, edited, guild=place.guild)
    except Refused as refused:
        draft = await characters.keep_draft(store, who.user, typed, runtime.now())
        if isinstance(refused, _Changed):
            return render.changed_meanwhile(t, await characters.find(store, who.user, character), draft)
        return render.not_saved(t, refusal(t, refused), character, draft, version, "" if to_notes else others)
    return await sheets.saved(runtime, who, place, made, check)


def _edited(old: Sheet, typed: SheetForm, server: Armoury, *, same_gear: bool) -> Sheet:
    """Parse an edited form. The sheet's own gear comes first, and is stowed if it is no longer listed."""
    own = carried(old)
    new = replace(parse_form(typed, merged(own, server)), notes=old.notes, moves=old.moves)
    if same_gear:
        new = replace(new, weapon=old.weapon, spare=old.spare, armour=old.armour)
    stowed = (*old.stowed_weapons, *old.stowed_armours)
    return with_stowed(new, (gear for gear in own.own if gear in stowed or gear not in server.own))


async def notes_form(runtime: Runtime, who: Person, place: Place, which: Which) -> Form:
    found = await characters.find(runtime.store, who.user, which, place.guild)
    return render.notes_form(words(who.language), found)


async def save_notes(
    runtime: Runtime, who: Person, place: Place, character: int, typed: str, version: str
) -> Post:
    """Save a sheet's notes. If that is refused, show them so that they can be copied."""
    t = words(who.language)

    def edited(old: Sheet) -> Sheet:
        if version != render.notes_version(old):
            raise _Changed
        return replace(old, notes=parse_notes(typed))

    try:
        made = await characters.edit(runtime.store, who.user, character, edited, from_draft=False)
    except Refused as refused:
        return render.notes_not_saved(t, refusal(t, refused), typed)
    return await sheets.saved(runtime, who, place, made)
