"""What `/character` and its buttons do. Each returns what the asker is then shown."""

from bot.characters.actions import characters
from bot.characters.actions.armoury import armoury
from bot.characters.actions.characters import Which
from bot.characters.actions.uploads import Upload, fetched
from bot.characters.reading.own_gear import carried, merged
from bot.characters.reading.sheet_file import read_sheet
from bot.characters.reading.sheet_form import read_form
from bot.characters.render import sheet as render
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.characters.state.sheet import Character, SheetForm
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.servers.reading import public_words, settings
from bot.store.runtime import Runtime
from bot.ui.post import Form, Post


async def show(runtime: Runtime, who: Person, place: Place, which: Which) -> Post:
    """A sheet with its owner's buttons."""
    return await _card(runtime, who, place, await characters.find(runtime.store, who.user, which))


async def share(runtime: Runtime, who: Person, place: Place, which: Which) -> Post:
    """A sheet for everybody to read, in the server's language."""
    found = await characters.find(runtime.store, who.user, which)
    t = public_words(await settings(runtime.store, place), place)
    return Post(sections=[render.shown(t, found.sheet, await armoury(runtime.store, place.guild))])


async def listing(runtime: Runtime, who: Person) -> Post:
    """Somebody's characters, and the ready-made ones that they can take."""
    t = words(who.language)
    ready_made = {name: made.sheet(t) for name, made in READY_MADE_CHARACTERS.items()}
    return render.character_list(t, await characters.of_user(runtime.store, who.user), ready_made)


async def switch(runtime: Runtime, who: Person, place: Place, which: Which) -> Post:
    """Make a character the active one."""
    return await _card(runtime, who, place, await characters.switch(runtime.store, who.user, which))


async def take_ready_made(runtime: Runtime, who: Person, place: Place, name: str) -> Post:
    """Save a copy of a ready-made character, in the asker's language."""
    if name not in READY_MADE_CHARACTERS:
        raise Refused("There is no “{typed}” here.", typed=name)
    sheet = READY_MADE_CHARACTERS[name].sheet(words(who.language))
    return await _saved(runtime, who, place, await characters.create(runtime.store, who.user, sheet))


async def import_file(runtime: Runtime, who: Person, place: Place, file: Upload, *, overwrite: bool) -> Post:
    """Save a character from a TOML file."""
    sheet = read_sheet(await fetched(file), await armoury(runtime.store, place.guild))
    saved = await characters.create(runtime.store, who.user, sheet, overwrite=overwrite)
    return await _saved(runtime, who, place, saved)


async def form(runtime: Runtime, who: Person, which: Which) -> Form:
    """The form for a character, filled in, or an empty one for `render.NEW`."""
    t = words(who.language)
    if which == render.NEW:
        return render.form(t, render.NEW, SheetForm())
    found = await characters.find(runtime.store, who.user, which)
    return render.form(t, found.id, render.as_typed(t, found.sheet))


async def save_form(runtime: Runtime, who: Person, place: Place, character: int, typed: SheetForm) -> Post:
    """A form that is refused is kept as a draft, with a button that opens it again."""
    try:
        saved = await _save(runtime, who, place, character, typed)
    except Refused as refused:
        t, draft = (
            words(who.language),
            await characters.keep_draft(runtime.store, who.user, typed, runtime.now()),
        )
        return render.not_saved(t, refusal(t, refused), character, draft)
    return await _saved(runtime, who, place, saved)


async def _save(runtime: Runtime, who: Person, place: Place, character: int, typed: SheetForm) -> Character:
    store, gear = runtime.store, await armoury(runtime.store, place.guild)
    if character == render.NEW:
        return await characters.create(store, who.user, read_form(typed, gear))
    # Gear from another server stays usable on the sheet that has it.
    gear = merged(gear, carried((await characters.find(store, who.user, character)).sheet))
    return await characters.edit(store, who.user, character, read_form(typed, gear))


async def _saved(runtime: Runtime, who: Person, place: Place, character: Character) -> Post:
    t = words(who.language)
    return await _card(runtime, who, place, character, t("Saved."))


async def _card(runtime: Runtime, who: Person, place: Place, character: Character, news: str = "") -> Post:
    return render.card(words(who.language), character, await armoury(runtime.store, place.guild), news)
