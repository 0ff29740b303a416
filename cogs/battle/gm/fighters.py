"""The GM's hand on the fighters: correcting, moving, removing and reinforcing."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions.gm import corrections, tools
from bot.battle.actions.setup import join
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import (
    FighterDescription,
)
from bot.parsing import values
from cogs.battle import completions
from cogs.battle.fighter_options import (
    GEAR,
    TRAITS,
    Count,
    complete_gear,
    describe_figures,
    describe_hero,
    gm_options,
)
from cogs.battle.gm.run import do
from cogs.support.context import Context, answering
from cogs.support.options import spread

_CORRECTION = {
    "wounds": Range[int, 0, 9],
    "status": Literal["standing", "out", "fled", "yielded"],
    "conditions": str,
    "distance": str,
    "opponent": str,
    **GEAR,
    **TRAITS,
    "hero": bool,
}


class Fighters(commands.Cog):
    """A part of the `/gm` group."""

    @app_commands.command(
        description="Change a fighter's wounds, status, conditions, distance, gear or traits"
    )
    @app_commands.describe(
        fighter="The fighter",
        status="Whether they are still in the fight",
        conditions="Any of prone, staggered, disarmed and held, or none",
        distance="To every opponent, or to each: Knight 3, Squire 5",
        opponent="The opponent that the distance is to, or who holds them",
    )
    @app_commands.autocomplete(fighter=completions.known_to_gm, opponent=completions.everybody)
    @complete_gear
    @describe_figures
    @describe_hero
    @spread("wanted", corrections.NamedCorrection, _CORRECTION)
    @answering
    async def correct(self, ctx: Context, fighter: str, wanted: corrections.NamedCorrection) -> None:
        await ctx.defer()
        await ctx.send(await corrections.correct_here(ctx.service, ctx.who, ctx.place, fighter, wanted))

    @app_commands.command(description="Give a fighter another name")
    @app_commands.describe(fighter="The fighter", name="The new name")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def rename(self, ctx: Context, fighter: str, name: str) -> None:
        await do(ctx, corrections.correct, fighter, corrections.NamedCorrection(name=name), Armoury())

    @app_commands.command(name="yield", description="Make a whole side yield, which ends the battle")
    @app_commands.describe(side="The side that gives up")
    @app_commands.choices(side=completions.SIDE_CHOICES)
    @answering
    async def give_up(self, ctx: Context, side: str) -> None:
        await do(ctx, tools.give_up, values.side(side), "yielded")

    @app_commands.command(description="Make a whole side flee, which ends the battle")
    @app_commands.describe(side="The side that gives up")
    @app_commands.choices(side=completions.SIDE_CHOICES)
    @answering
    async def flee(self, ctx: Context, side: str) -> None:
        await do(ctx, tools.give_up, values.side(side), "fled")

    @app_commands.command(description="Move a fighter to another skirmish")
    @app_commands.describe(fighter="The fighter", opponent="The enemy that they are to face instead")
    @app_commands.autocomplete(fighter=completions.everybody, opponent=completions.everybody)
    @answering
    async def move(self, ctx: Context, fighter: str, opponent: str) -> None:
        await do(ctx, tools.move, fighter, opponent)

    @app_commands.command(description="Take a fighter out of the battle altogether")
    @app_commands.describe(fighter="The fighter")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def remove(self, ctx: Context, fighter: str) -> None:
        await do(ctx, tools.remove, fighter)

    @app_commands.command(description="Queue fighters in secret, to enter for a later round")
    @app_commands.describe(round="The round that they enter for")
    @gm_options
    @answering
    async def reinforce(
        self,
        ctx: Context,
        round: Range[int, 1, 999],
        given: FighterDescription,
        count: Count = 1,
        foe: str | None = None,
        roster: discord.Attachment | None = None,
    ) -> None:
        await ctx.defer()
        wanted = join.GmFighters(given, count, foe, roster)
        await ctx.send(await join.reinforce(ctx.service, ctx.who, ctx.place, wanted, round))
