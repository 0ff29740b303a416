"""Files that people attach to a command. They are parsed off the event loop."""

import asyncio
from typing import Protocol

from bot.characters.parse.roster import Roster, parse_rows
from bot.characters.parse.sheet_file import parse_sheet
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import Sheet
from bot.parsing.text import require_small
from engine.fighter import Side


class Upload(Protocol):
    """An attachment, whose size is known before it is fetched."""

    size: int

    async def read(self) -> bytes: ...


async def fetched(upload: Upload) -> bytes:
    """Download an attachment, unless it is too large."""
    require_small(upload.size)
    return await upload.read()


async def roster(upload: Upload, armoury: Armoury, side: Side, *, most_kinds: int | None = None) -> Roster:
    """Download and parse a roster. Check first that the sender may use one."""
    return await asyncio.to_thread(parse_rows, await fetched(upload), armoury, side, most_kinds=most_kinds)


async def sheet(upload: Upload, armoury: Armoury) -> Sheet:
    return await asyncio.to_thread(parse_sheet, await fetched(upload), armoury)
