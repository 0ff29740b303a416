"""/character: making, changing and carrying sheets."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.characters.actions import characters, forms, sheets
from bot.characters.render import sheet as render
from bot.characters.render.forms import NEW
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.characters.state.sheet import SheetForm
from bot.checks.actions import moves
from bot.i18n.phrase import Refused
from cogs.checks.replies import correcting
from cogs.support.autocomplete import Completion, completes
from cogs.support.components import component
from cogs.support.context import Context, answering


@completes
async def _own(ctx: Context) -> list[Completion]:
    return await sheets.own_names(ctx.service, ctx.who)


@completes
async def _moves(ctx: Context) -> list[Completion]:
    return [(name, name) for name in await sheets.move_names(ctx.service, ctx.who, ctx.place)]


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
            await ctx.form(forms.sheet_form(ctx.service, ctx.who, ctx.place, NEW))
        else:
            await ctx.defer()
            await ctx.send(await sheets.take_ready_made(ctx.service, ctx.who, ctx.place, ready_made))

    @character.command(description="Show a character's sheet")
    @app_commands.describe(
        name="Which character. If left out, the active one",
        share="Show it to everybody here",
        notes="With share: show everybody your notes too",
    )
    @app_commands.autocomplete(name=_own)
    @answering
    async def show(
        self, ctx: Context, name: str | None = None, share: bool = False, notes: bool = False
    ) -> None:
        await ctx.defer(private=not share)
        if share:
            await ctx.send(
                await sheets.share(ctx.service, ctx.who, ctx.place, name, notes=notes), private=False
            )
        else:
            await ctx.send(await sheets.show(ctx.service, ctx.who, ctx.place, name))

    @character.command(description="Change a character. Battles under way keep the old figures")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def edit(self, ctx: Context, name: str | None = None) -> None:
        await ctx.form(forms.sheet_form(ctx.service, ctx.who, ctx.place, name))

    @character.command(description="Write on a character's sheet: loot, debts, anything")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def notes(self, ctx: Context, name: str | None = None) -> None:
        await ctx.form(forms.notes_form(ctx.service, ctx.who, ctx.place, name))

    @character.command(
        description="Save a roll on your active character, for /roll and for battles",
        extras={"entry": "saved_move"},
    )
    @app_commands.describe(
        name="What it is called, such as Firebolt",
        dice="What to roll, such as wise + fire vs 2, or 2d8+1",
        delete="Delete the move instead",
    )
    @app_commands.autocomplete(name=_moves)
    @answering
    async def move(self, ctx: Context, name: str, dice: str | None = None, delete: bool = False) -> None:
        await ctx.defer()
        if delete == (dice is not None):
            raise Refused("Give either the move's dice, such as wise + fire vs 2, or the delete option.")
        if dice is None:
            await ctx.send(await sheets.delete_move(ctx.service, ctx.who, ctx.place, name))
        else:
            async with correcting(ctx):
                await ctx.send(await moves.save(ctx.service, ctx.who, ctx.place, name, dice))

    @character.command(name="list", description="List your characters")
    @answering
    async def list_own(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(await sheets.listing(ctx.service, ctx.who, ctx.place))

    @character.command(description="Choose the character that /roll and /battle join use here")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def switch(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        await ctx.send(await sheets.switch(ctx.service, ctx.who, ctx.place, name))

    @character.command(description="Delete a character. It asks first")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=_own)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        await ctx.send(render.delete_question(ctx.t, await characters.find(ctx.store, ctx.who.user, name)))

    @character.command(name="import", description="Add a character from a TOML file")
    @app_commands.describe(
        file="A sheet in TOML, as /character export writes it",
        replace="Overwrite your character of the same name",
    )
    @answering
    async def import_file(self, ctx: Context, file: discord.Attachment, replace: bool = False) -> None:
        await ctx.defer()
        await ctx.send(
            await sheets.import_file(
                ctx.service, ctx.who, ctx.place, file, moves.check_move, overwrite=replace
            )
        )

    @character.command(description="Get a character as a TOML file")
    @app_commands.describe(name="Which character. If left out, the active one")
    @app_commands.autocomplete(name=_own)
    @answering
    async def export(self, ctx: Context, name: str | None = None) -> None:
        await ctx.defer()
        await ctx.send(await sheets.export(ctx.service, ctx.who, ctx.place, name))

    @component("sheet_edit")
    async def open_form(self, ctx: Context, character: int) -> None:
        await ctx.form(forms.sheet_form(ctx.service, ctx.who, ctx.place, character))

    @component("sheet_retry")
    async def reopen_form(self, ctx: Context, character: int, draft: int, version: str = "") -> None:
        await ctx.form(forms.draft_form(ctx.service, ctx.who, character, draft, version))

    @component("sheet_save")
    async def save_form(self, ctx: Context, character: int, version: str = "") -> None:
        await ctx.defer()
        typed = SheetForm(**ctx.fields)
        await ctx.send(
            await forms.save_sheet(
                ctx.service, ctx.who, ctx.place, character, typed, version, moves.check_move
            )
        )

    @component("sheet_notes")
    async def save_with_notes(self, ctx: Context, character: int, draft: int, version: str = "") -> None:
        await ctx.hold()
        await ctx.update(
            await forms.save_draft(
                ctx.service, ctx.who, ctx.place, character, draft, version, moves.check_move
            )
        )

    @component("notes_edit")
    async def open_notes(self, ctx: Context, character: int) -> None:
        await ctx.form(forms.notes_form(ctx.service, ctx.who, ctx.place, character))

    @component("notes_save")
    async def save_notes(self, ctx: Context, character: int, version: str) -> None:
        await ctx.defer()
        typed = ctx.fields.get("notes", "")
        await ctx.send(await forms.save_notes(ctx.service, ctx.who, ctx.place, character, typed, version))

    @component("sheet_ready")
    async def pick_ready_made(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await sheets.take_ready_made(ctx.service, ctx.who, ctx.place, ctx.values[0]))

    @component("sheet_switch")
    async def pick_own(self, ctx: Context) -> None:
        await self.make_active(ctx, int(ctx.values[0]))

    @component("sheet_use")
    async def make_active(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await sheets.switch(ctx.service, ctx.who, ctx.place, character))

    @component("sheet_delete")
    async def confirm_delete(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        gone = await characters.delete(ctx.store, ctx.who.user, character, ctx.place.guild)
        await ctx.update(render.deleted(ctx.t, gone))

    @component("sheet_keep")
    async def keep(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await sheets.show(ctx.service, ctx.who, ctx.place, character))
