"""What `/character` and its buttons do. Each returns what the asker is then shown."""

from bot.characters.actions import characters, uploads
from bot.characters.actions.armoury import armoury
from bot.characters.actions.characters import Which
from bot.characters.render import sheet as render
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS, in_language
from bot.characters.state.sheet import Character
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.servers.queries import public_words, settings
from bot.store.runtime import Runtime
from bot.ui.post import Post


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
    """Send a sheet as a file."""
    found = await characters.find(runtime.store, who.user, which, place.guild)
    return render.exported(words(who.language), found.sheet)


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
    runtime: Runtime, who: Person, place: Place, file: uploads.Upload, *, overwrite: bool
) -> Post:
    """Save a character from a TOML file."""
    sheet = await uploads.sheet(file, await armoury(runtime.store, place.guild))
    made = await characters.create(runtime.store, who.user, sheet, place.guild, overwrite=overwrite)
    return await saved(runtime, who, place, made)


async def saved(runtime: Runtime, who: Person, place: Place, character: Character) -> Post:
    """Show a sheet, and say that it has been saved."""
    t = words(who.language)
    return await show(runtime, who, place, character.id, t("Saved."))
