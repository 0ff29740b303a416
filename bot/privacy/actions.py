"""Everything that is held about one person: handing it over, and deleting it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.gm.seats import give_to, inherit_fighters
from bot.battle.actions.play import claims
from bot.battle.change import Change
from bot.battle.flow import presence
from bot.battle.service import Service, Work
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle, Seat
from bot.battle.state.view import seen_by
from bot.battle.store import battles, challengers, log
from bot.battle.store.seats import unseat
from bot.characters.store import armoury, characters, party, standing_rulings
from bot.checks import store as checks
from bot.i18n.phrase import Refused
from bot.outbox import letters
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.servers import absences
from engine.steps import Round

_DELETIONS = (
    absences.forget,
    challengers.forget,
    characters.forget,
    armoury.forget,
    checks.forget,
    letters.forget,
)


async def held_about(service: Service, user: int) -> bytes:
    """Gather everything that is stored about somebody, as JSON."""
    parts: dict[str, Callable[..., Awaitable[object]]] = {
        "characters": characters.held_about,
        "kept_wounds": party.held_about,
        "standing_rulings": standing_rulings.held_about,
        "foes_and_gear": armoury.held_about,
        "checks": checks.held_about,
        "challenge_lapses": challengers.until,
        "away_until": absences.held_about,
        "unsent_messages": letters.held_about,
        "battles": _battles,
    }
    held: dict[str, object] = {"user": str(user)}
    for name, read in parts.items():
        held[name] = await service.store.read(partial(read, user=user))
    # Unlike `dumps`, this gives small pieces, so that other threads get their turns.
    pieces = json.JSONEncoder(indent=1, ensure_ascii=False).iterencode(held)
    return (await asyncio.to_thread("".join, pieces)).encode(errors="backslashreplace")


async def _battles(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    return [await _part_in(db, one, user) for one in await battles.of_user(db, user, only_open=False)]


async def _part_in(db: AsyncConnection, saved: SavedBattle, user: int) -> dict[str, Any]:
    try:
        rounds, lost = await log.rounds(db, saved.id), {}
    except Refused:
        rounds, lost = [], {"damaged": True}
    view, seat = seen_by(user, saved, rounds), saved.seat_of(user)
    assert seat is not None
    played = [(e.before.round, e.step.report.orders) for e in reversed(view.log) if isinstance(e.step, Round)]
    fighters = [
        {
            **asdict(fighter),
            "plan": asdict(view.snapshot.plans[fighter.number]),
            "orders": {
                number: asdict(orders[fighter.number])
                for number, orders in played
                if fighter.number in orders
            },
        }
        for fighter in view.snapshot.run_by(view.seat)
    ]
    return {
        "title": view.snapshot.title,
        "server": str(view.guild),
        "channel": str(view.channel),
        "gm": seat.gm,
        "language": seat.language,
        "dm_channel": str(seat.dm_channel) if seat.dm_channel else None,
        "away": seat.number in view.snapshot.away,
        "missed_deadlines": view.snapshot.misses.get(seat.number, 0),
        "fighters": fighters,
        **lost,
    }


async def forget(service: Service, user: int) -> None:
    """Delete a person's data. Their fighters who have entered a battle stay in it, tied to nobody."""

    async def job(work: Work) -> None:
        for saved in await battles.of_user(work.db, user):
            if seat := saved.seat_of(user):
                _leave(work.change(saved, None), seat)
        await work.save()
        await unseat(work.db, user)
        await outbox.remove_all(work.db, Destination(user, dm=True))
        for delete in _DELETIONS:
            await delete(work.db, user)

    await service.transact(job)
    await service.store.scrub()


async def sweep(db: AsyncConnection, now: int) -> None:
    """Delete what has been kept for long enough."""
    await checks.drop_old(db, now)
    await characters.drop_old_drafts(db, now)
    await challengers.drop_lapsed(db, now)
    await absences.drop_past(db, now)
    await battles.drop_unattended(db)


def _leave(change: Change, seat: Seat) -> None:
    snapshot, seats = change.snapshot, change.saved.seats
    del seats[seat.number]
    presence.forget_absence(snapshot, seat.number)
    snapshot.unlogged = []
    if not seats:
        change.close()
        return
    if seat.gm:
        heir = next((other for other in seats.values() if other.gm), seats[min(seats)])
        seats[heir.number] = replace(heir, gm=True)
        # Whoever is left did not ask to run the foes.
        for plan in snapshot.plans.values():
            plan.autopilot |= plan.npc and plan.seat == seat.number
        inherit_fighters(change, heir.number, [seat.number])
    if orphans := [
        fighter for fighter in snapshot.run_by(seat.number) if not claims.withdraw(change, fighter)
    ]:
        change.announce(Notice("forgotten", names=tuple(fighter.name for fighter in orphans)))
    for plan in snapshot.plans.values():
        if plan.seat == seat.number:
            give_to(plan, None)
            plan.character = None
