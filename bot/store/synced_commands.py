"""Remembers which slash commands Discord has been sent, so that they are synced only when they change."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.tables import synced_commands


async def commands_digest(db: AsyncConnection, application: int) -> str | None:
    """A hash of the commands as they were last synced, if they ever were."""
    query = select(synced_commands.c.digest).where(synced_commands.c.application == application)
    digest: str | None = await db.scalar(query)
    return digest


async def save_commands_digest(db: AsyncConnection, application: int, digest: str) -> None:
    row = {"application": application, "digest": digest}
    await db.execute(synced_commands.insert().prefix_with("OR REPLACE"), row)
