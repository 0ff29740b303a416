"""Everything that is held about one person: handing it over, and deleting it."""

import json
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions import claims, ending, seating
from bot.battle.actions.change import Change
from bot.battle.actions.service import Service, Work
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle, Seat
from bot.battle.state.view import seen_by
from bot.battle.store import battles, challengers, log
from bot.battle.store.seats import unseat
from bot.characters.store import armoury, characters, party
from bot.checks import store as checks
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from engine.steps import Round


async def held_about(service: Service, user: int) -> bytes:
    """Everything that is stored about somebody, as JSON."""

    async def job(db: AsyncConnection) -> dict[str, Any]:
        return {
            "user": str(user),
            "characters": await characters.held_about(db, user),
            "kept_wounds": await party.held_about(db, user),
            "foes_and_gear": await armoury.held_about(db, user),
            "checks": await checks.held_about(db, user),
            "challenge_lapses": await challengers.until(db, user),
            "battles": [
                await _part_in(db, one, user) for one in await battles.of_user(db, user, only_open=False)
            ],
        }

    return json.dumps(await service.store.read(job), indent=1, ensure_ascii=False).encode()


async def _part_in(db: AsyncConnection, saved: SavedBattle, user: int) -> dict[str, Any]:
    view, seat = seen_by(user, saved, await log.rounds(db, saved.id)), saved.seat_of(user)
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
    }


async def forget(service: Service, user: int) -> None:
    """Fighters of theirs who have entered a battle stay in it, tied to nobody."""

    async def job(work: Work) -> None:
        for saved in await battles.of_user(work.db, user):
            if seat := saved.seat_of(user):
                _leave(work.change(saved, None), seat)
        await work.save()
        await unseat(work.db, user)
        await outbox.remove_all(work.db, Destination(user, dm=True))
        await characters.forget(work.db, user)
        await armoury.forget(work.db, user)
        await checks.forget(work.db, user)
        await challengers.forget(work.db, user)

    await service.transact(job)
    await service.store.scrub()


async def sweep(db: AsyncConnection, now: int) -> None:
    """Delete what has been kept for long enough."""
    await checks.drop_old(db, now)
    await characters.drop_old_drafts(db, now)
    await challengers.drop_lapsed(db, now)
    await battles.drop_unattended(db)


def _leave(change: Change, seat: Seat) -> None:
    snapshot, seats = change.snapshot, change.saved.seats
    del seats[seat.number]
    snapshot.misses.pop(seat.number, None)
    snapshot.away = [number for number in snapshot.away if number != seat.number]
    if not seats:
        ending.shut(change)
        return
    if seat.gm:
        heir = next((other for other in seats.values() if other.gm), seats[min(seats)])
        seats[heir.number] = replace(heir, gm=True)
        # Whoever is left did not ask to run the foes.
        for plan in snapshot.plans.values():
            plan.autopilot |= plan.npc and plan.seat == seat.number
        seating.succeed(change, heir.number, [seat.number])
    if orphans := [
        fighter for fighter in snapshot.run_by(seat.number) if not claims.withdraw(change, fighter)
    ]:
        change.announce(Notice("forgotten", names=tuple(fighter.name for fighter in orphans)))
    for plan in snapshot.plans.values():
        if plan.seat == seat.number:
            seating.give_to(plan, None)
            plan.character = None
