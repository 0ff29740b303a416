"""Opening a lobby, and beginning the battle."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.battle.actions.gm import replies
from bot.battle.actions.setup import lobby, survivors
from bot.battle.render.board.lobby import opened
from bot.battle.state.leftovers import Leftover
from bot.battle.state.snapshot import LONGEST_TITLE
from cogs.battle import completions, places
from cogs.support.components import component
from cogs.support.context import Context, answering


class Lobby(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        title="What the battle is called",
        pace="Time for a round: live, day, slow, none, or a length such as 90m",
        source="Bring back the survivors of this channel's last battle",
        style="The rules to fight by: daring is recommended",
    )
    @app_commands.rename(source="from")
    @app_commands.choices(source=[Choice(name="last", value="last")], style=completions.STYLE_CHOICES)
    @app_commands.autocomplete(pace=completions.paces)
    @answering
    async def start(
        self,
        ctx: Context,
        title: Range[str, 1, LONGEST_TITLE] = "",
        pace: str | None = None,
        source: str | None = None,
        style: str | None = None,
    ) -> None:
        await ctx.defer()
        await places.require_usable(ctx)
        wanted = lobby.Start(title, pace, bool(source), completions.style(style) if style else None)
        await ctx.send(opened(ctx.t, await lobby.start(ctx.service, ctx.who, ctx.place, wanted)))

    @app_commands.command(description="GM: close the lobby and begin")
    @answering
    async def begin(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, ctx.place, lobby.begin)
        await ctx.send(ctx.t("The battle has begun."))

    @component("begin")
    async def begin_button(self, ctx: Context, battle: int) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, lobby.begin)
        if ctx.interaction.message and ctx.interaction.message.flags.ephemeral:
            await ctx.update(ctx.t("The battle has begun."))

    @component("style")
    async def set_style(self, ctx: Context, battle: int, style: str) -> None:
        await ctx.hold()
        await ctx.service.act(ctx.who, battle, lobby.set_style, completions.style(style))

    @component("drop")
    async def drop_leftovers(self, ctx: Context, battle: int, what: Leftover) -> None:
        await ctx.defer()
        await ctx.send(await replies.act(ctx.service, ctx.who, battle, survivors.drop, what))
