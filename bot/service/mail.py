"""The next letter for a destination, worded as things now stand."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.phrase import Refused
from bot.render import letters
from bot.render.post import Post
from bot.render.words import words
from bot.service import reading
from bot.service.core import Service, find
from bot.state.history import Entry
from bot.state.letters import (
    Board,
    Card,
    Destination,
    Letter,
    News,
    Posted,
    RoundReport,
    ToGm,
)
from bot.state.quiet import is_quiet
from bot.state.stored import Stored
from bot.state.view import seen_by
from bot.store import battles, outbox
from bot.store.outbox import Queued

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
                letters.unreadable(words(seat.language), damaged.channel) if seat else None,
            )
        except (Refused, LookupError, ValueError):
            logger.exception("Battle %d: a message could not be worded, and was dropped", queued.battle)
            return Mail(queued, destination)

    return await service.store.read(job)


async def _worded(db: AsyncConnection, queued: Queued, letter: Letter, to: Destination, now: int) -> Mail:
    stored = await find(db, queued.battle)
    seat = stored.seat_of(to.id) if to.dm else None
    view = seen_by(seat.user if seat else None, stored, await _log_for(db, stored, letter))
    t = words(seat.language if seat else view.language)
    post = None
    if seat:
        post = letters.private(t, view, letter)
    elif not to.dm and (to.id == stored.channel or isinstance(letter, News)):
        post = letters.public(t, view, letter)
    if post and is_quiet(stored.settings, now):
        post = replace(post, silent=True, pings=())
    game, reported = stored.game, (stored.posted.report or (-1,))[0]
    unreported = isinstance(letter, Card) and any(entry.position > reported for entry in view.log)
    return Mail(
        queued,
        to,
        post,
        channel=stored.channel,
        dm_channel=seat.dm_channel if seat else None,
        posted=stored.posted,
        question=game.question,
        stopped=game.stopped,
        awaits_report=to.dm and unreported and not game.fault,
    )


async def _log_for(db: AsyncConnection, stored: Stored, letter: Letter) -> list[Entry]:
    match letter:
        case News(items):
            return await battles.entries(db, stored.id, [item for item in items if isinstance(item, int)])
        case RoundReport(position):
            return await battles.entries(db, stored.id, [position])
        case Card():
            return await battles.rounds(db, stored.id, most=1)
        case Board():
            return await reading.for_board(db, stored)
    return []
