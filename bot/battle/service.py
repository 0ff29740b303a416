"""The transaction around every action: load, act, move the battle on, save, and queue the messages."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.flow import advance, kept_wounds
from bot.battle.flow.autopilot import Thinking, Unanswered
from bot.battle.state.messages import Board
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.store import battles, log, messages, seats
from bot.battle.store.unreadable import Unreadable as Unreadable  # For those who call `find`.
from bot.i18n.phrase import Refused
from bot.outbox.destination import Destination
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime

T = TypeVar("T")
P = ParamSpec("P")

_ATTEMPTS = 6
_THINKER = ThreadPoolExecutor(1, thread_name_prefix="autopilot")

At = int | Place
"""A battle by its id (from a component), or the open one in a channel."""


class FromButton(int):
    """A battle's id, and the server that its button was pressed in. There is none in a DM."""

    guild: int | None

    def __new__(cls, battle: int, guild: int | None = None) -> "FromButton":
        made = super().__new__(cls, battle)
        made.guild = guild
        return made


@dataclass
class Service(Runtime):
    """After a commit, `on_queued` stirs the outbox worker and `on_wake` the deadline worker."""

    battles_per_server: int
    on_queued: Callable[[Iterable[Destination]], None] = lambda destinations: None
    on_wake: Callable[[int], None] = lambda moment: None

    async def act(
        self,
        who: Person | None,
        at: At,
        action: Callable[Concatenate[Change, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do one thing to one battle. When this returns, it is on disk."""

        async def job(work: Work) -> T:
            return action(work.change(await find(work.db, at), who), *args, **kwargs)

        return await self.transact(job)

    async def transact(self, job: Callable[["Work"], Awaitable[T]]) -> T:
        """For actions that need the database, or several battles."""

        thinking = Thinking(self.random)

        async def run(db: AsyncConnection) -> tuple[T, Work]:
            thinking.rewind()
            work = Work(self, db, thinking)
            attempts.append(work)
            result = await job(work)
            await work.save()
            return result, work

        attempts: list[Work] = []
        while True:
            thinking.may_think = len(attempts) >= _ATTEMPTS  # Others keep changing the battle.
            try:
                result, work = await self.store.write(run)
                break
            except Unanswered:
                await asyncio.get_running_loop().run_in_executor(
                    _THINKER, thinking.catch_up, attempts[-1].rehearse
                )
        self.on_queued(work.destinations)
        if work.wakes:
            self.on_wake(min(work.wakes))
        return result


class Work:
    """One transaction, and the changes made in it."""

    def __init__(self, service: Service, db: AsyncConnection, random: Random) -> None:
        self.service, self.db, self.now, self._random = service, db, service.now(), random
        self.destinations: dict[Destination, None] = {}  # In the order that they were written to.
        self.wakes: list[int] = []
        self._unsaved: list[tuple[Change, _Before]] = []
        self._proceeding: Change | None = None

    def change(self, saved: SavedBattle, who: Person | None) -> Change:
        """Begin a change to a battle. It is saved when the transaction ends."""
        change = Change(saved, who, self.now, self._random)
        self._unsaved.append((change, _Before(saved)))
        return change

    async def save(self) -> None:
        """Move each changed battle on as far as it can go, and write it with its messages."""
        while self._unsaved:
            change, before = self._unsaved.pop(0)
            self._proceeding = change
            advance.proceed(change)
            self._proceeding = None
            await kept_wounds.follow(self.db, change, before.battle, before.fighters)
            if change.board_changed or _outlook(change.snapshot) != before.outlook:
                change.post(Board())
            await self._write(change, before)

    def rehearse(self) -> None:
        """Go on from where the transaction was given up, saving nothing, to learn what else it will ask."""
        if self._proceeding:
            advance.proceed(self._proceeding)

    async def _write(self, change: Change, before: "_Before") -> None:
        saved, seat = change.saved, change.seat
        if seat and change.who:
            saved.seats[seat.number] = replace(seat, language=change.who.language)
        searched = battles.searched_columns(saved)
        changed = searched if searched != before.searched else {}
        await battles.update(self.db, saved.id, **battles.columns(saved), **changed)
        if saved.seats != before.seats:
            await seats.save(self.db, saved.id, saved.seats.values())
        if change.entries:
            await log.append(self.db, saved.id, self.now, change.entries)
        if change.messages:
            await messages.queue(self.db, saved.id, change.messages)
        self.destinations |= dict.fromkeys(destination for destination, _ in change.messages)
        if saved.snapshot.wake:
            self.wakes.append(saved.snapshot.wake)


class _Before:
    """What a battle was like when it was loaded, to tell what has to be written and shown."""

    def __init__(self, saved: SavedBattle) -> None:
        self.battle, self.fighters = saved.snapshot.battle, len(saved.snapshot.plans)
        self.seats = dict(saved.seats)
        self.searched = battles.searched_columns(saved)
        self.outlook = _outlook(saved.snapshot)


def _outlook(snapshot: Snapshot) -> tuple[object, ...]:
    """What the board shows. A draft or a changed order is not here, so it causes no telltale edit."""
    awaited = [fighter.number for fighter in snapshot.awaited()]
    return (
        snapshot.battle,
        snapshot.phase,
        awaited,
        snapshot.deadline,
        snapshot.pause,
        snapshot.fault,
        tuple(snapshot.away),
        snapshot.rolls,
    )


async def find(db: AsyncConnection, at: At) -> SavedBattle:
    """Load a battle. Refuses if there is none, and with `Unreadable` if it is damaged."""
    if isinstance(at, int):
        saved = await battles.by_id(db, int(at))
        if isinstance(at, FromButton) and (saved is None or at.guild not in (None, saved.guild)):
            raise Refused("That button is for a battle that is no longer here.")
    else:
        saved = await battles.open_in(db, at.channel)
        if saved is None:
            require_server(at)
    if saved is None:
        raise Refused("There is no battle here. Start one with /battle start.")
    return saved


def require_server(place: Place) -> int:
    """The server's id. Refuses in a DM."""
    if place.guild is None:
        raise Refused("Use this in the battle's channel. /battle mine has links to your battles.")
    return place.guild
