"""Getting fighters into a battle: by command, by the Join button and by its form."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.actions import arrivals, reading
from bot.battle.actions.service import At
from bot.battle.render import joining
from bot.battle.state.view import View
from bot.characters.actions import armoury, characters
from bot.characters.reading import roster as rosters
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import (
    LARGEST_POOL,
    MOST_FIGHTERS,
    MOST_WOUNDS_ON_ENTRY,
    FighterDescription,
)
from bot.i18n.phrase import Refused
from bot.parsing import names, values
from bot.parsing.text import require_small
from bot.ui.post import ref
from cogs.battle import completions
from cogs.support.components import component
from cogs.support.context import Context
from engine.fighter import Fighter

F = TypeVar("F")

Pool = app_commands.Range[int, 0, LARGEST_POOL]
Wounds = app_commands.Range[int, 0, MOST_WOUNDS_ON_ENTRY]
Count = app_commands.Range[int, 1, MOST_FIGHTERS]


def gear_options(command: F) -> F:
    decorators: list[Callable[[F], F]] = [
        app_commands.describe(
            pool="The melee pool: how many dice they fight with",
            weapon="The weapon in hand",
            armour="What they wear",
            shield="A shield gives one free defence die",
            spare="Spare weapons, with commas between them",
            wounds="Wounds that they have",
        ),
        app_commands.autocomplete(
            weapon=completions.weapons, armour=completions.armours, spare=completions.weapons
        ),
    ]
    for decorate in decorators:
        command = decorate(command)
    return command


def fighter_options(command: F) -> F:
    command = app_commands.describe(name="The fighter's name", side="The side that they fight on")(command)
    return gear_options(app_commands.choices(side=completions.SIDE_CHOICES)(command))


def gm_options(command: F) -> F:
    command = app_commands.describe(
        count="How many, numbered as Goblin 1, Goblin 2 and so on",
        foe="One of the server's saved foes",
        roster="A CSV file with a row for each fighter",
    )(command)
    return fighter_options(app_commands.autocomplete(foe=completions.saved_foes)(command))


async def _open_to_join(ctx: Context, at: At) -> View:
    """A form must be the first answer, so what can be refused is refused before it is filled in."""
    view = await reading.look(ctx.service, ctx.who, at)
    if view.snapshot.phase in ("ended", "closed"):
        raise Refused("The battle is over.")
    return view


async def join(ctx: Context, at: At, given: FighterDescription) -> None:
    """With no name, pool or weapon given, the active character fights. A form asks for what is missing."""
    if given.complete:
        await ctx.defer()
    known, character = await ctx.armoury(), None
    if not given.complete:
        view = await _open_to_join(ctx, at)
        if (given.name, given.pool, given.weapon) == (None, None, None):
            character = await characters.active_fighter(ctx.store, ctx.who.user, known)
        if character is None:
            form_ref = ref("joined", view.id, given.side or "party", given.wounds or 0)
            return await ctx.form(joining.fighter_form(ctx.t, form_ref, given, known))
        await ctx.defer()
    fighter = given.fighter(known, "party", character)
    snapshot = await ctx.service.act(ctx.who, at, arrivals.join, fighter)
    return await ctx.send(joining.joined(ctx.t, snapshot, fighter))


async def described(
    ctx: Context, given: FighterDescription, foe: str | None, roster: discord.Attachment | None
) -> list[Fighter]:
    """The GM's fighters, from a roster, a saved foe or the options alone."""
    known = await ctx.armoury()
    if roster is not None:
        return await _from_roster(roster, known, given, alone=foe is None)
    saved = await armoury.foes(ctx.store, ctx.place.guild)
    if foe is not None:
        (await reading.look(ctx.service, ctx.who, ctx.place)).require_gm()
    base = _namesake(saved, given) if foe is None else names.find(foe, saved, lambda fighter: fighter.name)
    return [given.fighter(known, "foes", base)]


def _namesake(saved: Sequence[Fighter], given: FighterDescription) -> Fighter | None:
    """A saved foe's name is enough by itself."""
    wanted = None if given.complete else names.key(given.name or "")
    return next((foe for foe in saved if names.key(foe.name) == wanted), None)


async def _from_roster(
    roster: discord.Attachment, known: Armoury, given: FighterDescription, *, alone: bool
) -> list[Fighter]:
    if not alone or given != FighterDescription(side=given.side):
        raise Refused(
            "A roster describes its own fighters. Leave out the other options, except side and count."
        )
    require_small(roster.size)
    return rosters.read_roster(await roster.read(), known, values.side(given.side or "foes"))


async def add(
    ctx: Context, given: FighterDescription, count: int, foe: str | None, roster: discord.Attachment | None
) -> None:
    if not (given.complete or foe or roster):
        view = await _open_to_join(ctx, ctx.place)
        view.require_gm()
        if _namesake(await armoury.foes(ctx.store, ctx.place.guild), given) is None:
            form_ref = ref("added", view.id, given.side or "foes", given.wounds or 0, count)
            known = await ctx.armoury()
            return await ctx.form(joining.fighter_form(ctx.t, form_ref, given, known))
    await ctx.defer()
    return await _add(ctx, ctx.place, await described(ctx, given, foe, roster), count)


async def _add(ctx: Context, at: At, fighters: Sequence[Fighter], count: int) -> None:
    added, autopilot = await ctx.service.act(ctx.who, at, arrivals.add, fighters, count)
    await ctx.send(joining.added(ctx.t, added, autopilot=autopilot))


class Joining(commands.Cog):
    @component("join")
    async def join_button(self, ctx: Context, battle: int) -> None:
        await join(ctx, battle, FighterDescription())

    @component("joined")
    async def joined(self, ctx: Context, battle: int, side: str, wounds: int) -> None:
        await join(ctx, battle, joining.from_form(ctx.t, ctx.fields, side, wounds))

    @component("added")
    async def added(self, ctx: Context, battle: int, side: str, wounds: int, count: int) -> None:
        await ctx.defer()
        given = joining.from_form(ctx.t, ctx.fields, side, wounds)
        await _add(ctx, battle, await described(ctx, given, None, None), count)
