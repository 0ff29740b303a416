"""A server's own gear. Anybody may use it. It is changed by whoever saved it, and by the server's GMs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import Asker, asker, not_yours
from bot.characters.parse import own_gear
from bot.characters.parse.gear_line import is_game_gear
from bot.characters.state.armoury import Armoury
from bot.characters.store import armoury as saved
from bot.characters.store import characters, party
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.database import Store
from engine.gear import WEAPONS, Armour, Weapon

MOST_GEAR = 50

Gear = Weapon | Armour


@dataclass(frozen=True)
class WeaponDescription:
    """The options of `/gear weapon`. None is not given."""

    name: str
    optimal: str
    damage: int
    reach: int | None = None
    balance: int | None = None
    natural: bool | None = None
    ranged: bool | None = None

    def weapon(self, old: Gear | None) -> Weapon:
        """Make the weapon. Where it replaces `old`, it keeps whatever is not stated."""
        balance = old.balance if self.balance is None and isinstance(old, Weapon) else self.balance or 0
        new = own_gear.own_weapon(**vars(replace(self, balance=balance)))
        if not isinstance(old, Weapon):
            return new
        # A reach that was only the longest optimal distance moves with that.
        if self.reach is None and old.reach > old.optimal[1]:
            new = replace(new, reach=max(new.reach, old.reach))
        was_short = old.reach < own_gear.RANGED_FROM
        return replace(
            new,
            natural=old.natural if self.natural is None else self.natural,
            ranged=old.ranged or (was_short and new.ranged) if self.ranged is None else self.ranged,
        )


async def armoury(store: Store, guild: int | None) -> Armoury:
    """Load the weapons and armour that can be named in a server."""
    return await store.read(lambda db: saved.gear(db, guild))


async def with_own(store: Store, user: int, guild: int | None) -> Armoury:
    """Load a server's gear, then that on somebody's active sheet, and then that on their others."""
    own = await store.read(lambda db: characters.of_user(db, user, guild))
    active = [own_gear.carried(one.sheet) for one in own if one.active]
    others = [own_gear.newly_named(own_gear.carried(one.sheet)) for one in own]
    return own_gear.merged(await armoury(store, guild), *active, *others)


async def managed(store: Store, who: Person, place: Place) -> list[Gear]:
    """List the server's gear that somebody may change or delete."""

    async def job(db: AsyncConnection) -> list[Gear]:
        by = await asker(db, who, place)
        return [entry.thing for entry in await saved.gear_entries(db, by.guild) if by.manages(entry.owner)]

    return await store.read(job)


async def define_weapon(store: Store, who: Person, place: Place, described: WeaponDescription) -> Gear:
    """Save a weapon for the server, replacing one of the same name."""
    return await store.write(lambda db: _define(db, who, place, described.name, described.weapon))


async def define_armour(store: Store, who: Person, place: Place, name: str, value: int) -> Gear:
    """Save an armour for the server, replacing one of the same name."""
    return await store.write(
        lambda db: _define(db, who, place, name, lambda _: own_gear.own_armour(name, value))
    )


async def _define(
    db: AsyncConnection, who: Person, place: Place, name: str, make: Callable[[Gear | None], Gear]
) -> Gear:
    by = await asker(db, who, place)
    entries = await saved.gear_entries(db, by.guild)
    old = Armoury.of(entry.thing for entry in entries).find_own(name)
    gear = make(old or await _namesake(db, by, name))
    if old is None:
        if len(entries) >= MOST_GEAR:
            raise Refused("A server can have {most} weapons and armours. Delete one first.", most=MOST_GEAR)
    elif (type(old), names.key(old.name)) != (type(gear), names.key(gear.name)):
        raise Refused("This server already has {gear}. Choose a name that is less like it.", gear=old)
    else:
        _require_managed(by, next(entry for entry in entries if entry.thing is old))
    if not by.gm and (is_game_gear(gear.name) or (old is None and await _is_anothers(db, by, gear))):
        raise Refused(
            "“{name}” already means something on other people's sheets. Changing that for the whole server "
            "takes Manage Server or the GM role. For gear of your own, choose another name.",
            name=gear.name,
        )
    await saved.save(db, by.guild, gear, owner=by.user)
    await _update_sheets(db, by, old, gear)
    return gear


async def _namesake(db: AsyncConnection, by: Asker, name: str) -> Gear | None:
    """Find the gear on a sheet here, or else the game's, whose place a new definition takes."""
    here = [one.character.sheet for one, plays in await party.players_characters(db, by.guild) if plays]
    on_sheets = (own_gear.carried(sheet).find_own(name) for sheet in here)
    return next(filter(None, on_sheets), WEAPONS.get(names.key(name)))


async def _update_sheets(db: AsyncConnection, by: Asker, old: Gear | None, new: Gear) -> None:
    """Write gear on the sheets that took its `old` figures from this server, so they have it everywhere.

    So too on those that play here with other figures, if that is the asker's to decide.
    """
    for member, plays_here in await party.players_characters(db, by.guild):
        sheet = member.character.sheet
        follows = old in own_gear.carried(sheet).own or (plays_here and by.manages(member.user))
        if follows and (armed := own_gear.rearmed_sheet(sheet, Armoury.of([new]))) != sheet:
            await characters.change(db, member.character.id, armed)


async def delete_gear(store: Store, who: Person, place: Place, name: str) -> Gear:
    """Delete gear by its whole name, since what is deleted must not be guessed at."""

    async def job(db: AsyncConnection) -> Gear:
        by = await asker(db, who, place)
        entries = await saved.gear_entries(db, by.guild)
        entry = next((entry for entry in entries if names.key(entry.thing.name) == names.key(name)), None)
        if entry is None:
            raise names.not_found(name, (entry.thing.name for entry in entries))
        _require_managed(by, entry)
        # Foes that carry it go on with its last figures, not those from when they were saved.
        gear = Armoury.of(entry.thing for entry in entries)
        if carriers := [own_gear.rearmed(foe.thing, gear) for foe in await saved.foe_entries(db, by.guild)]:
            await saved.save(db, by.guild, *carriers)
        await _update_sheets(db, by, entry.thing, entry.thing)
        await saved.delete(db, by.guild, entry.thing)
        return entry.thing

    return await store.write(job)


async def _is_anothers(db: AsyncConnection, by: Asker, new: Gear) -> bool:
    """Tell whether another person's character here has gear of this name, whose figures it would replace."""
    others = (one.character.sheet for one in await party.members(db, by.guild) if one.user != by.user)
    return any(own_gear.carried(sheet).find_own(new.name) for sheet in others)


def _require_managed(by: Asker, entry: saved.Entry[Gear]) -> None:
    if not by.manages(entry.owner):
        raise not_yours(entry.thing.name)
