"""The next letter for a destination, worded as things now stand."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions import reading
from bot.battle.actions.service import Service, find
from bot.battle.render import messages
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import Board, Card, Message, News, Posted, RoundReport, ToGm
from bot.battle.state.saved import SavedBattle
from bot.battle.state.view import seen_by
from bot.battle.store import battles
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.outbox import queue as outbox
from bot.outbox.destination import Destination
from bot.outbox.queue import Queued
from bot.servers.quiet_hours import is_quiet
from bot.ui.post import Post

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mail:
    """`post` is None when there is no longer anything to say."""

    queued: Queued
    destination: Destination
    post: Post | None = None
    channel: int = 0  # The battle's.
    dm_channel: int | None = None
    posted: Posted = field(default_factory=Posted)
    question: int = 0
    stopped: bool = False
    awaits_report: bool = False


async def next_for(service: Service, destination: Destination, skip: Collection[int] = ()) -> Mail | None:
    """The oldest letter, of any battle but those to `skip`."""

    async def job(db: AsyncConnection) -> Mail | None:
        waiting = await outbox.waiting(db, destination, skip)
        if not waiting:
            return None
        queued, letter = waiting[0], waiting[0].letter
        repeated = any((later.battle, later.letter) == (queued.battle, letter) for later in waiting[1:])
        if letter is None or (repeated and isinstance(letter, Board | Card)):
            return Mail(queued, destination)
        try:
            return await _worded(db, queued, letter, destination, service.now())
        except battles.Unreadable as damaged:
            seat = damaged.seats.get(letter.seat) if isinstance(letter, ToGm) and destination.dm else None
            return Mail(
                queued,
                destination,
                messages.unreadable(words(seat.language), damaged.channel) if seat else None,
            )
        except (Refused, LookupError, ValueError):
            logger.exception("Battle %d: a message could not be worded, and was dropped", queued.battle)
            return Mail(queued, destination)

    return await service.store.read(job)


async def _worded(db: AsyncConnection, queued: Queued, letter: Message, to: Destination, now: int) -> Mail:
    saved = await find(db, queued.battle)
    seat = saved.seat_of(to.id) if to.dm else None
    view = seen_by(seat.user if seat else None, saved, await _log_for(db, saved, letter))
    t = words(seat.language if seat else view.language)
    post = None
    if seat:
        post = messages.private(t, view, letter)
    elif not to.dm and (to.id == saved.channel or isinstance(letter, News)):
        post = messages.public(t, view, letter)
    if post and is_quiet(saved.settings, now):
        post = replace(post, silent=True, pings=())
    snapshot, reported = saved.snapshot, (saved.posted.report or (-1,))[0]
    unreported = isinstance(letter, Card) and any(entry.position > reported for entry in view.log)
    return Mail(
        queued,
        to,
        post,
        channel=saved.channel,
        dm_channel=seat.dm_channel if seat else None,
        posted=saved.posted,
        question=snapshot.question,
        stopped=snapshot.stopped,
        awaits_report=to.dm and unreported and not snapshot.fault,
    )


async def _log_for(db: AsyncConnection, saved: SavedBattle, letter: Message) -> list[LogEntry]:
    match letter:
        case News(items):
            return await battles.entries(db, saved.id, [item for item in items if isinstance(item, int)])
        case RoundReport(position):
            return await battles.entries(db, saved.id, [position])
        case Card():
            return await battles.rounds(db, saved.id, most=1)
        case Board():
            return await reading.for_board(db, saved)
    return []
