"""Rolling checks, and what their buttons do. Each button works once, and for one person."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks import store as checks
from bot.checks.state import CheckRoll, Request, SavedRoll
from bot.i18n.phrase import Refused
from bot.store.database import Unavailable
from bot.store.runtime import Runtime
from engine.checks import roll


async def make(
    runtime: Runtime, user: int, asked: CheckRoll, opponent: int | None, spike_on: int
) -> SavedRoll:
    """Dice are rolled before the write, which may be run again, and are shown even if it fails."""
    rolled = asked if opponent else _rolled(runtime, asked, spike_on)
    try:
        return await runtime.store.write(lambda db: checks.add(db, user, opponent, rolled, runtime.now()))
    except Unavailable:
        if opponent:
            raise
        return SavedRoll(None, user, None, rolled)


async def again(runtime: Runtime, user: int, check: int, spike_on: int) -> SavedRoll:
    """The same dice as before, even if the sheet has changed since."""

    async def job(db: AsyncConnection) -> SavedRoll:
        old = await _own(db, runtime, user, check)
        if old.roll.repeated:
            raise Refused("You have already rolled that again. The newer roll has its own button.")
        await checks.change(db, check, replace(old.roll, repeated=True))
        asked = CheckRoll(old.roll.requests, private=old.roll.hidden, attempt=old.roll.attempt + 1)
        new = asked if old.opponent else _rolled(runtime, asked, spike_on)
        return await checks.add(db, user, old.opponent, new, runtime.now())

    return await runtime.store.write(job)


async def reveal(runtime: Runtime, user: int, check: int) -> SavedRoll:
    async def job(db: AsyncConnection) -> SavedRoll:
        kept = await _own(db, runtime, user, check)
        if not kept.roll.hidden:
            raise Refused("That roll has already been revealed.")
        return await _changed(db, check, kept, replace(kept.roll, revealed=True))

    return await runtime.store.write(job)


async def conceal(runtime: Runtime, kept: SavedRoll) -> None:
    """Take back a reveal that Discord would not post, so that its button works again."""

    async def job(db: AsyncConnection) -> None:
        if kept.id and (now := await checks.by_id(db, kept.id, runtime.now())):
            await checks.change(db, kept.id, replace(now.roll, revealed=False))

    await runtime.store.write(job)


async def challenge(runtime: Runtime, user: int, check: int) -> SavedRoll:
    """The check that waits for this person's dice."""
    return await runtime.store.read(lambda db: _waiting(db, runtime, user, check))


async def answer(runtime: Runtime, user: int, check: int, theirs: Request, spike_on: int) -> SavedRoll:
    """Both pools are rolled now, so that neither person has seen the other's dice."""

    async def job(db: AsyncConnection) -> SavedRoll:
        kept = await _waiting(db, runtime, user, check)
        both = replace(kept.roll.requests[0].check, other=theirs.check.dice)
        outcome = roll(both, runtime.random, spike_on)
        return await _changed(db, check, kept, replace(kept.roll, outcomes=(outcome,), answer=theirs))

    return await runtime.store.write(job)


def _rolled(runtime: Runtime, asked: CheckRoll, spike_on: int) -> CheckRoll:
    return replace(asked, outcomes=tuple(roll(r.check, runtime.random, spike_on) for r in asked.requests))


async def _changed(db: AsyncConnection, check: int, kept: SavedRoll, new: CheckRoll) -> SavedRoll:
    await checks.change(db, check, new)
    return replace(kept, roll=new)


async def _find(db: AsyncConnection, runtime: Runtime, check: int) -> SavedRoll:
    kept = await checks.by_id(db, check, runtime.now())
    if kept is None:
        raise Refused(
            "That roll is no longer kept: its buttons work for {days} days. Use /roll.", days=checks.DAYS_KEPT
        )
    return kept


async def _own(db: AsyncConnection, runtime: Runtime, user: int, check: int) -> SavedRoll:
    kept = await _find(db, runtime, check)
    if kept.user != user:
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    return kept


async def _waiting(db: AsyncConnection, runtime: Runtime, user: int, check: int) -> SavedRoll:
    kept = await _find(db, runtime, check)
    if kept.opponent != user:
        raise Refused("Only the person who was challenged can roll against this.")
    if kept.roll.outcomes:
        raise Refused("You have already rolled against this.")
    return kept
