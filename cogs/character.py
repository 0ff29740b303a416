"""/character: making, changing and carrying sheets."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.files.roster import require_small
from bot.files.sheet import read_sheet
from bot.files.sheet_form import read_form
from bot.files.sheet_gear import carried, merged
from bot.phrase import Refused
from bot.ready_made import READY_MADE
from bot.render import sheet as render
from bot.render.post import Post
from bot.render.refusals import refusal
from bot.service import characters
from bot.state.sheet import Character, TypedSheet
from cogs.call import Call, answering
from cogs.components import component
from cogs.suggest import Offer, suggests


@suggests
async def _own(call: Call) -> list[Offer]:
    return [(own.sheet.name, own.sheet.name) for own in await characters.of_user(call.store, call.who.user)]


class Characters(commands.Cog):
    character = app_commands.Group(
        name="character",
        description="Your characters, for /roll and for battles",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    @character.command(description="Make a character in one form, or pick a ready-made one")
    @app_commands.describe(ready_made="Take a ready-made character instead of filling in the form")
    @app_commands.choices(ready_made=[Choice(name=name, value=name) for name in READY_MADE])
    @answering
    async def create(self, call: Call, ready_made: str | None = None) -> None:
        if ready_made is None:
            await call.form(render.form(call.t, render.NEW, TypedSheet()))
        else:
            await call.defer()
            await call.send(await _take_ready_made(call, ready_made))

    @character.command(description="Show a character's sheet")
    @app_commands.describe(
        name="Which character. If left out, the active one", share="Show it to everybody here"
    )
    @app_commands.autocomplete(name=_own)
    @answering
    async def show(self, call: Call, name: str | None = None, share: bool = False) -> None:
        found = await characters.find(call.store, call.who.user, name)
        if share:
            sheet = render.shown(await call.public_words(), found.sheet, await call.armoury())
            await call.send(Post(sections=[sheet]), private=False)
        else:
            await call.send(await _card(call, found))

    @character.command(description="Change a character. Battles under way keep the old figures")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def edit(self, call: Call, name: str | None = None) -> None:
        await _open_form(call, name)

    @character.command(name="list", description="List your characters")
    @answering
    async def list_own(self, call: Call) -> None:
        ready_made = {name: made.sheet(call.t) for name, made in READY_MADE.items()}
        await call.send(
            render.roll_call(call.t, await characters.of_user(call.store, call.who.user), ready_made)
        )

    @character.command(description="Choose the character that /roll and /battle join use")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def switch(self, call: Call, name: str) -> None:
        await call.defer()
        await call.send(await _card(call, await characters.switch(call.store, call.who.user, name)))

    @character.command(description="Delete a character. It asks first")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def delete(self, call: Call, name: str) -> None:
        await call.send(
            render.delete_question(call.t, await characters.find(call.store, call.who.user, name))
        )

    @character.command(name="import", description="Add a character from a TOML file")
    @app_commands.describe(
        file="A sheet in TOML, as /character export writes it",
        replace="Overwrite your character of the same name",
    )
    @answering
    async def import_file(self, call: Call, file: discord.Attachment, replace: bool = False) -> None:
        require_small(file.size)
        await call.defer()
        sheet = read_sheet(await file.read(), await call.armoury())
        await call.send(
            await _saved(call, await characters.create(call.store, call.who.user, sheet, overwrite=replace))
        )

    @character.command(description="Get a character as a TOML file")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def export(self, call: Call, name: str | None = None) -> None:
        await call.send(
            render.exported(call.t, (await characters.find(call.store, call.who.user, name)).sheet)
        )

    @component("sheet_edit")
    async def open_form(self, call: Call, character: int) -> None:
        if character == render.NEW:
            await call.form(render.form(call.t, character, TypedSheet()))
        else:
            await _open_form(call, character)

    @component("sheet_retry")
    async def reopen_form(self, call: Call, character: int, draft: int) -> None:
        typed = await characters.draft(call.store, call.who.user, draft, call.service.now())
        await call.form(render.form(call.t, character, typed))

    @component("sheet_save")
    async def save_form(self, call: Call, character: int) -> None:
        await call.defer()
        typed = TypedSheet(**call.fields)
        try:
            saved = await _save(call, character, typed)
        except Refused as refused:
            draft = await characters.keep_draft(call.store, call.who.user, typed, call.service.now())
            await call.send(render.not_saved(call.t, refusal(call.t, refused), character, draft))
        else:
            await call.send(await _saved(call, saved))

    @component("sheet_ready")
    async def pick_ready_made(self, call: Call) -> None:
        await call.hold()
        await call.update(await _take_ready_made(call, call.values[0]))

    @component("sheet_switch")
    async def pick_own(self, call: Call) -> None:
        await self.make_active(call, int(call.values[0]))

    @component("sheet_use")
    async def make_active(self, call: Call, character: int) -> None:
        await call.hold()
        await call.update(await _card(call, await characters.switch(call.store, call.who.user, character)))

    @component("sheet_delete")
    async def confirm_delete(self, call: Call, character: int) -> None:
        await call.hold()
        await call.update(
            render.deleted(call.t, await characters.delete(call.store, call.who.user, character))
        )

    @component("sheet_keep")
    async def keep(self, call: Call, character: int) -> None:
        await call.update(await _card(call, await characters.find(call.store, call.who.user, character)))


async def _card(call: Call, character: Character, news: str = "") -> Post:
    return render.card(call.t, character, await call.armoury(), news)


async def _saved(call: Call, character: Character) -> Post:
    t = call.t
    return await _card(call, character, t("Saved."))


async def _open_form(call: Call, which: characters.Which) -> None:
    found = await characters.find(call.store, call.who.user, which)
    await call.form(render.form(call.t, found.id, render.as_typed(call.t, found.sheet)))


async def _take_ready_made(call: Call, name: str) -> Post:
    if name not in READY_MADE:
        raise Refused("There is no “{typed}” here.", typed=name)
    return await _saved(
        call, await characters.create(call.store, call.who.user, READY_MADE[name].sheet(call.t))
    )


async def _save(call: Call, character: int, typed: TypedSheet) -> Character:
    user, gear = call.who.user, await call.armoury()
    if character == render.NEW:
        return await characters.create(call.store, user, read_form(typed, gear))
    # Gear from another server stays usable on the sheet that has it.
    gear = merged(gear, carried((await characters.find(call.store, user, character)).sheet))
    return await characters.edit(call.store, user, character, read_form(typed, gear))
