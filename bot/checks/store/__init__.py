"""Stored rolls, calls and effects. These three functions cover them all, for `/privacy`."""

from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.store import calls, effects, rolls


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    """Somebody's rolls, calls and effects for their export, without anybody else's id or secret."""
    return [held for store in (rolls, calls, effects) for held in await store.held_about(db, user)]


async def forget(db: AsyncConnection, user: int) -> None:
    for store in (rolls, calls, effects):
        await store.forget(db, user)


async def drop_old(db: AsyncConnection, now: int) -> None:
    await rolls.drop_old(db, now)
    await calls.drop_old(db, now)
