"""`/away`."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions.play import absence
from bot.i18n.phrase import Phrase
from bot.ui.post import Button, Post, ref
from cogs.support.components import component
from cogs.support.context import Context, answering

_WELCOME_BACK = Phrase("Welcome back. Your battles and calls wait for you again.")


class Away(commands.Cog):
    @app_commands.command(description="Say that you are away, so that no battle or call waits for you")
    @app_commands.describe(until="Such as 3 h, 18:00, tomorrow, Monday 9am or 3 January, or else back")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @answering
    async def away(self, ctx: Context, until: Range[str, 1, 100]) -> None:
        await ctx.defer()
        t, left = ctx.t, await absence.leave(ctx.service, ctx.who, ctx.place, until)
        if left is None:
            return await ctx.send(t(_WELCOME_BACK))
        moment, zone = left
        said = t(
            "You are away until {time}. The autopilot plays your fighters, except in a battle where you "
            "make a move, and calls do not remind you or wait for you.",
            time=f"<t:{moment}:F> (<t:{moment}:R>)",
        )
        read_in = t.small(t("Days and times are read in {zone}.", zone=t.text(zone)))
        back = Button(t.plain("I'm back"), ref("returned"))
        return await ctx.send(Post(f"{said}\n{read_in}", rows=[[back]]))

    @component("returned")
    async def returned(self, ctx: Context) -> None:
        await ctx.hold()
        await absence.come_back(ctx.service, ctx.who)
        await ctx.update(ctx.t(_WELCOME_BACK))
