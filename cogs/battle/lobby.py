"""Opening a lobby, and beginning the battle."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.battle.actions import (
    lobby,
)
from bot.battle.state.snapshot import LONGEST_TITLE
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context, answering
from cogs.support.permissions import require_may_post


class Lobby(commands.Cog):
    """A part of the `/battle` group."""

    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        title="What the battle is called",
        pace="Time for a round: live, day, slow, none, or a length such as 90m",
        source="Bring back the survivors of this channel's last battle",
    )
    @app_commands.rename(source="from")
    @app_commands.choices(source=[Choice(name="last", value="last")])
    @app_commands.autocomplete(pace=completions.paces)
    @answering
    async def start(
        self,
        ctx: Context,
        title: Range[str, 1, LONGEST_TITLE] = "",
        pace: str | None = None,
        source: str | None = None,
    ) -> None:
        await ctx.defer()
        if ctx.place.guild is not None:
            require_may_post(ctx.interaction.app_permissions, ctx.interaction.channel)
        await lobby.start(ctx.service, ctx.who, ctx.place, lobby.Start(title, pace, survivors=bool(source)))
        await ctx.send(
            ctx.t("The lobby is open, and you are its GM. Add foes with /battle add, then press Begin.")
        )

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
