"""A server's own effects, such as its spells."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Column, Integer, Table, Text, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.store.readable import readable
from bot.checks.state.effects import ListedEffect
from bot.parsing import values
from bot.store.tables import metadata

effects = Table(
    "effects",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("cost", Integer, nullable=False),
    Column("owner", Integer),
)

_NAME_AND_COST = TypeAdapter(tuple[Annotated[str, Field(min_length=1)], int])


async def of_server(db: AsyncConnection, guild: int | None) -> tuple[ListedEffect, ...]:
    """A server's effects. One that cannot be parsed is left out, since every roll loads them all."""
    if guild is None:
        return ()
    query = select(effects).where(effects.c.guild == guild).order_by(effects.c.key)
    rows = await db.execute(query)
    return tuple(
        readable(rows, lambda row: ListedEffect(*_NAME_AND_COST.validate_python((row.name, row.cost))))
    )


async def owner_of(db: AsyncConnection, guild: int, name: str) -> int | None:
    owner: int | None = await db.scalar(select(effects.c.owner).filter_by(**_key(guild, name)))
    return owner


async def save(db: AsyncConnection, guild: int, name: str, cost: int, owner: int | None) -> None:
    row = {**_key(guild, name), "name": name, "cost": cost, "owner": owner}
    await db.execute(effects.insert().prefix_with("OR REPLACE"), row)


async def delete(db: AsyncConnection, guild: int, name: str) -> None:
    await db.execute(effects.delete().filter_by(**_key(guild, name)))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    rows = await db.execute(select(effects).where(effects.c.owner == user))
    return [{"as": "owner", "server": str(row.guild), "effect": row.name, "cost": row.cost} for row in rows]


async def forget(db: AsyncConnection, user: int) -> None:
    """Remove somebody as owner. Their effects stay with the servers."""
    await db.execute(effects.update().where(effects.c.owner == user).values(owner=None))


def _key(guild: int, name: str) -> dict[str, object]:
    return {"guild": guild, "key": values.squeezed(name)}
