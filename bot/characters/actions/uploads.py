"""Files that people attach to a command."""

from typing import Protocol

from bot.parsing.text import require_small


class Upload(Protocol):
    """An attachment, whose size is known before it is fetched."""

    size: int

    async def read(self) -> bytes: ...


async def fetched(upload: Upload) -> bytes:
    """Its contents. One that is too large is refused unread."""
    require_small(upload.size)
    return await upload.read()
