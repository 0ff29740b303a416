"""What people have saved in a server: foes, and weapons and armour of its own."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Column, Integer, Table, Text, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.armoury import Armoury
from bot.characters.store.readable import as_stored, readable
from bot.parsing import names
from bot.store.tables import battles as battles_table
from bot.store.tables import metadata, seats
from engine.fighter import Fighter
from engine.gear import Armour, Weapon

Thing = Fighter | Weapon | Armour
Kind = Literal["foe", "weapon", "armour"]
T = TypeVar("T", bound=Thing)

NOBODY = 0
"""The owner of entries that were saved by somebody who has since deleted their data."""

things = Table(
    "armoury",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("thing", Text, nullable=False),
    Column("owner", Integer),
)

_KINDS: dict[type[Thing], Kind] = {Fighter: "foe", Weapon: "weapon", Armour: "armour"}
_ADAPTERS: dict[Kind, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


@dataclass(frozen=True)
class Entry(Generic[T]):
    """A saved foe, weapon or armour, and who saved it. The oldest entries have no owner."""

    thing: T
    owner: int | None


async def _saved(db: AsyncConnection, guild: int | None, *kinds: Kind) -> list[Entry[Any]]:
    query = select(things).where(things.c.guild == guild, things.c.kind.in_(kinds)).order_by(things.c.key)
    rows = await db.execute(query)
    return readable(rows, lambda row: Entry(_ADAPTERS[row.kind].validate_json(row.thing), row.owner))


async def gear_entries(db: AsyncConnection, guild: int | None) -> list[Entry[Weapon | Armour]]:
    return await _saved(db, guild, "weapon", "armour")


async def gear(db: AsyncConnection, guild: int | None) -> Armoury:
    return Armoury.of(entry.thing for entry in await gear_entries(db, guild))


async def foe_entries(db: AsyncConnection, guild: int | None) -> list[Entry[Fighter]]:
    """A server's saved foes, with their gear as it was when they were saved."""
    return await _saved(db, guild, "foe")


async def save(db: AsyncConnection, guild: int, *saved: Thing, owner: int | None = None) -> None:
    """Save foes or gear. One that replaces another of the same kind and name keeps that one's owner."""
    rows = [
        {**_key(guild, one), "thing": _ADAPTERS[_KINDS[type(one)]].dump_json(one).decode(), "owner": owner}
        for one in saved
    ]
    new = insert(things)
    await db.execute(new.on_conflict_do_update(things.primary_key, set_={"thing": new.excluded.thing}), rows)


async def delete(db: AsyncConnection, guild: int, thing: Thing) -> None:
    await db.execute(things.delete().filter_by(**_key(guild, thing)))


async def runs_a_battle(db: AsyncConnection, guild: int, user: int) -> bool:
    """Whether somebody is GM of an open battle in this server."""
    here = (battles_table.c.guild == guild, battles_table.c.open, seats.c.user == user, seats.c.gm)
    return await db.scalar(select(seats.c.battle).join(battles_table).where(*here).limit(1)) is not None


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    own = await db.execute(select(things).where(things.c.owner == user))
    return [{"server": str(row.guild), row.kind: as_stored(row.thing)} for row in own]


async def forget(db: AsyncConnection, user: int) -> None:
    """Remove somebody as owner. Their entries stay with the servers, where others may be using them."""
    await db.execute(things.update().where(things.c.owner == user).values(owner=NOBODY))


def _key(guild: int, thing: Thing) -> dict[str, object]:
    return {"guild": guild, "kind": _KINDS[type(thing)], "key": names.key(thing.name)}
