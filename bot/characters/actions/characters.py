"""A person's characters, which follow them from server to server. A battle takes a copy, never the sheet."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.parse.own_gear import rearmed
from bot.characters.parse.traits import with_move
from bot.characters.state.armoury import Armoury
from bot.characters.state.moves import Move
from bot.characters.state.ready_made_characters import in_language, names_of
from bot.characters.state.sheet import Character, Sheet, SheetForm
from bot.characters.store import characters
from bot.i18n.catalogue import LANGUAGES, Language
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.store.database import Store
from engine.fighter import Fighter

MOST_CHARACTERS = 25

Which = int | str | None
"""A character by its id (from a component), by its name, or else the active one."""


async def active_here(store: Store, user: int, guild: int | None) -> Character | None:
    """Load the character that is active in this server, with the wounds that it keeps there."""
    return await store.read(lambda db: characters.active_in(db, user, guild))


def fighter_of(character: Character, armoury: Armoury, language: Language) -> Fighter:
    """Make a fighter of a character, with their kept wounds and the server's figures for their gear."""
    return replace(
        rearmed(in_language(character.sheet, language).fighter(), armoury), wounds=character.wounds
    )


async def of_user(store: Store, user: int, guild: int | None = None) -> list[Character]:
    return await store.read(lambda db: characters.of_user(db, user, guild))


async def find(store: Store, user: int, which: Which, guild: int | None = None) -> Character:
    """Load one of the user's characters, or refuse."""
    return _pick(await of_user(store, user, guild), which)


async def own_named(store: Store, user: int, guild: int | None, typed: str) -> Character | None:
    """Load the user's character who has this whole name, in any language and with or without accents."""
    own = await of_user(store, user, guild)
    spelt = [(one.sheet.name, one) for one in own] + [(n, one) for one in own for n in names_of(one.sheet)]
    found = (one for same in (names.key, names.folded) for name, one in spelt if same(name) == same(typed))
    return next(found, None)


async def create(
    store: Store, user: int, sheet: Sheet, guild: int | None = None, *, overwrite: bool = False
) -> Character:
    """Save a character and make it active here. Saving the very same sheet again makes no second one.

    A sheet that has no moves keeps those of the one that it overwrites, as it may be from before them.
    """

    async def job(db: AsyncConnection) -> Character:
        own = await characters.of_user(db, user)
        if (namesake := _namesake(own, sheet)) and (overwrite or _is_copy(namesake.sheet, sheet)):
            number, saved = namesake.id, replace(sheet, moves=sheet.moves or namesake.sheet.moves)
            await characters.change(db, number, saved)
        else:
            _require_room(own, sheet)
            number, saved = await characters.add(db, user, sheet), sheet
        await characters.activate(db, user, number, guild)
        await characters.drop_draft(db, user)
        return Character(number, saved, active=True)

    return await store.write(job)


async def edit(
    store: Store,
    user: int,
    character: int,
    edited: Callable[[Sheet], Sheet],
    *,
    from_draft: bool = True,
    guild: int | None = None,
) -> Character:
    """Change a character. `edited` is given the sheet as it is at the moment of saving, and may refuse."""

    async def job(db: AsyncConnection) -> Character:
        own = await characters.of_user(db, user, guild)
        old = _pick(own, character)
        if guild and old.active:  # That ties it to the server, whose gear it may now take.
            await characters.activate(db, user, character, guild)
        sheet = edited(old.sheet)
        if sheet.name != old.sheet.name:
            _require_room([other for other in own if other is not old], sheet)
        await characters.change(db, character, sheet)
        if from_draft:
            await characters.drop_draft(db, user)
        return replace(old, sheet=sheet)

    return await store.write(job)


async def save_move(store: Store, user: int, character: int, name: str, dice: str) -> Character:
    """Save a move on a character, in place of any with its name. The caller has checked the dice."""
    return await edit(store, user, character, lambda old: with_move(old, name, dice), from_draft=False)


async def delete_move(store: Store, user: int, character: int, gone: Move) -> Character:
    def without(old: Sheet) -> Sheet:
        return replace(old, moves=tuple(move for move in old.moves if move != gone))

    return await edit(store, user, character, without, from_draft=False)


async def switch(store: Store, user: int, which: Which, guild: int | None = None) -> Character:
    """Make a character the active one in a server, or outside them."""

    async def job(db: AsyncConnection) -> Character:
        chosen = _pick(await characters.of_user(db, user, guild), which)
        await characters.activate(db, user, chosen.id, guild)
        return replace(chosen, active=True)

    return await store.write(job)


async def delete(store: Store, user: int, character: int, guild: int | None = None) -> Character:
    """Delete a character. No other becomes active, so nobody rolls one that they did not choose."""

    async def job(db: AsyncConnection) -> Character:
        gone = _pick(await characters.of_user(db, user, guild), character)
        await characters.delete(db, character)
        return gone

    return await store.write(job)


async def keep_draft(store: Store, user: int, form: SheetForm, now: int) -> int:
    """Keep a refused form, so that one mistake does not cost everything that was typed."""

    async def job(db: AsyncConnection) -> int:
        await characters.drop_old_drafts(db, now)
        return await characters.save_draft(db, user, form, now)

    return await store.write(job)


async def draft(store: Store, user: int, number: int, now: int) -> SheetForm:
    """Load a form that `keep_draft` kept."""
    form = await store.read(lambda db: characters.draft(db, user, number, now))
    if form is None:
        raise Refused("That form is no longer kept. Use /character create or /character edit.")
    return form


def _pick(own: list[Character], which: Which) -> Character:
    if isinstance(which, int):
        if found := next((character for character in own if character.id == which), None):
            return found
        raise Refused("That character has been deleted, or is not yours.")
    if not own:
        raise Refused("You have no character yet. Make one with /character create.")
    if which is not None:
        return _named(own, which)
    if found := next((character for character in own if character.active), None):
        return found
    raise Refused("None of your characters is active here. Choose one with /character switch.")


def _named(own: list[Character], typed: str) -> Character:
    """Find a character by name. A ready-made one also answers to its name in another language."""
    spelt = {name: one for one in own for name in names_of(one.sheet)}
    spelt |= {one.sheet.name: one for one in own}
    found = {spelt[name].id: spelt[name] for name in names.matches(typed, spelt, str)}
    return found.popitem()[1] if len(found) == 1 else spelt[names.find(typed, spelt, str)]


def _is_copy(old: Sheet, new: Sheet) -> bool:
    """Tell whether two sheets differ only in language, or in moves that the old one is without."""
    new = new if old.moves else replace(new, moves=())
    return old in (new, *(in_language(new, language) for language in LANGUAGES))


def _namesake(own: list[Character], sheet: Sheet) -> Character | None:
    """Find the character who has this sheet's name, counting a ready-made one's translations."""
    same = (other for other in own if names.key(other.sheet.name) == names.key(sheet.name))
    translated = (other for other in own if sheet.name in names_of(other.sheet))
    return next(same, None) or next(translated, None)


def _require_room(own: list[Character], sheet: Sheet) -> None:
    if _namesake(own, sheet):
        raise Refused(
            "You already have a character called {name}. Choose another name, or delete that one. "
            "/character import can also replace it.",
            name=sheet.name,
        )
    if len(own) >= MOST_CHARACTERS:
        raise Refused("You can have {most} characters. Delete one first.", most=MOST_CHARACTERS)
