"""/party, and Keep the wounds."""

from discord import app_commands
from discord.ext import commands

from bot.battle.actions.end import healing, healing_moves, wounds
from bot.characters.actions import party
from cogs.checks.replies import tap
from cogs.support.autocomplete import Completion, completes
from cogs.support.components import component
from cogs.support.context import Context, answering


@completes
async def _led(ctx: Context) -> list[Completion]:
    return await party.to_open(ctx.store, ctx.who, ctx.place)


class Party(commands.Cog):
    @app_commands.command(name="party", description="The characters who play here, with wounds and gear")
    @app_commands.describe(character="GM: open this character's sheet, to wound or heal them")
    @app_commands.autocomplete(character=_led)
    @app_commands.allowed_contexts(guilds=True)
    @app_commands.allowed_installs(guilds=True)
    @answering
    async def show(self, ctx: Context, character: str | None = None) -> None:
        await ctx.defer()
        if character is None:
            await ctx.send(await party.overview(ctx.store, ctx.who, ctx.place))
        else:
            await ctx.send(await party.sheet(ctx.store, ctx.who, ctx.place, character))

    @component("party")
    async def back(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await party.overview(ctx.store, ctx.who, ctx.place))

    @component("party_open")
    async def open_sheet(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await party.sheet(ctx.store, ctx.who, ctx.place, int(ctx.values[0])))

    @component("party_wound")
    async def wound(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await healing.wound(ctx.service, ctx.who, ctx.place, character, 1))

    @component("party_heal")
    async def heal(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await healing.wound(ctx.service, ctx.who, ctx.place, character, -1))

    @component("roll_heal")
    async def heal_with_roll(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        await ctx.send(await healing_moves.heal(ctx.service, tap(ctx, check)))

    @component("roll_heal_whom")
    async def heal_chosen(self, ctx: Context, check: int, _menu: int) -> None:
        await ctx.hold()
        await ctx.update(await healing_moves.heal(ctx.service, tap(ctx, check), int(ctx.values[0])))

    @component("party_rest")
    async def rest(self, ctx: Context) -> None:
        await ctx.hold()
        await ctx.update(await healing.rest(ctx.service, ctx.who, ctx.place))

    @component("party_remove")
    async def remove(self, ctx: Context, character: int) -> None:
        await ctx.hold()
        await ctx.update(await healing.remove(ctx.service, ctx.who, ctx.place, character))

    @component("keep_wounds")
    async def keep_wounds(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        answer = await wounds.keep(ctx.service, ctx.who, battle)
        await ctx.send(answer.post, private=answer.private)
