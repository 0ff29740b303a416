"""`/privacy`."""

from discord import app_commands
from discord.ext import commands

from bot.render.post import Button, File, Post, ref
from bot.service import privacy
from cogs.call import Call, answering
from cogs.components import component


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class Privacy(commands.GroupCog, name="privacy", description="Export or delete what the bot holds about you"):
    @app_commands.command(description="Get everything that the bot holds about you, as a file")
    @answering
    async def export(self, call: Call) -> None:
        await call.defer()
        held = await privacy.held_about(call.service, call.who.user)
        await call.send(
            Post(
                call.t("This is everything that the bot holds about you."),
                files=[File("spikar.json", lambda: held)],
            )
        )

    @app_commands.command(description="Delete everything that the bot holds about you, after confirming")
    @answering
    async def delete(self, call: Call) -> None:
        t = call.t
        asked = t(
            "Delete your characters, your stored rolls and your place in every battle? Your fighters stay in "
            "those battles, tied to nobody and played by the autopilot. This cannot be undone."
        )
        buttons = [Button(t("Delete my data"), ref("forget"), "danger"), Button(t("Cancel"), ref("cancel"))]
        await call.send(Post(asked, rows=[buttons]))

    @component("forget")
    async def forget(self, call: Call) -> None:
        await call.hold()
        await privacy.forget(call.service, call.who.user)
        await call.update(call.t("Your data has been deleted."))
