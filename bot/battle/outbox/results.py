"""What became of a message, and what that means for its battle."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.gm.seats import note_left
from bot.battle.change import Change
from bot.battle.flow import time_limit
from bot.battle.flow.advance import stall
from bot.battle.outbox.wording import Worded
from bot.battle.service import Service, Work, find
from bot.battle.state.messages import News, Personal, Posted, Rest, RoundReport, ToGm
from bot.battle.state.notices import Notice
from bot.battle.state.saved import SavedBattle
from bot.battle.store import battles, messages, seats
from bot.battle.store.unreadable import Unreadable
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.outbox.queue import Queued
from bot.outbox.sender import Fault


async def note_sent(service: Service, worded: Worded, first: int | None, lines_sent: int | None) -> None:
    """Note that a page is out. The board is then no longer last, and cards can link to the round."""
    message = worded.message

    async def job(work: Work) -> None:
        if lines_sent is None:
            await outbox.remove(work.db, worded.queued)
        else:
            await outbox.note_progress(work.db, worded.queued, lines_sent)
        if saved := await _reached(work, worded):
            posted = saved.posted
            if isinstance(message, News | RoundReport | Rest):
                posted = replace(posted, key="")  # The board is buried, so the next is posted below.
            if isinstance(message, RoundReport | Rest) and first:
                posted = replace(posted, report=(message.position, first))
            await battles.save_posted(work.db, saved.id, posted)

    await service.transact(job)


async def note_board(service: Service, worded: Worded, posted: Posted) -> None:
    """Note which messages the board now is."""
    posted = replace(posted, channel=worded.destination.id)

    async def job(work: Work) -> None:
        await outbox.remove(work.db, worded.queued)
        await battles.save_posted(work.db, worded.queued.topic, posted)
        if worded.stopped:
            await _reached(work, worded)

    await service.transact(job)


async def _still_here(db: AsyncConnection, worded: Worded) -> SavedBattle | None:
    """Load the message's battle, if the message is for the channel that the battle is in."""
    try:
        saved = None if worded.destination.dm else await battles.by_id(db, worded.queued.topic)
    except Unreadable:
        return None
    return saved if saved and saved.channel == worded.destination.id else None


async def _reached(work: Work, worded: Worded) -> SavedBattle | None:
    """Load the battle of a message that got through, and resume it if its channel had paused it."""
    saved = await _still_here(work.db, worded)
    # AutoMod may let the paused board through and block the next again, without end. So the GM resumes.
    if saved and saved.snapshot.fault not in (None, "automod"):
        change = work.change(saved, None)
        saved.snapshot.fault = None
        time_limit.restart(change)
    return saved


async def note_fault(service: Service, worded: Worded, fault: Fault) -> bool:
    """Pause the channel's battle. True if the message was given up, as nobody is left to clear its way."""

    async def job(work: Work) -> bool:
        saved = await _still_here(work.db, worded)
        if saved is None or (saved.snapshot.closed and fault in ("gone", "automod")):
            await outbox.remove(work.db, worded.queued)
            return True
        held_up = await battles.open_in(work.db, saved.channel) if saved.snapshot.closed else saved
        if held_up and held_up.snapshot.fault != fault:
            _pause(work.change(held_up, None), fault)
        return False

    return await service.transact(job)


def _pause(change: Change, fault: Fault) -> None:
    change.snapshot.fault = fault
    time_limit.restart(change)
    if change.snapshot.phase != "ended":
        change.tell_gms(Notice("fault"))


async def note_failed(service: Service, queued: Queued) -> None:
    """Drop a message that cannot be worded, and pause the battle, as people may not know what is asked."""

    async def job(work: Work) -> None:
        await outbox.remove(work.db, queued)
        with suppress(Unreadable):
            saved = await battles.by_id(work.db, queued.topic)
            if saved and saved.snapshot.under_way and saved.snapshot.pause != "gm":
                stall(work.change(saved, None))

    await service.transact(job)


async def divert(service: Service, worded: Worded, *, left: bool) -> None:
    """Mention the reader of a refused DM in the channel instead."""
    message = worded.message

    async def job(work: Work) -> None:
        await outbox.remove(work.db, worded.queued)
        # The DM is opened afresh next time, in case the stored one is another application's.
        await seats.save_dm_channel(work.db, worded.destination.id, None)
        if not worded.channel or not isinstance(message, Personal):
            return
        try:
            change = work.change(await find(work.db, worded.queued.topic), None)
        except Unreadable:
            await messages.queue(work.db, worded.queued.topic, [(Destination(worded.channel), message)])
            work.destinations[Destination(worded.channel)] = None
            return
        if left:
            note_left(change, message.seat)
        elif not (isinstance(message, ToGm) and message.notice.what == "fault"):
            change.messages.append((Destination(change.saved.channel), message))

    await service.transact(job)


async def note_deleted(service: Service, channel: int, deleted: set[int] | None) -> None:
    """Post the board again if it was among these. With None the channel is gone, which posting will show."""

    async def board_lost(db: AsyncConnection) -> SavedBattle | None:
        saved = await battles.open_in(db, channel)
        lost = saved and (deleted is None or any(message in deleted for message, _ in saved.posted.board))
        return saved if lost else None

    async def job(work: Work) -> None:
        if saved := await board_lost(work.db):
            await battles.save_posted(work.db, saved.id, replace(saved.posted, key=""))
            work.change(saved, None).board_changed = True

    if await service.store.read(board_lost):
        await service.transact(job)
