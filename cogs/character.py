"""/character: making, changing and carrying sheets."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.characters.actions import characters
from bot.characters.reading.own_gear import carried, merged
from bot.characters.reading.sheet_file import read_sheet
from bot.characters.reading.sheet_form import read_form
from bot.characters.render import sheet as render
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.characters.state.sheet import Character, SheetForm
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.parsing.text import require_small
from bot.ui.post import Post
from cogs.support.autocomplete import Completion, completes
from cogs.support.components import component
from cogs.support.context import Context, answering


@completes
async def _own(ctx: Context) -> list[Completion]:
    return [(own.sheet.name, own.sheet.name) for own in await characters.of_user(ctx.store, ctx.who.user)]


class Characters(commands.Cog):
    character = app_commands.Group(
        name="character",
        description="Your characters, for /roll and for battles",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )

    @character.command(description="Make a character in one form, or pick a ready-made one")
    @app_commands.describe(ready_made="Take a ready-made character instead of filling in the form")
    @app_commands.choices(ready_made=[Choice(name=name, value=name) for name in READY_MADE_CHARACTERS])
    @answering
    async def create(self, ctx: Context, ready_made: str | None = None) -> None:
        if ready_made is None:
            await ctx.form(render.form(ctx.t, render.NEW, SheetForm()))
        else:
            await ctx.defer()
            await ctx.send(await _take_ready_made(ctx, ready_made))

    @character.command(description="Show a character's sheet")
    @app_commands.describe(
        name="Which character. If left out, the active one", share="Show it to everybody here"
    )
    @app_commands.autocomplete(name=_own)
    @answering
    async def show(self, ctx: Context, name: str | None = None, share: bool = False) -> None:
        found = await characters.find(ctx.store, ctx.who.user, name)
        if share:
            sheet = render.shown(await ctx.public_words(), found.sheet, await ctx.armoury())
            await ctx.send(Post(sections=[sheet]), private=False)
        else:
            await ctx.send(await _card(ctx, found))

    @character.command(description="Change a character. Battles under way keep the old figures")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def edit(self, ctx: Context, name: str | None = None) -> None:
        await _open_form(ctx, name)

    @character.command(name="list", description="List your characters")
    @answering
    async def list_own(self, ctx: Context) -> None:
        ready_made = {name: made.sheet(ctx.t) for name, made in READY_MADE_CHARACTERS.items()}
        await ctx.send(
            render.character_list(ctx.t, await characters.of_user(ctx.store, ctx.who.user), ready_made)
        )

    @character.command(description="Choose the character that /roll and /battle join use")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def switch(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        await ctx.send(await _card(ctx, await characters.switch(ctx.store, ctx.who.user, name)))

    @character.command(description="Delete a character. It asks first")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.send(render.delete_question(ctx.t, await characters.find(ctx.store, ctx.who.user, name)))

    @character.command(name="import", description="Add a character from a TOML file")
    @app_commands.describe(
        file="A sheet in TOML, as /character export writes it",
        replace="Overwrite your character of the same name",
    )
    @answering
    async def import_file(self, ctx: Context, file: discord.Attachment, replace: bool = False) -> None:
        require_small(file.size)
        await ctx.defer()
        sheet = read_sheet(await file.read(), await ctx.armoury())
        await ctx.send(
            await _saved(ctx, await characters.create(ctx.store, ctx.who.user, sheet, overwrite=replace))
        )

    @character.command(description="Get a character as a TOML file")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def export(self, ctx: Context, name: str | None = None) -> None:
        await ctx.send(render.exported(ctx.t, (await characters.find(ctx.store, ctx.who.user, name)).sheet))

    @component("sheet_edit")
    async def open_form(self, ctx: Context, character: int) -> None:
        if character == render.NEW:
            await ctx.form(render.form(ctx.t, character, SheetForm()))
        else:
            await _open_form(ctx, character)

    @component("sheet_retry")
    async def reopen_form(self, ctx: Context, character: int, draft: int) -> None:
        typed = await characters.draft(ctx.store, ctx.who.user, draft, ctx.service.now())
        await ctx.form(render.form(ctx.t, character, typed))

    @component("sheet_save")
    async def save_form(self, ctx: Context, character: int) -> None:
        await ctx.defer()
        typed = SheetForm(**ctx.fields)
        try:
            saved = await _save(ctx, character, typed)
        except Refused as refused:
            draft = await characters.keep_draft(ctx.store, ctx.who.user, typed, ctx.service.now())
            await ctx.send(render.not_saved(ctx.t, refusal(ctx.t, refused), character, draft))
        else:
            await ctx.send(await _saved(ctx, saved))

    @component("sheet_ready")
    async def pick_ready_made(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await _take_ready_made(ctx, ctx.values[0]))

    @component("sheet_switch")
    async def pick_own(self, ctx: Context) -> None:
        await self.make_active(ctx, int(ctx.values[0]))

    @component("sheet_use")
    async def make_active(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await _card(ctx, await characters.switch(ctx.store, ctx.who.user, character)))

    @component("sheet_delete")
    async def confirm_delete(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(render.deleted(ctx.t, await characters.delete(ctx.store, ctx.who.user, character)))

    @component("sheet_keep")
    async def keep(self, ctx: Context, character: int) -> None:
        await ctx.update(await _card(ctx, await characters.find(ctx.store, ctx.who.user, character)))


async def _card(ctx: Context, character: Character, news: str = "") -> Post:
    return render.card(ctx.t, character, await ctx.armoury(), news)


async def _saved(ctx: Context, character: Character) -> Post:
    t = ctx.t
    return await _card(ctx, character, t("Saved."))


async def _open_form(ctx: Context, which: characters.Which) -> None:
    found = await characters.find(ctx.store, ctx.who.user, which)
    await ctx.form(render.form(ctx.t, found.id, render.as_typed(ctx.t, found.sheet)))


async def _take_ready_made(ctx: Context, name: str) -> Post:
    if name not in READY_MADE_CHARACTERS:
        raise Refused("There is no “{typed}” here.", typed=name)
    return await _saved(
        ctx, await characters.create(ctx.store, ctx.who.user, READY_MADE_CHARACTERS[name].sheet(ctx.t))
    )


async def _save(ctx: Context, character: int, typed: SheetForm) -> Character:
    user, gear = ctx.who.user, await ctx.armoury()
    if character == render.NEW:
        return await characters.create(ctx.store, user, read_form(typed, gear))
    # Gear from another server stays usable on the sheet that has it.
    gear = merged(gear, carried((await characters.find(ctx.store, user, character)).sheet))
    return await characters.edit(ctx.store, user, character, read_form(typed, gear))
