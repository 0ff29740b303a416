"""`/privacy`."""

from discord import app_commands
from discord.ext import commands

from bot.privacy import actions as privacy
from bot.ui.post import Button, File, Post, ref
from cogs.support.components import component
from cogs.support.context import Context, answering


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class Privacy(commands.GroupCog, name="privacy", description="Export or delete what the bot holds about you"):
    @app_commands.command(description="Get everything that the bot holds about you, as a file")
    @answering
    async def export(self, ctx: Context) -> None:
        await ctx.defer()
        held = await privacy.held_about(ctx.service, ctx.who.user)
        await ctx.send(
            Post(
                ctx.t("This is everything that the bot holds about you."),
                files=[File("spikar.json", lambda: held)],
            )
        )

    @app_commands.command(description="Delete everything that the bot holds about you, after confirming")
    @answering
    async def delete(self, ctx: Context) -> None:
        t = ctx.t
        asked = t(
            "Delete your characters with their notes and wounds, your stored rolls and your place in every "
            "battle? Your fighters stay in those battles, played by the autopilot, and your saved foes, gear "
            "and effects stay with their servers. None of them is then tied to you. This cannot be undone."
        )
        buttons = [Button(t("Delete my data"), ref("forget"), "danger"), Button(t("Cancel"), ref("cancel"))]
        await ctx.send(Post(asked, rows=[buttons]))

    @component("forget")
    async def forget(self, ctx: Context) -> None:
        await ctx.hold()
        await privacy.forget(ctx.service, ctx.who.user)
        await ctx.update(ctx.t("Your data has been deleted."))
