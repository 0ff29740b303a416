"""A queued message, worded as things now stand."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions import reading
from bot.battle.actions.service import find
from bot.battle.render import messages, notices
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import Board, Card, Message, News, Posted, RoundReport, ToGm
from bot.battle.state.saved import SavedBattle
from bot.battle.state.view import seen_by
from bot.battle.store import log
from bot.battle.store.messages import from_body
from bot.battle.store.unreadable import Unreadable
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.outbox.handler import Outgoing
from bot.outbox.queue import Queued
from bot.servers.quiet_hours import is_quiet

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Worded(Outgoing):
    """A battle's message, and how the battle stood when it was worded."""

    message: Message | None = None  # None if it is not sent as it was queued.
    channel: int = 0  # The battle's.
    posted: Posted = field(default_factory=Posted)
    question: int = 0
    stopped: bool = False


async def word(db: AsyncConnection, queued: Queued, later: Sequence[Queued], now: int) -> Worded:
    """It has no post if it cannot be read, is out of date, or a later message will say the same."""
    message = from_body(queued.body)
    if message is None or _superseded(queued, message, later):
        return Worded(queued)
    try:
        return await _worded(db, queued, message, now)
    except Unreadable as damaged:
        seat = (
            damaged.seats.get(message.seat) if isinstance(message, ToGm) and queued.destination.dm else None
        )
        return Worded(queued, notices.unreadable(words(seat.language), damaged.channel) if seat else None)
    except (Refused, LookupError, ValueError):
        logger.exception("Battle %d: a message could not be worded, and was dropped", queued.topic)
        return Worded(queued)


def _superseded(queued: Queued, message: Message, later: Sequence[Queued]) -> bool:
    return isinstance(message, Board | Card) and any(
        other.topic == queued.topic and from_body(other.body) == message for other in later
    )


async def _worded(db: AsyncConnection, queued: Queued, message: Message, now: int) -> Worded:
    saved, to = await find(db, queued.topic), queued.destination
    seat = saved.seat_of(to.id) if to.dm else None
    view = seen_by(seat.user if seat else None, saved, await _log_for(db, saved, message))
    t = words(seat.language if seat else view.language)
    post = None
    if seat:
        post = messages.private(t, view, message)
    elif not to.dm and (to.id == saved.channel or isinstance(message, News)):
        post = messages.public(t, view, message)
    if post and is_quiet(saved.settings, now):
        post = replace(post, silent=True, pings=())
    snapshot, reported = saved.snapshot, (saved.posted.report or (-1,))[0]
    unreported = isinstance(message, Card) and any(entry.position > reported for entry in view.log)
    return Worded(
        queued,
        post,
        dm_channel=seat.dm_channel if seat else None,
        in_place=isinstance(message, Board),
        # A card links to the round, so it gives the channel a moment to post that.
        held=to.dm and unreported and not snapshot.fault,
        message=message,
        channel=saved.channel,
        posted=saved.posted,
        question=snapshot.question,
        stopped=snapshot.stopped,
    )


async def _log_for(db: AsyncConnection, saved: SavedBattle, message: Message) -> list[LogEntry]:
    match message:
        case News(items):
            return await log.entries(db, saved.id, [item for item in items if isinstance(item, int)])
        case RoundReport(position):
            return await log.entries(db, saved.id, [position])
        case Card():
            return await log.rounds(db, saved.id, most=1)
        case Board():
            return await reading.for_board(db, saved)
    return []
