"""What `/character` and its buttons do. Each returns what the asker is then shown."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.characters.actions import characters, uploads
from bot.characters.actions.armoury import armoury
from bot.characters.actions.characters import Which
from bot.characters.parse.own_gear import rearmed_sheet
from bot.characters.render import sheet as render
from bot.characters.state.moves import Move
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS, in_language
from bot.characters.state.sheet import Character, Sheet
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import Words, words
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.servers.queries import public_words, settings
from bot.store.runtime import Runtime
from bot.ui.post import Post

MoveCheck = Callable[[Sheet, Move], None]
"""Refuses a move that cannot be rolled from a sheet. It is passed in, as the parser is a layer above."""


async def show(runtime: Runtime, who: Person, place: Place, which: Which, news: str = "") -> Post:
    """Show a sheet with its owner's buttons, and the wounds that it has in this server."""
    found = await characters.find(runtime.store, who.user, which, place.guild)
    return render.card(words(who.language), found, await armoury(runtime.store, place.guild), news)


async def share(runtime: Runtime, who: Person, place: Place, which: Which, *, notes: bool = False) -> Post:
    """Show a sheet to everybody, in the language of public posts."""
    found = await characters.find(runtime.store, who.user, which, place.guild)
    t = public_words(await settings(runtime.store, place), place, who)
    return Post(sections=[render.shown(t, found, await armoury(runtime.store, place.guild), notes=notes)])


async def export(runtime: Runtime, who: Person, place: Place, which: Which) -> Post:
    """Send a sheet as a file, with the figures that it shows here."""
    found = await characters.find(runtime.store, who.user, which, place.guild)
    sheet = rearmed_sheet(found.sheet, await armoury(runtime.store, place.guild))
    return render.exported(words(who.language), sheet)


async def listing(runtime: Runtime, who: Person, place: Place) -> Post:
    """List somebody's characters, and the ready-made ones that they can take."""
    t = words(who.language)
    ready_made = {name: made.sheet(t) for name, made in READY_MADE_CHARACTERS.items()}
    return render.character_list(
        t, await characters.of_user(runtime.store, who.user, place.guild), ready_made
    )


async def own_names(runtime: Runtime, who: Person) -> list[tuple[str, str]]:
    """Give each character's name in its owner's language, and as it was saved."""
    own = await characters.of_user(runtime.store, who.user)
    return [(in_language(one.sheet, who.language).name, one.sheet.name) for one in own]


async def switch(runtime: Runtime, who: Person, place: Place, which: Which) -> Post:
    """Make a character the active one."""
    chosen = await characters.switch(runtime.store, who.user, which, place.guild)
    return await show(runtime, who, place, chosen.id)


async def take_ready_made(runtime: Runtime, who: Person, place: Place, name: str) -> Post:
    """Save a copy of a ready-made character."""
    if name not in READY_MADE_CHARACTERS:
        raise Refused("There is no “{typed}” here.", typed=name)
    sheet = READY_MADE_CHARACTERS[name].sheet(words(who.language))
    made = await characters.create(runtime.store, who.user, sheet, place.guild)
    return await saved(runtime, who, place, made)


async def import_file(
    runtime: Runtime,
    who: Person,
    place: Place,
    file: uploads.Upload,
    check: MoveCheck | None = None,
    *,
    overwrite: bool,
) -> Post:
    """Save a character from a TOML file."""
    t, sheet = words(who.language), await uploads.sheet(file, await armoury(runtime.store, place.guild))
    # Only a name is refused. An edit can leave a move without its trait, and every export must open.
    by_name = Sheet(sheet.name, moves=tuple(replace(move, dice="1") for move in sheet.moves))
    if faults := await asyncio.to_thread(_faults, t, by_name, check):
        return Post(t("Not saved. {cause}", cause="\n".join(faults)))
    made = await characters.create(runtime.store, who.user, sheet, place.guild, overwrite=overwrite)
    return await saved(runtime, who, place, made, check)


async def delete_move(runtime: Runtime, who: Person, place: Place, name: str) -> str:
    """Delete a move from the active character, and word that."""
    found = await characters.find(runtime.store, who.user, None, place.guild)
    if not (move := found.sheet.move(name)):
        raise names.not_found(name, await move_names(runtime, who, place))
    await characters.delete_move(runtime.store, who.user, found.id, move)
    return render.move_deleted(words(who.language), found.sheet, move)


async def move_names(runtime: Runtime, who: Person, place: Place) -> list[str]:
    """List the active character's moves, in its owner's language."""
    found = await characters.find(runtime.store, who.user, None, place.guild)
    return [move.in_language(who.language).name for move in found.sheet.moves]


async def saved(
    runtime: Runtime, who: Person, place: Place, character: Character, check: MoveCheck | None = None
) -> Post:
    """Show a sheet, and say that it has been saved, and which of its moves it cannot roll."""
    t = words(who.language)
    post = await show(runtime, who, place, character.id, t("Saved."))
    return replace(
        post, lead="\n".join([post.lead, *await asyncio.to_thread(_faults, t, character.sheet, check)])
    )


def _faults(t: Words, sheet: Sheet, check: MoveCheck | None) -> list[str]:
    faults = []
    for move in sheet.moves:
        try:
            if check:
                check(sheet, move)
        except Refused as refused:
            faults.append(render.move_fault(t, move, refusal(t, refused)))
    return faults
