"""A server's saved foes and its own gear. Anybody may use them, and its GMs may change them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.uploads import Upload, fetched
from bot.characters.reading.own_gear import find_gear, rearmed
from bot.characters.reading.roster import read_roster
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.characters.store import armoury as saved
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.store.database import Store
from engine.fighter import Fighter
from engine.gear import Armour, Weapon

T = TypeVar("T", bound=saved.Thing)

MOST_FOES = 100
MOST_GEAR = 50


async def armoury(store: Store, guild: int | None) -> Armoury:
    """The weapons and armour that can be named in a server."""
    return await store.read(lambda db: saved.gear(db, guild))


async def foes(store: Store, guild: int | None) -> list[Fighter]:
    """With their gear as the server defines it now."""
    return await store.read(lambda db: _foes(db, guild))


async def foes_for_gm(store: Store, who: Person, place: Place) -> list[Fighter]:
    """What lies in wait is not for the players to browse."""

    async def job(db: AsyncConnection) -> list[Fighter]:
        return await _foes(db, await _require_gm(db, who, place))

    return await store.read(job)


def own_gear(armoury: Armoury) -> list[Weapon | Armour]:
    """What the server has defined itself."""
    return [*armoury.own_weapons.values(), *armoury.own_armours.values()]


async def save_foe(store: Store, who: Person, place: Place, described: FighterDescription) -> Fighter:
    """A foe of the same name is changed, and keeps whatever is not given."""

    async def job(db: AsyncConnection) -> Fighter:
        guild = await _require_gm(db, who, place)
        known = {names.key(foe.name): foe for foe in await _foes(db, guild)}
        foe = described.fighter(
            await saved.gear(db, guild), "foes", known.get(names.key(described.name or ""))
        )
        await _save_foes(db, guild, [foe])
        return foe

    return await store.write(job)


async def import_foes(store: Store, who: Person, place: Place, roster: Upload) -> list[Fighter]:
    """Save a foe for each row of a roster."""
    fighters = read_roster(await fetched(roster), await armoury(store, place.guild), "foes", one_of_each=True)

    async def job(db: AsyncConnection) -> None:
        await _save_foes(db, await _require_gm(db, who, place), fighters)

    await store.write(job)
    return fighters


async def delete_foe(store: Store, who: Person, place: Place, name: str) -> Fighter:
    async def job(db: AsyncConnection) -> Fighter:
        guild = await _require_gm(db, who, place)
        foe = _named(name, await _foes(db, guild))
        await saved.delete(db, guild, foe)
        return foe

    return await store.write(job)


async def define(store: Store, who: Person, place: Place, gear: Weapon | Armour) -> None:
    """Gear of the same kind and name is replaced."""

    async def job(db: AsyncConnection) -> None:
        guild = await _require_gm(db, who, place)
        known = await saved.gear(db, guild)
        old = find_gear(gear.name, known)
        if old and (type(old), names.key(old.name)) != (type(gear), names.key(gear.name)):
            raise Refused("This server already has {gear}. Choose a name that is less like it.", gear=old)
        if not old and len(own_gear(known)) >= MOST_GEAR:
            raise Refused("A server can have {most} weapons and armours. Delete one first.", most=MOST_GEAR)
        await saved.save(db, guild, gear)

    await store.write(job)


async def delete_gear(store: Store, who: Person, place: Place, name: str) -> Weapon | Armour:
    async def job(db: AsyncConnection) -> Weapon | Armour:
        guild = await _require_gm(db, who, place)
        gear = _named(name, own_gear(await saved.gear(db, guild)))
        # Foes that carry it go on with its last figures, not those from when they were saved.
        if carriers := await _foes(db, guild):
            await saved.save(db, guild, *carriers)
        await saved.delete(db, guild, gear)
        return gear

    return await store.write(job)


async def _foes(db: AsyncConnection, guild: int | None) -> list[Fighter]:
    gear = await saved.gear(db, guild)
    return [rearmed(foe, gear) for foe in await saved.foes(db, guild)]


async def _save_foes(db: AsyncConnection, guild: int, new: Sequence[Fighter]) -> None:
    if len({names.key(foe.name) for foe in (*await saved.foes(db, guild), *new)}) > MOST_FOES:
        raise Refused("A server can save {most} foes. Delete some first.", most=MOST_FOES)
    await saved.save(db, guild, *(replace(foe, side="foes") for foe in new))


def _named(name: str, things: Sequence[T]) -> T:
    """By the whole name, since what is deleted must not be guessed at."""
    for thing in things:
        if names.key(thing.name) == names.key(name):
            return thing
    raise names.not_found(name, (thing.name for thing in things))


async def _require_gm(db: AsyncConnection, who: Person, place: Place) -> int:
    if place.guild is None:
        raise Refused("Foes and gear belong to a server, so use this in one.")
    role = (await servers.settings(db, place.guild)).gm_role
    # Everybody has the role whose id is the server's.
    if who.manages_server or role in who.roles or role == place.guild:
        return place.guild
    if role is not None:
        raise Refused("That is for this server's GMs: those with its GM role, or with Manage Server.")
    if not await saved.runs_a_battle(db, place.guild, who.user):
        raise Refused("That is for this server's GMs: those who run a battle here, or have Manage Server.")
    return place.guild
