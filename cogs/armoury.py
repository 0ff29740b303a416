"""/foe and /gear: what people prepare before a battle."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.characters.actions import armoury, foes
from bot.characters.parse import own_gear
from bot.characters.render import armoury as render
from bot.characters.state.description import FighterDescription
from cogs.battle import completions
from cogs.battle.fighter_options import FIGURES, describe_figures, describe_temper
from cogs.support.autocomplete import Completion, completes
from cogs.support.context import Context, answering
from cogs.support.options import spread
from engine.gear import FARTHEST

_SERVERS = app_commands.AppCommandContext(guild=True)
_SERVER_INSTALL = app_commands.AppInstallationType(guild=True)


@completes
async def _saved_foes(ctx: Context) -> list[Completion]:
    own, _ = await foes.listed(ctx.store, ctx.who, ctx.place)
    return [(foe.name, foe.name) for foe in own]


@completes
async def _own_gear(ctx: Context) -> list[Completion]:
    return [(gear.name, gear.name) for gear in await armoury.managed(ctx.store, ctx.who, ctx.place)]


class Foes(commands.Cog):
    foe = app_commands.Group(
        name="foe",
        description="Foes that are saved in this server, and the ready-made ones",
        guild_only=True,
        allowed_contexts=_SERVERS,
        allowed_installs=_SERVER_INSTALL,
    )

    @foe.command(description="Save a foe for /battle add, or change a saved one")
    @app_commands.describe(
        name="The foe's name",
        pool="Melee pool. A new foe needs one",
        weapon="The weapon in hand. A new foe needs one",
        armour="Armour",
        shield="Whether they have a shield",
        wounds="Wounds that they enter with",
    )
    @app_commands.autocomplete(
        name=_saved_foes, weapon=completions.weapons, armour=completions.armours, spare=completions.weapons
    )
    @describe_figures
    @describe_temper
    @spread("given", FighterDescription, FIGURES | {"temper": str})
    @answering
    async def save(self, ctx: Context, name: str, given: FighterDescription) -> None:
        await ctx.defer()
        saved = await foes.save(ctx.store, ctx.who, ctx.place, replace(given, name=name))
        await ctx.send(render.foes_saved(ctx.t, [saved]))

    @foe.command(name="import", description="Save a foe for each row of a CSV roster")
    @app_commands.describe(file="A CSV file with the columns name, pool and weapon")
    @answering
    async def import_file(self, ctx: Context, file: discord.Attachment) -> None:
        await ctx.defer()
        await ctx.send(render.foes_saved(ctx.t, *await foes.import_file(ctx.store, ctx.who, ctx.place, file)))

    @foe.command(
        name="list", description="List your saved foes and the ready-made ones. A GM sees everybody's"
    )
    @answering
    async def list_foes(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(render.foes(ctx.t, *await foes.listed(ctx.store, ctx.who, ctx.place)))

    @foe.command(description="Delete a saved foe")
    @app_commands.describe(name="The foe's name")
    @app_commands.autocomplete(name=_saved_foes)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        t, foe = ctx.t, await foes.delete(ctx.store, ctx.who, ctx.place, name)
        await ctx.send(t("Deleted {what}.", what=render.foe_line(t, foe)))


class Gear(commands.Cog):
    gear = app_commands.Group(
        name="gear",
        description="Weapons and armour",
        guild_only=True,
        allowed_contexts=_SERVERS,
        allowed_installs=_SERVER_INSTALL,
    )

    @gear.command(description="Define a weapon for this server, or change one")
    @app_commands.describe(
        name="The weapon's name",
        optimal="Its optimal distance from 0 to 8, or a range such as 2-3",
        damage="Damage dice. A dagger has 2, and a greatsword 4",
        reach="The longest distance that it strikes at. At first, the longest optimal one",
        balance="Dice added to the round pool, or taken from it. A pike has -1",
        natural="Part of the body, like claws, so that it cannot be disarmed",
        ranged="It can shoot at any enemy, like a bow. If left out, yes for a reach of 7 or 8",
    )
    @answering
    async def weapon(
        self,
        ctx: Context,
        name: str,
        optimal: str,
        damage: Range[int, 0, own_gear.MOST_DAMAGE],
        reach: Range[int, 0, FARTHEST] | None = None,
        balance: int | None = None,
        natural: bool | None = None,
        ranged: bool | None = None,
    ) -> None:
        await ctx.defer()
        wanted = armoury.WeaponDescription(name, optimal, damage, reach, balance, natural, ranged)
        await ctx.send(
            render.gear_saved(ctx.t, await armoury.define_weapon(ctx.store, ctx.who, ctx.place, wanted))
        )

    @gear.command(description="Define an armour for this server, or change one")
    @app_commands.describe(
        name="The armour's name", value="Damage dice that it removes. Mail has 2, and plate 3"
    )
    @answering
    async def armour(self, ctx: Context, name: str, value: Range[int, 0, own_gear.MOST_ARMOUR]) -> None:
        await ctx.defer()
        saved = await armoury.define_armour(ctx.store, ctx.who, ctx.place, name, value)
        await ctx.send(render.gear_saved(ctx.t, saved))

    @gear.command(name="list", description="List the weapons and armour that can be used here")
    @answering
    async def list_gear(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(render.gear_list(ctx.t, await armoury.armoury(ctx.store, ctx.place.guild)))

    @gear.command(description="Delete one of this server's weapons or armours")
    @app_commands.describe(name="The weapon or armour")
    @app_commands.autocomplete(name=_own_gear)
    @answering
    async def delete(self, ctx: Context, name: str) -> None:
        await ctx.defer()
        t, gear = ctx.t, await armoury.delete_gear(ctx.store, ctx.who, ctx.place, name)
        await ctx.send(t("Deleted {what}. Whoever carries it keeps it.", what=render.gear_line(t, gear)))
