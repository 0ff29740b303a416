"""Changing a server's settings."""

from dataclasses import replace
from typing import Any

from bot.phrase import Refused
from bot.service import timing
from bot.service.core import Service, Work
from bot.state import quiet
from bot.state.people import Person, Place
from bot.state.settings import Settings
from bot.store import battles, servers


def require_manager(who: Person, place: Place) -> int:
    if place.guild is None or not who.manages_server:
        raise Refused("Settings are for those with Manage Server.")
    return place.guild


async def change(
    service: Service, who: Person, place: Place, changes: dict[str, Any], rules: dict[str, Any]
) -> Settings:
    guild = require_manager(who, place)

    async def job(work: Work) -> Settings:
        old = await servers.settings(work.db, guild)
        new = replace(old, rules=replace(old.rules, **rules), **changes)
        await servers.save_settings(work.db, guild, new)
        if (new.quiet, new.time_zone) != (old.quiet, old.time_zone):
            await _move_deadlines(work, guild, old)
        return new

    return await service.transact(job)


async def _move_deadlines(work: Work, guild: int, old: Settings) -> None:
    """Battles under way keep the time that they have left, counted around the new quiet hours."""
    for stored in await battles.active_in(work.db, guild):
        if stored.game.deadline:
            timing.wind(work.change(stored, None), quiet.between(old, work.now, stored.game.deadline))
