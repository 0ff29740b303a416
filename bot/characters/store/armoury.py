"""What a server's GMs have saved: foes, and weapons and armour of their own."""

from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Column, Integer, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.armoury import Armoury
from bot.parsing import names
from bot.store.tables import battles as battles_table
from bot.store.tables import metadata, seats
from engine.fighter import Fighter
from engine.gear import Armour, Weapon

Thing = Fighter | Weapon | Armour
Kind = Literal["foe", "weapon", "armour"]

things = Table(
    "armoury",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("thing", Text, nullable=False),
)

_KINDS: dict[type[Thing], Kind] = {Fighter: "foe", Weapon: "weapon", Armour: "armour"}
_ADAPTERS: dict[Kind, TypeAdapter[Any]] = {kind: TypeAdapter(cls) for cls, kind in _KINDS.items()}


async def _saved(db: AsyncConnection, guild: int | None, *kinds: Kind) -> list[Any]:
    query = select(things).where(things.c.guild == guild, things.c.kind.in_(kinds)).order_by(things.c.key)
    return [_ADAPTERS[row.kind].validate_json(row.thing) for row in await db.execute(query)]


async def gear(db: AsyncConnection, guild: int | None) -> Armoury:
    saved = await _saved(db, guild, "weapon", "armour")
    return Armoury(
        {thing.name: thing for thing in saved if isinstance(thing, Weapon)},
        {thing.name: thing for thing in saved if isinstance(thing, Armour)},
    )


async def foes(db: AsyncConnection, guild: int | None) -> list[Fighter]:
    """With their gear as it was when they were saved."""
    return await _saved(db, guild, "foe")


async def save(db: AsyncConnection, guild: int, *saved: Thing) -> None:
    """Each replaces any of its kind that has the same name."""
    rows = [
        {**_key(guild, thing), "thing": _ADAPTERS[_KINDS[type(thing)]].dump_json(thing).decode()}
        for thing in saved
    ]
    await db.execute(things.insert().prefix_with("OR REPLACE"), rows)


async def delete(db: AsyncConnection, guild: int, thing: Thing) -> None:
    await db.execute(things.delete().filter_by(**_key(guild, thing)))


async def runs_a_battle(db: AsyncConnection, guild: int, user: int) -> bool:
    """Whether they are GM of an open battle in this server."""
    here = (battles_table.c.guild == guild, battles_table.c.open, seats.c.user == user, seats.c.gm)
    return await db.scalar(select(seats.c.battle).join(battles_table).where(*here).limit(1)) is not None


def _key(guild: int, thing: Thing) -> dict[str, object]:
    return {"guild": guild, "kind": _KINDS[type(thing)], "key": names.key(thing.name)}
