"""/foe and /gear: what a server's GMs prepare before a battle."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.characters.actions import armoury
from bot.characters.reading import own_gear
from bot.characters.render import armoury as render
from bot.characters.state.description import FighterDescription
from cogs.battle import completions
from cogs.battle.fighter_options import FIGURES, describe_figures
from cogs.support.autocomplete import Completion, completes
from cogs.support.context import Context, answering
from cogs.support.options import spread
from engine.gear import FARTHEST, Armour, Weapon


@completes
async def _foes(ctx: Context) -> list[Completion]:
    return [(foe.name, foe.name) for foe in await armoury.foes_for_gm(ctx.store, ctx.who, ctx.place)]


@completes
async def _own_gear(ctx: Context) -> list[Completion]:
    known = await armoury.armoury(ctx.store, ctx.place.guild)
    return [(gear.name, gear.name) for gear in armoury.own_gear(known)]


class Foes(commands.Cog):
    foe = app_commands.Group(name="foe", description="This server's saved foes, for its GMs", guild_only=True)

    @foe.command(description="Save a foe for /battle add, or change a saved one")
    @app_commands.describe(
        name="The foe's name",
        pool="Melee pool. A new foe needs one",
        weapon="The weapon in hand. A new foe needs one",
        armour="Armour",
        shield="Whether they have a shield",
        wounds="Wounds that they enter with",
    )
    @app_commands.autocomplete(name=_foes, weapon=completions.weapons, armour=completions.armours)
    @describe_figures
    @spread("given", FighterDescription, FIGURES)
    @answering
    async def save(self, ctx: Context, name: str, given: FighterDescription) -> None:
        await ctx.defer()
        saved = await armoury.save_foe(ctx.store, ctx.who, ctx.place, replace(given, name=name))
        await ctx.send(render.foes_saved(ctx.t, [saved]))

    @foe.command(name="import", description="Save a foe for each row of a CSV roster")
    @app_commands.describe(file="A CSV file with the columns name, pool and weapon")
    @answering
    async def import_file(self, ctx: Context, file: discord.Attachment) -> None:
        await ctx.defer()
        await ctx.send(
            render.foes_saved(ctx.t, await armoury.import_foes(ctx.store, ctx.who, ctx.place, file))
        )

    @foe.command(name="list", description="List this server's saved foes")
    @answering
    async def list_foes(self, ctx: Context) -> None:
        await ctx.send(render.foes(ctx.t, await armoury.foes_for_gm(ctx.store, ctx.who, ctx.place)))

    @foe.command(description="Delete a saved foe")
    @app_commands.describe(name="The foe's name")
    @app_commands.autocomplete(name=_foes)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        t, foe = ctx.t, await armoury.delete_foe(ctx.store, ctx.who, ctx.place, name)
        await ctx.send(t("Deleted {what}.", what=render.foe_line(t, foe)))


class Gear(commands.Cog):
    gear = app_commands.Group(name="gear", description="Weapons and armour", guild_only=True)

    @gear.command(description="Define a weapon for this server, or change one (for GMs)")
    @app_commands.describe(
        name="The weapon's name",
        optimal="Its optimal distance from 0 to 8, or a range such as 2-3",
        damage="Damage dice. A dagger has 2, and a greatsword 4",
        reach="The longest distance that it strikes at. If left out, the longest optimal one",
        balance="Dice added to the round pool, or taken from it. A pike has -1",
    )
    @answering
    async def weapon(
        self,
        ctx: Context,
        name: str,
        optimal: str,
        damage: Range[int, 0, own_gear.MOST_DAMAGE],
        reach: Range[int, 0, FARTHEST] | None = None,
        balance: int = 0,
    ) -> None:
        await _define(ctx, own_gear.own_weapon(name, optimal, damage, reach, balance))

    @gear.command(description="Define an armour for this server, or change one (for GMs)")
    @app_commands.describe(
        name="The armour's name", value="Damage dice that it removes. Mail has 2, and plate 3"
    )
    @answering
    async def armour(self, ctx: Context, name: str, value: Range[int, 0, own_gear.MOST_ARMOUR]) -> None:
        await _define(ctx, own_gear.own_armour(name, value))

    @gear.command(name="list", description="List the weapons and armour that can be used here")
    @answering
    async def list_gear(self, ctx: Context) -> None:
        await ctx.send(render.gear_list(ctx.t, await armoury.armoury(ctx.store, ctx.place.guild)))

    @gear.command(description="Delete one of this server's weapons or armours (for GMs)")
    @app_commands.describe(name="The weapon or armour")
    @app_commands.autocomplete(name=_own_gear)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        t, gear = ctx.t, await armoury.delete_gear(ctx.store, ctx.who, ctx.place, name)
        await ctx.send(t("Deleted {what}. Whoever carries it keeps it.", what=render.gear_line(t, gear)))


async def _define(ctx: Context, gear: Weapon | Armour) -> None:
    await ctx.defer()
    await armoury.define(ctx.store, ctx.who, ctx.place, gear)
    await ctx.send(render.gear_saved(ctx.t, gear))
