"""What became of a letter, and what that means for its battle."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions import seating, time_limit
from bot.battle.actions.change import Change
from bot.battle.actions.service import Service, Work, find
from bot.battle.outbox.wording import Mail
from bot.battle.state.messages import Card, News, Notice, Posted, Reminder, RoundReport, ToGm
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Fault
from bot.battle.store import battles
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination


async def drop(service: Service, mail: Mail) -> None:
    await service.store.write(lambda db: outbox.remove(db, mail.queued))


async def note_dm_channel(service: Service, user: int, channel: int) -> None:
    await service.store.write(lambda db: battles.save_dm_channel(db, user, channel))


async def note_sent(service: Service, mail: Mail, first: int | None, lines_sent: int | None) -> None:
    """`first` is the message that a post begins with. With `lines_sent`, more of the post is to come."""
    letter = mail.queued.letter

    async def job(work: Work) -> None:
        if lines_sent is None:
            await outbox.remove(work.db, mail.queued)
        else:
            await outbox.note_progress(work.db, mail.queued, lines_sent)
        if saved := await _reached(work, mail):
            posted = saved.posted
            if isinstance(letter, News | RoundReport):
                posted = replace(posted, key="")  # The board is buried, so the next is posted below.
            if isinstance(letter, RoundReport) and first:
                posted = replace(posted, report=(letter.position, first))
                _release_cards(work, saved)
            await battles.save_posted(work.db, saved.id, posted)

    await service.transact(job)


async def note_board(service: Service, mail: Mail, posted: Posted) -> None:
    # Nobody is pinged while the battle is paused, so whoever is awaited is pinged when it goes on.
    posted = replace(posted, channel=mail.destination.id, pinged=0 if mail.stopped else mail.question)

    async def job(work: Work) -> None:
        await outbox.remove(work.db, mail.queued)
        await battles.save_posted(work.db, mail.queued.battle, posted)
        if mail.stopped:
            await _reached(work, mail)

    await service.transact(job)


async def _still_here(db: AsyncConnection, mail: Mail) -> SavedBattle | None:
    """The letter's battle, if the letter is for the channel that it is in."""
    try:
        saved = None if mail.destination.dm else await battles.by_id(db, mail.queued.battle)
    except battles.Unreadable:
        return None
    return saved if saved and saved.channel == mail.destination.id else None


async def _reached(work: Work, mail: Mail) -> SavedBattle | None:
    """A message got through, so a battle that was paused by its channel goes on by itself."""
    saved = await _still_here(work.db, mail)
    # AutoMod may let the paused board through and block the next again, without end. So the GM resumes.
    if saved and saved.snapshot.fault not in (None, "automod"):
        change = work.change(saved, None)
        saved.snapshot.fault = None
        time_limit.restart(change)
    return saved


async def note_fault(service: Service, mail: Mail, fault: Fault) -> bool:
    """Pause the channel's battle. True if the letter was given up, as nobody is left to clear its way."""

    async def job(work: Work) -> bool:
        saved = await _still_here(work.db, mail)
        if saved is None or (saved.snapshot.closed and fault in ("gone", "automod")):
            await outbox.remove(work.db, mail.queued)
            return True
        held_up = await battles.open_in(work.db, saved.channel) if saved.snapshot.closed else saved
        if held_up and held_up.snapshot.fault != fault:
            _pause(work.change(held_up, None), fault)
            _release_cards(work, held_up)
        return False

    return await service.transact(job)


def _pause(change: Change, fault: Fault) -> None:
    change.snapshot.fault = fault
    time_limit.restart(change)
    if change.snapshot.phase != "ended":
        change.tell_gms(Notice("fault"))


async def divert(service: Service, mail: Mail, *, left: bool) -> None:
    """A DM was refused, so its reader is mentioned in the channel instead."""
    letter = mail.queued.letter

    async def job(work: Work) -> None:
        await outbox.remove(work.db, mail.queued)
        # The DM is opened afresh next time, in case the stored one is another application's.
        await battles.save_dm_channel(work.db, mail.destination.id, None)
        if not mail.channel or not isinstance(letter, Card | Reminder | ToGm):
            return
        change = work.change(await find(work.db, mail.queued.battle), None)
        if left:
            seating.note_left(change, letter.seat)
        elif not (isinstance(letter, ToGm) and letter.notice.what == "fault"):
            change.letters.append((Destination(change.saved.channel), letter))

    await service.transact(job)


async def note_deleted(service: Service, channel: int, messages: set[int] | None) -> None:
    """Post the board again if it was among these. With None the channel is gone, which posting will show."""

    async def board_lost(db: AsyncConnection) -> SavedBattle | None:
        saved = await battles.open_in(db, channel)
        lost = saved and (messages is None or any(message in messages for message, _ in saved.posted.board))
        return saved if lost else None

    async def job(work: Work) -> None:
        if saved := await board_lost(work.db):
            await battles.save_posted(work.db, saved.id, replace(saved.posted, key=""))
            work.change(saved, None).board_changed = True

    if await service.store.read(board_lost):
        await service.transact(job)


def _release_cards(work: Work, saved: SavedBattle) -> None:
    work.destinations |= dict.fromkeys(Destination(seat.user, dm=True) for seat in saved.seats.values())
