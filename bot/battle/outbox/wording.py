"""A queued message, worded as things now stand."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle import queries
from bot.battle.flow import prompts
from bot.battle.outbox.plain import plain_post
from bot.battle.render import messages, notices
from bot.battle.render.card.card import card
from bot.battle.state.history import LogEntry
from bot.battle.state.messages import (
    Board,
    Card,
    Message,
    News,
    Outcome,
    Posted,
    Rest,
    RoundReport,
    ToGm,
    ToJudge,
)
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View, seen_by
from bot.battle.store import battles, log
from bot.battle.store.messages import from_body
from bot.battle.store.unreadable import Unreadable
from bot.i18n.words import Words, mention, words
from bot.outbox.destination import Destination
from bot.outbox.handler import Outgoing
from bot.outbox.queue import Queued
from bot.servers.quiet_hours import is_quiet
from bot.ui.post import Post
from engine.battle import Battle
from engine.orders import trimmed


@dataclass(frozen=True)
class Worded(Outgoing):
    """A battle's message, and how the battle stood when it was worded."""

    message: Message | None = None  # None if it is not sent as it was queued.
    channel: int = 0  # The battle's.
    posted: Posted = field(default_factory=Posted)
    question: int = 0
    stopped: bool = False


async def word(db: AsyncConnection, queued: Queued, later: Sequence[Queued], now: int) -> Worded:
    """Word a message. There is no post if it is unreadable, out of date or said again by a later one."""
    message = from_body(queued.body)
    if message is None or _superseded(queued, message, later):
        return Worded(queued)
    saved = await _battle(db, queued, message)
    if isinstance(saved, Worded):
        return saved
    entries, to = await _log_for(db, saved, message), queued.destination
    t, view = _reader(saved, to, entries)
    post = None
    if view.seat is not None:
        if isinstance(message, Card):
            view = await queries.with_moves(db, view)
            view = replace(view, since=await log.entries(db, saved.id, message.since))
        post = await asyncio.to_thread(_private, t, saved, view, message)
    elif _belongs_in_channel(saved, to, message):
        post = await asyncio.to_thread(messages.public, t, view, message)
    return _worded(queued, message, saved, post, now)


async def word_plainly(db: AsyncConnection, queued: Queued, now: int) -> Worded:
    """Word a message without the log or the usual wording, for when those have failed."""
    message = from_body(queued.body)
    saved = await _battle(db, queued, message) if message else Worded(queued)
    if isinstance(saved, Worded):
        return saved
    assert message
    t, view = _reader(saved, queued.destination, [])
    wanted = view.seat is not None or _belongs_in_channel(saved, queued.destination, message)
    return replace(
        _worded(queued, message, saved, plain_post(t, view, message) if wanted else None, now), plain=True
    )


async def _battle(db: AsyncConnection, queued: Queued, message: Message) -> SavedBattle | Worded:
    """Load the message's battle, or return what to send instead if it is gone or unreadable."""
    try:
        return await battles.by_id(db, queued.topic) or Worded(queued)
    except Unreadable as damaged:
        seat = damaged.seats.get(message.seat) if isinstance(message, ToGm) else None
        if seat is None:
            return Worded(queued)
        post = notices.unreadable(words(seat.language), damaged.channel)
        if not queued.destination.dm:
            post = replace(post, lead=f"{mention(seat.user)} {post.lead}", pings=[seat.user])
        return Worded(queued, post, message=message, channel=damaged.channel)


def _superseded(queued: Queued, message: Message, later: Sequence[Queued]) -> bool:
    """Say whether a later board or card makes this one needless."""
    others = (from_body(other.body) for other in later if other.topic == queued.topic)
    if isinstance(message, Card):
        return any(isinstance(other, Card) and _replaces(other, message) for other in others)
    return isinstance(message, Board) and message in others


def _replaces(later: Card, earlier: Card) -> bool:
    """Say whether a later card is sure to be sent, and to notify and tell at least as much."""
    same = (later.seat, later.taken) == (earlier.seat, earlier.taken)
    return same and not later.if_changed and (earlier.quiet or not later.quiet)


def _private(t: Words, saved: SavedBattle, view: View, message: Message) -> Post | None:
    return None if _is_needless(t, saved, view, message) else messages.private(t, view, message)


def _is_needless(t: Words, saved: SavedBattle, view: View, message: Message) -> bool:
    """Say whether a card that was queued in case it had changed shows what it did before."""
    if not (isinstance(message, Card) and message.if_changed):
        return False
    snapshot, before = view.snapshot, view.since[0].before
    if snapshot.phase != "orders" or before.round != snapshot.battle.round or not view.mine:
        return True  # A card for what is asked now follows.
    if before.turn or before.winner or not _orders_fit(snapshot, before):
        return False
    then = replace(snapshot, battle=before, rolls=prompts.shown_rolls(saved, before))
    old, new = card(t, replace(view, snapshot=then)), card(t, view)
    return (old.sections, old.rows) == (new.sections, new.rows)


def _orders_fit(snapshot: Snapshot, battle: Battle) -> bool:
    """Say whether the reader's orders fit this earlier battle. If not, they were given since."""
    plans = [(number, plan) for number, plan in snapshot.plans.items() if number in battle.facing]
    return all(o == trimmed(battle, n, o) for n, plan in plans for o in (plan.order, plan.draft) if o)


def _reader(saved: SavedBattle, to: Destination, entries: Sequence[LogEntry]) -> tuple[Words, View]:
    seat = saved.seat_of(to.id) if to.dm else None
    view = seen_by(seat.user if seat else None, saved, entries)
    return words(seat.language if seat else view.language), view


def _belongs_in_channel(saved: SavedBattle, to: Destination, message: Message) -> bool:
    return not to.dm and (to.id == saved.channel or isinstance(message, News))


def _worded(queued: Queued, message: Message, saved: SavedBattle, post: Post | None, now: int) -> Worded:
    seat = saved.seat_of(queued.destination.id) if queued.destination.dm else None
    if post and is_quiet(saved.settings, now):
        post = replace(post, silent=True, pings=())
    return Worded(
        queued,
        post,
        dm_channel=seat.dm_channel if seat else None,
        in_place=isinstance(message, Board),
        guild=saved.guild,
        message=message,
        channel=saved.channel,
        posted=saved.posted,
        question=saved.snapshot.question,
        stopped=saved.snapshot.stopped,
    )


async def _log_for(db: AsyncConnection, saved: SavedBattle, message: Message) -> list[LogEntry]:
    match message:
        case News(items):
            return await log.entries(db, saved.id, [item for item in items if isinstance(item, int)])
        case Rest(positions):
            return await log.entries(db, saved.id, positions)
        case RoundReport(position) | ToJudge(position=position):
            return await log.entries(db, saved.id, [position])
        case Outcome(position=int(played)):
            return await log.entries(db, saved.id, [played])
        case Card(again=again, since=since) if saved.snapshot.battle.round > 1 and not (again and since):
            return await log.rounds(db, saved.id, most=1)
        case Board():
            return await queries.for_board(db, saved)
    return []
