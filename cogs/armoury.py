"""/foe and /gear: what a server's GMs prepare before a battle."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import typed
from bot.files import sheet_gear
from bot.files.roster import read_roster, require_small
from bot.render import armoury as render
from bot.service import armoury
from cogs import offers
from cogs.call import Call, answering
from cogs.joining import Pool, Wounds
from cogs.suggest import Offer, suggests
from engine.gear import FARTHEST, Armour, Weapon


@suggests
async def _foes(call: Call) -> list[Offer]:
    return [(foe.name, foe.name) for foe in await armoury.foes_for_gm(call.store, call.who, call.place)]


@suggests
async def _own_gear(call: Call) -> list[Offer]:
    return [(gear.name, gear.name) for gear in armoury.own_gear(await call.armoury())]


class Foes(commands.Cog):
    foe = app_commands.Group(name="foe", description="This server's saved foes, for its GMs", guild_only=True)

    @foe.command(description="Save a foe for /battle add, or change a saved one")
    @app_commands.describe(
        name="The foe's name",
        pool="Melee pool. A new foe needs one",
        weapon="The weapon in hand. A new foe needs one",
        armour="Armour",
        shield="Whether they have a shield",
        spare="Spare weapons, with commas between them",
        wounds="Wounds that they enter with",
    )
    @app_commands.autocomplete(name=_foes, weapon=offers.weapons, armour=offers.armours)
    @answering
    async def save(
        self,
        call: Call,
        name: str,
        pool: Pool | None = None,
        weapon: str | None = None,
        armour: str | None = None,
        shield: bool | None = None,
        spare: str | None = None,
        wounds: Wounds | None = None,
    ) -> None:
        await call.defer()
        described = typed.TypedFighter(name, pool, weapon, armour, shield, spare, wounds)
        saved = await armoury.save_foe(call.store, call.who, call.place, described)
        await call.send(render.foes_saved(call.t, [saved]))

    @foe.command(name="import", description="Save a foe for each row of a CSV roster")
    @app_commands.describe(file="A CSV file with the columns name, pool and weapon")
    @answering
    async def import_file(self, call: Call, file: discord.Attachment) -> None:
        require_small(file.size)
        await call.defer()
        foes = read_roster(await file.read(), await call.armoury(), "foes", one_of_each=True)
        await armoury.save_foes(call.store, call.who, call.place, foes)
        await call.send(render.foes_saved(call.t, foes))

    @foe.command(name="list", description="List this server's saved foes")
    @answering
    async def list_foes(self, call: Call) -> None:
        await call.send(render.foes(call.t, await armoury.foes_for_gm(call.store, call.who, call.place)))

    @foe.command(description="Delete a saved foe")
    @app_commands.describe(name="The foe's name")
    @app_commands.autocomplete(name=_foes)
    @answering
    async def delete(self, call: Call, name: str) -> None:
        await call.defer()
        t, foe = call.t, await armoury.delete_foe(call.store, call.who, call.place, name)
        await call.send(t("Deleted {what}.", what=render.foe_line(t, foe)))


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
        call: Call,
        name: str,
        optimal: str,
        damage: Range[int, 0, sheet_gear.MOST_DAMAGE],
        reach: Range[int, 0, FARTHEST] | None = None,
        balance: int = 0,
    ) -> None:
        await _define(call, sheet_gear.own_weapon(name, optimal, damage, reach, balance))

    @gear.command(description="Define an armour for this server, or change one (for GMs)")
    @app_commands.describe(
        name="The armour's name", value="Damage dice that it removes. Mail has 2, and plate 3"
    )
    @answering
    async def armour(self, call: Call, name: str, value: Range[int, 0, sheet_gear.MOST_ARMOUR]) -> None:
        await _define(call, sheet_gear.own_armour(name, value))

    @gear.command(name="list", description="List the weapons and armour that can be used here")
    @answering
    async def list_gear(self, call: Call) -> None:
        await call.send(render.gear_list(call.t, await call.armoury()))

    @gear.command(description="Delete one of this server's weapons or armours (for GMs)")
    @app_commands.describe(name="The weapon or armour")
    @app_commands.autocomplete(name=_own_gear)
    @answering
    async def delete(self, call: Call, name: str) -> None:
        await call.defer()
        t, gear = call.t, await armoury.delete_gear(call.store, call.who, call.place, name)
        await call.send(t("Deleted {what}. Whoever carries it keeps it.", what=render.gear_line(t, gear)))


async def _define(call: Call, gear: Weapon | Armour) -> None:
    await call.defer()
    await armoury.define(call.store, call.who, call.place, gear)
    await call.send(render.gear_saved(call.t, gear))
