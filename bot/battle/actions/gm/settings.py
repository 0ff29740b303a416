"""Changing a server's settings."""

from dataclasses import replace
from typing import Any

from bot.battle.flow import time_limit
from bot.battle.service import Service, Work
from bot.battle.store import battles
from bot.i18n.phrase import Refused
from bot.servers import quiet_hours
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from engine.rules import Style, departures, with_needed, with_style


def require_manager(who: Person, place: Place) -> int:
    """The server's id, if the asker may manage it."""
    if place.guild is None or not who.manages_server:
        raise Refused("Settings are for those with Manage Server.")
    return place.guild


async def change(
    service: Service,
    who: Person,
    place: Place,
    changes: dict[str, Any],
    rules: dict[str, Any],
    style: Style | None = None,
) -> Settings:
    """Change some settings and default house rules, and return all of them."""
    guild = require_manager(who, place)

    async def job(work: Work) -> Settings:
        old = await servers.settings(work.db, guild)
        styled = with_style(old.rules, style) if style else old.rules
        new = replace(old, rules=replace(styled, **with_needed(rules)), **changes)
        if style or departures(new.rules, "classic") != departures(old.rules, "classic"):
            new = replace(new, style_version=old.style_version + 1)
        await servers.save_settings(work.db, guild, new)
        if (new.quiet, new.time_zone) != (old.quiet, old.time_zone):
            await _move_deadlines(work, guild, old)
        if new.language != old.language:
            await _reword_boards(work, guild)
        return new

    return await service.transact(job)


async def _reword_boards(work: Work, guild: int) -> None:
    await work.save()
    for saved in await battles.open_in_server(work.db, guild):
        work.change(saved, None).board_changed = True


async def _move_deadlines(work: Work, guild: int, old: Settings) -> None:
    """Battles under way keep the time that they have left, counted around the new quiet hours."""
    for saved in await battles.active_in(work.db, guild):
        if saved.snapshot.deadline:
            time_limit.wind(
                work.change(saved, None), quiet_hours.between(old, work.now, saved.snapshot.deadline)
            )
