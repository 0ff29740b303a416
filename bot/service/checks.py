"""Rolling checks, and what their buttons do. Each button works once, and for one person."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.phrase import Refused
from bot.service.core import Service
from bot.state.check import Kept, Request, Roll
from bot.store import checks
from bot.store.database import Unavailable
from engine.checks import roll


async def make(service: Service, user: int, asked: Roll, opponent: int | None, spike_on: int) -> Kept:
    """Dice are rolled before the write, which may be run again, and are shown even if it fails."""
    rolled = asked if opponent else _rolled(service, asked, spike_on)
    try:
        return await service.store.write(lambda db: checks.add(db, user, opponent, rolled, service.now()))
    except Unavailable:
        if opponent:
            raise
        return Kept(None, user, None, rolled)


async def again(service: Service, user: int, check: int, spike_on: int) -> Kept:
    """The same dice as before, even if the sheet has changed since."""

    async def job(db: AsyncConnection) -> Kept:
        old = await _own(db, service, user, check)
        if old.roll.repeated:
            raise Refused("You have already rolled that again. The newer roll has its own button.")
        await checks.change(db, check, replace(old.roll, repeated=True))
        asked = Roll(old.roll.requests, private=old.roll.hidden, attempt=old.roll.attempt + 1)
        new = asked if old.opponent else _rolled(service, asked, spike_on)
        return await checks.add(db, user, old.opponent, new, service.now())

    return await service.store.write(job)


async def reveal(service: Service, user: int, check: int) -> Kept:
    async def job(db: AsyncConnection) -> Kept:
        kept = await _own(db, service, user, check)
        if not kept.roll.hidden:
            raise Refused("That roll has already been revealed.")
        return await _changed(db, check, kept, replace(kept.roll, revealed=True))

    return await service.store.write(job)


async def conceal(service: Service, kept: Kept) -> None:
    """Take back a reveal that Discord would not post, so that its button works again."""

    async def job(db: AsyncConnection) -> None:
        if kept.id and (now := await checks.by_id(db, kept.id, service.now())):
            await checks.change(db, kept.id, replace(now.roll, revealed=False))

    await service.store.write(job)


async def challenge(service: Service, user: int, check: int) -> Kept:
    """The check that waits for this person's dice."""
    return await service.store.read(lambda db: _waiting(db, service, user, check))


async def answer(service: Service, user: int, check: int, theirs: Request, spike_on: int) -> Kept:
    """Both pools are rolled now, so that neither person has seen the other's dice."""

    async def job(db: AsyncConnection) -> Kept:
        kept = await _waiting(db, service, user, check)
        both = replace(kept.roll.requests[0].check, other=theirs.check.dice)
        outcome = roll(both, service.random, spike_on)
        return await _changed(db, check, kept, replace(kept.roll, outcomes=(outcome,), answer=theirs))

    return await service.store.write(job)


def _rolled(service: Service, asked: Roll, spike_on: int) -> Roll:
    return replace(asked, outcomes=tuple(roll(r.check, service.random, spike_on) for r in asked.requests))


async def _changed(db: AsyncConnection, check: int, kept: Kept, new: Roll) -> Kept:
    await checks.change(db, check, new)
    return replace(kept, roll=new)


async def _find(db: AsyncConnection, service: Service, check: int) -> Kept:
    kept = await checks.by_id(db, check, service.now())
    if kept is None:
        raise Refused(
            "That roll is no longer kept: its buttons work for {days} days. Use /roll.", days=checks.DAYS_KEPT
        )
    return kept


async def _own(db: AsyncConnection, service: Service, user: int, check: int) -> Kept:
    kept = await _find(db, service, check)
    if kept.user != user:
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    return kept


async def _waiting(db: AsyncConnection, service: Service, user: int, check: int) -> Kept:
    kept = await _find(db, service, check)
    if kept.opponent != user:
        raise Refused("Only the person who was challenged can roll against this.")
    if kept.roll.outcomes:
        raise Refused("You have already rolled against this.")
    return kept
