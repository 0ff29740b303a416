"""Connections that are kept ready, since taking one from SQLAlchemy's pool costs as much as a statement."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import driver


class Connections:
    """They are opened as they are needed, and lent in turn."""

    def __init__(self, path: Path, role: driver.Role, count: int, **options: Any) -> None:
        self._engine = driver.engine(path, role, count, **options)
        self._free = asyncio.Semaphore(count)
        self._idle: list[AsyncConnection] = []

    @asynccontextmanager
    async def one(self) -> AsyncIterator[AsyncConnection]:
        """What is not committed within the block is rolled back."""
        async with self._free:
            db = self._idle.pop() if self._idle else await self._engine.connect()
            try:
                yield db
                if db.in_transaction():
                    await db.rollback()
            except BaseException:
                await asyncio.shield(db.close())
                raise
            self._idle.append(db)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()
        await self._engine.dispose()
