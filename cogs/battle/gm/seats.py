"""Who is at a battle, and where it is held."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.actions.gm import seats
from bot.i18n.phrase import Refused
from bot.servers.people import Person
from cogs.battle import completions, places
from cogs.battle.gm.run import do
from cogs.support.context import Context, answering


def _person(ctx: Context, member: discord.Member) -> Person:
    """Their own language is not known until they act."""
    if member.bot:
        raise Refused("Choose a person, not a bot.")
    return Person(member.id, ctx.who.language)


class Seating(commands.Cog):
    """A part of the `/gm` group."""

    @app_commands.command(description="Hand a fighter to another player")
    @app_commands.describe(fighter="The fighter", player="Who plays them from now on")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def hand(self, ctx: Context, fighter: str, player: discord.Member) -> None:
        await do(ctx, seats.hand_over, fighter, _person(ctx, player))

    @app_commands.command(description="Stop waiting for a player until they act again")
    @app_commands.describe(player="The player who is away")
    @answering
    async def away(self, ctx: Context, player: discord.User) -> None:
        await do(ctx, seats.mark_away, player.id)

    @app_commands.command(description="Add a second GM")
    @app_commands.describe(person="Who gets the GM's tools in this battle")
    @answering
    async def add_gm(self, ctx: Context, person: discord.Member) -> None:
        await do(ctx, seats.add_gm, _person(ctx, person))

    @app_commands.command(description="Become the GM of an abandoned battle. Needs Manage Channels")
    @answering
    async def take_over(self, ctx: Context) -> None:
        await do(ctx, seats.take_over)

    @app_commands.command(description="Move this battle to another channel, or bring one of yours here")
    @app_commands.describe(
        to="Where this channel's battle is to go", battle="Which of your battles to bring here"
    )
    @app_commands.autocomplete(battle=completions.battles_as_gm)
    @answering
    async def channel(self, ctx: Context, to: places.Named | None = None, battle: str | None = None) -> None:
        await ctx.defer()
        await (places.require_usable(ctx) if to is None else places.require_usable_by_both(ctx, to))
        await ctx.send(
            await seats.change_channel(ctx.service, ctx.who, ctx.place, to.id if to else None, battle)
        )
