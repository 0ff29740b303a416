"""Saved and ready-made foes. A saved one is for whoever saved it, and for the server's GMs."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions import uploads
from bot.characters.actions.permission import Asker, asker, not_yours, runs_games
from bot.characters.parse.own_gear import rearmed
from bot.characters.parse.roster import Roster
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.characters.state.ready_made_foes import ready_made_foes
from bot.characters.store import armoury as saved
from bot.i18n.catalogue import Language
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.database import Store
from engine.fighter import Fighter

MOST_FOES = 100

_Named = tuple[Fighter, Collection[str]]
"""A foe, with every name that it answers to."""


async def usable(store: Store, who: Person, place: Place, language: Language) -> list[Fighter]:
    """List the saved foes that somebody may use, and then the ready-made ones in this language."""
    return await store.read(lambda db: usable_in(db, who, place, language))


async def usable_in(db: AsyncConnection, who: Person, place: Place, language: Language) -> list[Fighter]:
    """List the foes that somebody may use, inside a transaction."""
    return [foe for foe, _ in await _usable(db, who, place, language)]


async def find(store: Store, who: Person, place: Place, typed: str, language: Language) -> Fighter:
    """Find a foe that somebody may use, by its name in any language or by the start of it."""
    return await store.read(lambda db: find_in(db, who, place, typed, language))


async def find_in(db: AsyncConnection, who: Person, place: Place, typed: str, language: Language) -> Fighter:
    """Find a foe as `find` does, inside a transaction."""
    known = await _usable(db, who, place, language)
    # A choice that is pasted arrives as its label, with the line about the foe.
    if whole := _whole(typed, known) or _whole(typed.rpartition(" · ")[0], known):
        return whole
    # A saved foe comes first, or `gob` would stop meaning the server's Goblin chief.
    stock = [foe for foe, _ in ready_made_foes(language)]
    own = [foe for foe, _ in known if foe not in stock]
    among = own if names.matches(typed, own, _name) else [foe for foe, _ in known]
    return names.find(typed, among, _name)


async def namesake(store: Store, who: Person, place: Place, typed: str, language: Language) -> Fighter | None:
    """Find a foe that somebody may use, by its whole name in any language."""
    return _whole(typed, await store.read(lambda db: _usable(db, who, place, language)))


async def listed(store: Store, who: Person, place: Place) -> tuple[list[Fighter], list[Fighter]]:
    """List the saved foes that somebody may change, and the ready-made ones in their language."""

    async def job(db: AsyncConnection) -> tuple[list[Fighter], list[Fighter]]:
        own, gear = await _managed(db, await asker(db, who, place)), await saved.gear(db, place.guild)
        return own, [foe for foe, _ in _ready_made(own, gear, who.language)]

    return await store.read(job)


async def save(store: Store, who: Person, place: Place, described: FighterDescription) -> Fighter:
    """Save a foe. What is not given is taken from the saved or ready-made foe of that name."""

    async def job(db: AsyncConnection) -> Fighter:
        by, name = await asker(db, who, place), described.name or ""
        await _require_may_save(db, by, [name])
        gear = await saved.gear(db, by.guild)
        known: list[_Named] = [(foe, [foe.name]) for foe in await _managed(db, by)]
        base = next((foe for foe, _ in known if names.key(foe.name) == names.key(name)), None)
        if base is None and not described.complete:
            base = _whole(name, _ready_made([], gear, who.language))
        foe = replace(described.fighter(gear, "foes", base), side="foes")
        await saved.save(db, by.guild, foe, owner=by.user)
        return foe

    return await store.write(job)


async def import_file(
    store: Store, who: Person, place: Place, file: uploads.Upload
) -> tuple[list[Fighter], Roster]:
    """Save a foe for each row of a roster, or none of them."""

    async def gear_here(db: AsyncConnection) -> Armoury:
        return await saved.gear(db, (await asker(db, who, place)).guild)

    roster = await uploads.roster(file, await store.read(gear_here), "foes", most_kinds=MOST_FOES)
    foes = [replace(foe, side="foes") for foe in roster.kinds()]

    async def job(db: AsyncConnection) -> None:
        by = await asker(db, who, place)
        await _require_may_save(db, by, [foe.name for foe in foes])
        await saved.save(db, by.guild, *foes, owner=by.user)

    await store.write(job)
    return foes, roster


async def delete(store: Store, who: Person, place: Place, name: str) -> Fighter:
    """Delete a foe by its whole name, since what is deleted must not be guessed at."""

    async def job(db: AsyncConnection) -> Fighter:
        by = await asker(db, who, place)
        own = await _managed(db, by)
        if foe := next((foe for foe in own if names.key(foe.name) == names.key(name)), None):
            await saved.delete(db, by.guild, foe)
            return foe
        _require_managed(by, await saved.foe_entries(db, by.guild), [name])
        if _whole(name, ready_made_foes(who.language)):
            raise Refused("“{name}” is ready-made, so there is nothing to delete.", name=name)
        raise names.not_found(name, map(_name, own))

    return await store.write(job)


async def _managed(db: AsyncConnection, by: Asker) -> list[Fighter]:
    gear = await saved.gear(db, by.guild)
    return [rearmed(e.thing, gear) for e in await saved.foe_entries(db, by.guild) if by.manages(e.owner)]


async def _usable(db: AsyncConnection, who: Person, place: Place, language: Language) -> list[_Named]:
    if not place.guild:
        return _ready_made([], Armoury(), language)
    by, gear = await asker(db, who, place), await saved.gear(db, place.guild)
    entries = await saved.foe_entries(db, by.guild)
    shared = any(entry.owner is None for entry in entries) and await runs_games(db, by)
    own = [rearmed(e.thing, gear) for e in entries if by.manages(e.owner) or (shared and e.owner is None)]
    return [*((foe, [foe.name]) for foe in own), *_ready_made(own, gear, language)]


def _ready_made(own: Sequence[Fighter], gear: Armoury, language: Language) -> list[_Named]:
    """List the ready-made foes, except those whose name a saved foe has taken."""
    taken = {names.key(foe.name) for foe in own}
    every = ready_made_foes(language)
    return [(rearmed(foe, gear), spelt) for foe, spelt in every if names.key(foe.name) not in taken]


def _whole(typed: str, known: Sequence[_Named]) -> Fighter | None:
    for same in (names.key, names.folded):
        for foe, spelt in known:
            if same(typed) in map(same, spelt):
                return foe
    return None


def _name(foe: Fighter) -> str:
    return foe.name


async def _require_may_save(db: AsyncConnection, by: Asker, new: Sequence[str]) -> None:
    entries = await saved.foe_entries(db, by.guild)
    _require_managed(by, entries, new)
    if len({*(names.key(entry.thing.name) for entry in entries), *map(names.key, new)}) > MOST_FOES:
        raise Refused(
            "A server can save {most} foes, and this one has room for {room} more. Delete some first.",
            most=MOST_FOES,
            room=MOST_FOES - len(entries),
        )


def _require_managed(by: Asker, entries: Sequence[saved.Entry[Fighter]], wanted: Sequence[str]) -> None:
    others = {names.key(entry.thing.name) for entry in entries if not by.manages(entry.owner)}
    for name in wanted:
        if names.key(name) in others:
            raise not_yours(name)
