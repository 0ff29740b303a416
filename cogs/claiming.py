"""`/claim`, and the board's controls for claiming."""

from discord import app_commands
from discord.ext import commands

from bot.render import claiming
from bot.service import claims, reading
from cogs import offers
from cogs.call import Call, answering
from cogs.components import component


class Claiming(commands.Cog):
    @app_commands.command(description="Claim an opponent on your side's turn")
    @app_commands.describe(target="The enemy to take on", fighter="Who claims, if you could mean several")
    @app_commands.autocomplete(target=offers.claimable, fighter=offers.claimants)
    @app_commands.guild_only()
    @answering
    async def claim(self, call: Call, target: str, fighter: str | None = None) -> None:
        await call.defer()
        who, whom = await call.service.act(call.who, call.place, claims.claim, fighter, target)
        await call.send(call.t("{fighter} claims {other}.", fighter=who, other=whom))

    @component("claim")
    async def chosen(self, call: Call, battle: int, question: int) -> None:
        await call.hold()
        numbers = [int(number) for number in call.values[0].split(":")]
        who, whom = await call.service.act(call.who, battle, claims.claim, numbers[0], numbers[1], question)
        # The board is replaced by the courier. A private picker would otherwise be left open.
        if call.interaction.message and call.interaction.message.flags.ephemeral:
            await call.update(call.t("{fighter} claims {other}.", fighter=who, other=whom))

    @component("pass")
    async def pass_turn(self, call: Call, battle: int, question: int) -> None:
        await call.hold()
        await call.service.act(call.who, battle, claims.pass_turn, question)

    @component("claims")
    async def picker(self, call: Call, battle: int, question: int) -> None:
        await call.defer()
        view = await reading.look(call.service, call.who, battle)
        await call.send(claiming.claim_picker(call.t, view, question, None))

    @component("claimant")
    async def claimant(self, call: Call, battle: int, question: int) -> None:
        await call.hold()
        view = await reading.look(call.service, call.who, battle)
        await call.update(claiming.claim_picker(call.t, view, question, int(call.values[0])))

    @component("preferences")
    async def preferences(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.send(
            claiming.preferences(call.t, await reading.look(call.service, call.who, battle), None)
        )

    @component("preferrer")
    async def preferrer(self, call: Call, battle: int) -> None:
        await call.hold()
        view = await reading.look(call.service, call.who, battle)
        await call.update(claiming.preferences(call.t, view, int(call.values[0])))

    @component("prefer")
    async def prefer(self, call: Call, battle: int, fighter: int) -> None:
        await call.hold()
        await call.service.act(
            call.who, battle, claims.prefer, fighter, [int(v) for v in call.values if v != "0"]
        )
        await call.update(
            claiming.preferences(call.t, await reading.look(call.service, call.who, battle), fighter)
        )
