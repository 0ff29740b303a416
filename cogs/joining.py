"""Getting fighters into a battle: by command, by the Join button and by its form."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot import names, typed
from bot.files import roster as rosters
from bot.phrase import Refused
from bot.render import joining
from bot.render.post import ref
from bot.service import armoury, arrivals, characters, reading
from bot.service.core import At
from bot.state.game import MOST_FIGHTERS
from bot.state.view import View
from bot.typed import Armoury, TypedFighter
from cogs import offers
from cogs.call import Call
from cogs.components import component
from engine.fighter import Fighter

F = TypeVar("F")

Pool = app_commands.Range[int, 0, typed.LARGEST_POOL]
Wounds = app_commands.Range[int, 0, typed.MOST_WOUNDS_ON_ENTRY]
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
        app_commands.autocomplete(weapon=offers.weapons, armour=offers.armours, spare=offers.weapons),
    ]
    for decorate in decorators:
        command = decorate(command)
    return command


def fighter_options(command: F) -> F:
    command = app_commands.describe(name="The fighter's name", side="The side that they fight on")(command)
    return gear_options(app_commands.choices(side=offers.SIDE_CHOICES)(command))


def gm_options(command: F) -> F:
    command = app_commands.describe(
        count="How many, numbered as Goblin 1, Goblin 2 and so on",
        foe="One of the server's saved foes",
        roster="A CSV file with a row for each fighter",
    )(command)
    return fighter_options(app_commands.autocomplete(foe=offers.saved_foes)(command))


async def _open_to_join(call: Call, at: At) -> View:
    """A form must be the first answer, so what can be refused is refused before it is filled in."""
    view = await reading.look(call.service, call.who, at)
    if view.game.phase in ("ended", "closed"):
        raise Refused("The battle is over.")
    return view


async def join(call: Call, at: At, given: TypedFighter) -> None:
    """With no name, pool or weapon given, the active character fights. A form asks for what is missing."""
    if given.complete:
        await call.defer()
    known, character = await call.armoury(), None
    if not given.complete:
        view = await _open_to_join(call, at)
        if (given.name, given.pool, given.weapon) == (None, None, None):
            character = await characters.active_fighter(call.store, call.who.user, known)
        if character is None:
            form_ref = ref("joined", view.id, given.side or "party", given.wounds or 0)
            return await call.form(joining.fighter_form(call.t, form_ref, given, known))
        await call.defer()
    fighter = given.fighter(known, "party", character)
    game = await call.service.act(call.who, at, arrivals.join, fighter)
    return await call.send(joining.joined(call.t, game, fighter))


async def described(
    call: Call, given: TypedFighter, foe: str | None, roster: discord.Attachment | None
) -> list[Fighter]:
    """The GM's fighters, from a roster, a saved foe or the options alone."""
    known = await call.armoury()
    if roster is not None:
        return await _from_roster(roster, known, given, alone=foe is None)
    saved = await armoury.foes(call.store, call.place.guild)
    if foe is not None:
        (await reading.look(call.service, call.who, call.place)).require_gm()
    base = _namesake(saved, given) if foe is None else names.find(foe, saved, lambda fighter: fighter.name)
    return [given.fighter(known, "foes", base)]


def _namesake(saved: Sequence[Fighter], given: TypedFighter) -> Fighter | None:
    """A saved foe's name is enough by itself."""
    wanted = None if given.complete else names.key(given.name or "")
    return next((foe for foe in saved if names.key(foe.name) == wanted), None)


async def _from_roster(
    roster: discord.Attachment, known: Armoury, given: TypedFighter, *, alone: bool
) -> list[Fighter]:
    if not alone or given != TypedFighter(side=given.side):
        raise Refused(
            "A roster describes its own fighters. Leave out the other options, except side and count."
        )
    rosters.require_small(roster.size)
    return rosters.read_roster(await roster.read(), known, typed.side(given.side or "foes"))


async def add(
    call: Call, given: TypedFighter, count: int, foe: str | None, roster: discord.Attachment | None
) -> None:
    if not (given.complete or foe or roster):
        view = await _open_to_join(call, call.place)
        view.require_gm()
        if _namesake(await armoury.foes(call.store, call.place.guild), given) is None:
            form_ref = ref("added", view.id, given.side or "foes", given.wounds or 0, count)
            known = await call.armoury()
            return await call.form(joining.fighter_form(call.t, form_ref, given, known))
    await call.defer()
    return await _add(call, call.place, await described(call, given, foe, roster), count)


async def _add(call: Call, at: At, fighters: Sequence[Fighter], count: int) -> None:
    added, autopilot = await call.service.act(call.who, at, arrivals.add, fighters, count)
    await call.send(joining.added(call.t, added, autopilot=autopilot))


class Joining(commands.Cog):
    @component("join")
    async def join_button(self, call: Call, battle: int) -> None:
        await join(call, battle, TypedFighter())

    @component("joined")
    async def joined(self, call: Call, battle: int, side: str, wounds: int) -> None:
        await join(call, battle, joining.from_form(call.t, call.fields, side, wounds))

    @component("added")
    async def added(self, call: Call, battle: int, side: str, wounds: int, count: int) -> None:
        await call.defer()
        given = joining.from_form(call.t, call.fields, side, wounds)
        await _add(call, battle, await described(call, given, None, None), count)
