"""What follows in a call by itself: its reminder and deadline, the next round, and who is told."""

import logging
from dataclasses import replace
from random import Random

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.state.calls import Call, CallMessage, Ending, Part, SavedCall
from bot.checks.store import calls
from bot.outbox import queue
from bot.outbox.destination import Destination
from bot.servers import quiet_hours
from bot.servers import store as servers
from bot.store.failures import Unavailable
from bot.store.runtime import Runtime
from engine.checks import Check, roll

logger = logging.getLogger(__name__)


async def begin(runtime: Runtime, db: AsyncConnection, saved: SavedCall) -> SavedCall:
    """Store a new call or round. Its clock runs if it has people to wait for, or is a long check."""
    call = rolled_difficulty(saved.call, runtime.random)
    if not call.closed and (saved.parts or call.long):
        call = await _wound(runtime, db, saved.guild, call)
    await calls.add(db, replace(saved, call=call), runtime.now())
    stored = await calls.by_id(db, saved.id, runtime.now())
    assert stored
    return stored


def rolled_difficulty(call: Call, random: Random) -> Call:
    faces = roll(Check(call.difficulty), random).faces if call.difficulty and not call.closed else ()
    return replace(call, faces=faces)


async def advance(
    runtime: Runtime, db: AsyncConnection, saved: SavedCall, by: int | None, *, time_up: bool = False
) -> None:
    """Save a call after something has happened to it, and do what follows. `by` is whoever tapped."""
    call = saved.call
    due, tell_caller = time_up or not (saved.awaited or saved.gathering), by != saved.user
    if call.long and saved.rolled and due and not call.closed:
        return await end_round(runtime, db, saved, by)
    if call.long and saved.rolled and call.asked:
        call = await _wound(runtime, db, saved.guild, replace(call, asked=False))
    if not call.long and saved.decided and not call.told:
        call = replace(call, told=True)
        if tell_caller:
            await send(runtime, db, saved, "decided")
    if due and tell_caller and saved.needs_caller and not call.asked:
        call = replace(call, asked=True)
        await send(runtime, db, saved, "ask")
    if time_up or call.asked or saved.over:
        call = replace(call, deadline=None, remind_at=None)
    return await calls.change(db, saved.id, call)


async def end_round(
    runtime: Runtime, db: AsyncConnection, saved: SavedCall, by: int | None, ending: Ending | None = None
) -> None:
    """Add up a round of a long check and open the next. With an `ending`, the round is cut short instead.

    Each round is a call of its own, so a late tap on the last one cannot count in the next.
    """
    call, long = saved.call, saved.call.long
    assert long
    tracks = long.tracks if ending else saved.tracks_after
    ended = replace(call, closed=True, deadline=None, remind_at=None, long=replace(long, cut=bool(ending)))
    await calls.change(db, saved.id, ended)
    ending = ending or tracks.result
    following = replace(
        ended,
        closed=bool(ending),
        message=0,
        asked=False,
        difficulty=call.difficulty if long.next_difficulty is None else long.next_difficulty,
        long=replace(
            long, tracks=tracks, round=long.round + 1, next_difficulty=None, moved=False, ending=ending
        ),
    )
    parts = {
        user: Part(part.place, part.name, called=True)
        for user, part in saved.parts.items()
        if part.called or part.request
    }
    new = await begin(runtime, db, SavedCall(saved.id + 1, saved.guild, saved.user, following, parts))
    for each in (saved, new):
        await send(runtime, db, each, "show")
    if ending and by != saved.user:
        await send(runtime, db, new, "decided")


async def wake(runtime: Runtime, call: int, listening_since: int) -> None:
    """Do what is due in a call. One that fails is not woken again, so that it holds up no other."""
    try:
        await runtime.store.write(lambda db: _wake(runtime, db, call, listening_since))
    except Unavailable:
        raise
    except Exception:
        logger.exception("Call %d failed at its deadline", call)
        await runtime.store.write(lambda db: calls.stop_waking(db, call))


async def follow_absence(runtime: Runtime, db: AsyncConnection, user: int) -> None:
    """Bring up to date the calls that wait for somebody who has just said that they are away, or back."""
    for saved in await calls.waiting_for(db, user, runtime.now()):
        await advance(runtime, db, saved, user)
        await send(runtime, db, saved, "show")


async def send(runtime: Runtime, db: AsyncConnection, saved: SavedCall, what: CallMessage) -> None:
    """Queue a message about a call. One for its caller is a DM, which waits until quiet hours end."""
    channel = to = Destination(saved.call.channel)
    until = None
    if what in ("ask", "decided"):
        to = Destination(saved.user, dm=True)
        until = quiet_hours.end(await servers.settings(db, saved.guild), runtime.now())
    await queue.add(db, -saved.id, [(to, what)], saved.guild, until)
    # A DM that is stirred with its channel lets the message that it links to go first.
    runtime.store.after_commit(lambda: runtime.on_wake(until) if until else runtime.on_queued([channel, to]))


async def _wake(runtime: Runtime, db: AsyncConnection, number: int, listening_since: int) -> None:
    now = runtime.now()
    saved = await calls.by_id(db, number, now)
    if saved is None:
        return await calls.stop_waking(db, number)
    call = saved.call
    if call.long and call.deadline and call.deadline <= listening_since:
        call = await _wound(runtime, db, saved.guild, call)  # Nobody could roll, so nobody misses the round.
    if call.deadline != saved.call.deadline or not call.message:
        await send(runtime, db, saved, "show")
    if call.remind_at and call.remind_at <= now:
        call = replace(call, remind_at=None)
        await send(runtime, db, saved, "remind")
    time_up = bool(call.deadline and call.deadline <= now)
    return await advance(runtime, db, replace(saved, call=call), None, time_up=time_up)


async def _wound(runtime: Runtime, db: AsyncConnection, guild: int, call: Call) -> Call:
    """Give a call the server's pace from now. As in a battle, the reminder comes with a quarter left."""
    settings, now = await servers.settings(db, guild), runtime.now()
    if settings.pace is None:
        return replace(call, deadline=None, remind_at=None)
    remind_at = quiet_hours.after(settings, now, settings.pace - settings.pace // 4)
    runtime.store.after_commit(lambda: runtime.on_wake(remind_at))
    return replace(call, deadline=quiet_hours.after(settings, now, settings.pace), remind_at=remind_at)
