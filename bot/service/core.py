"""The transaction around every action: load, act, move the battle on, save, and queue the messages."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.phrase import Refused
from bot.service import flow
from bot.service.change import Change
from bot.state.game import Game
from bot.state.letters import Board, Card, Destination
from bot.state.people import Person, Place
from bot.state.stored import Stored
from bot.store import battles, outbox
from bot.store.database import Store

T = TypeVar("T")
P = ParamSpec("P")

At = int | Place
"""A battle by its id (from a component), or the open one in a channel."""


@dataclass
class Service:
    """`on_mail` and `on_wake` are called after a commit, to stir the courier and the clock."""

    store: Store
    now: Callable[[], int]
    battles_per_server: int
    random: Random = field(default_factory=SystemRandom)
    on_mail: Callable[[Iterable[Destination]], None] = lambda destinations: None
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

        async def run(db: AsyncConnection) -> tuple[T, Work]:
            work = Work(self, db)
            result = await job(work)
            await work.save()
            return result, work

        result, work = await self.store.write(run)
        self.on_mail(work.destinations)
        if work.wakes:
            self.on_wake(min(work.wakes))
        return result


class Work:
    """One transaction, and the changes made in it."""

    def __init__(self, service: Service, db: AsyncConnection) -> None:
        self.service, self.db, self.now = service, db, service.now()
        self.destinations: dict[Destination, None] = {}  # In the order that they were written to.
        self.wakes: list[int] = []
        self._unsaved: list[tuple[Change, _Before]] = []

    def change(self, stored: Stored, who: Person | None) -> Change:
        change = Change(stored, who, self.now, self.service.random)
        self._unsaved.append((change, _Before(stored)))
        return change

    async def save(self) -> None:
        while self._unsaved:
            change, before = self._unsaved.pop(0)
            flow.proceed(change)
            if change.board_changed or _outlook(change.game) != before.outlook:
                change.post(Board())
            for seat in sorted(change.cards):
                change.dm(seat, Card(seat))
            await self._write(change, before)

    async def _write(self, change: Change, before: "_Before") -> None:
        stored, seat = change.stored, change.seat
        if seat and change.who:
            stored.seats[seat.number] = replace(seat, language=change.who.language)
        searched = battles.searched_columns(stored)
        changed = searched if searched != before.searched else {}
        await battles.update(self.db, stored.id, **battles.columns(stored), **changed)
        if stored.seats != before.seats:
            await battles.save_seats(self.db, stored.id, stored.seats.values())
        if change.entries:
            await battles.append(self.db, stored.id, self.now, change.entries)
        if change.letters:
            await outbox.queue(self.db, stored.id, change.letters)
        self.destinations |= dict.fromkeys(destination for destination, _ in change.letters)
        if stored.game.wake:
            self.wakes.append(stored.game.wake)


class _Before:
    """What a battle was like when it was loaded, to tell what has to be written and shown."""

    def __init__(self, stored: Stored) -> None:
        self.seats = dict(stored.seats)
        self.searched = battles.searched_columns(stored)
        self.outlook = _outlook(stored.game)


def _outlook(game: Game) -> tuple[object, ...]:
    """What the board shows. A draft or a changed order is not here, so it causes no telltale edit."""
    awaited = [fighter.number for fighter in game.awaited()]
    return game.battle, game.phase, awaited, game.deadline, game.pause, game.fault, tuple(game.away)


async def find(db: AsyncConnection, at: At) -> Stored:
    if isinstance(at, int):
        stored = await battles.by_id(db, at)
    else:
        require_server(at)
        stored = await battles.open_in(db, at.channel)
    if stored is None:
        raise Refused("There is no battle here. Start one with /battle start.")
    return stored


def require_server(place: Place) -> int:
    if place.guild is None:
        raise Refused("Use this in the battle's channel. /battle mine has links to your battles.")
    return place.guild
