"""The transaction around every action: load, act, move the battle on, save, and queue the messages."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.flow import advance, kept_wounds, lapse, presence, standing_rulings
from bot.battle.state.messages import Board, Posted
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.store import battles, log, messages, seats
from bot.battle.store.unreadable import Unreadable as Unreadable  # For those who call `find`.
from bot.i18n.phrase import Refused
from bot.outbox.destination import Destination
from bot.servers import quiet_hours
from bot.servers.people import Person, Place
from bot.store.failures import Corrupt, Unavailable
from bot.store.runtime import Runtime

logger = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")

# Battles take turns at these, one step at a time. More threads would only starve the event loop.
_AUTOPILOT_THREADS = ThreadPoolExecutor(2, thread_name_prefix="autopilot")

At = int | Place
"""A battle by its id (from a component), or the open one in a channel."""


class FromButton(int):
    """A battle's id from a button, with the server that the button was pressed in, if any."""

    guild: int | None

    def __new__(cls, battle: int, guild: int | None = None) -> "FromButton":
        made = super().__new__(cls, battle)
        made.guild = guild
        return made


@dataclass
class Service(Runtime):
    """Runs actions on battles."""

    battles_per_server: int
    _thinking: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary, init=False)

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
        """Run an action that needs the database or several battles, then any autopilot that it sets off."""
        result, work = await self._commit(job)
        try:
            for battle in work.for_autopilot:
                await self._run_autopilot(battle, work)
        finally:
            # Sending only now lets the autopilot's board and cards replace those that it has outdated.
            self.on_queued(work.destinations)
        return result

    async def _commit(self, job: Callable[["Work"], Awaitable[T]]) -> tuple[T, "Work"]:
        async def run(db: AsyncConnection) -> tuple[T, Work]:
            work = Work(self, db)
            result = await job(work)
            await work.save()
            return result, work

        result, work = await self.store.write(run)
        if work.wakes:
            self.on_wake(min(work.wakes))
        return result, work

    async def _run_autopilot(self, battle: int, cause: "Work") -> None:
        """Let the autopilot act. Its cause is already saved, so only a failure for good is passed on."""
        async with self._thinking.setdefault(battle, asyncio.Lock()):
            try:
                while not await self._think_and_act(battle, cause):
                    pass
            except Corrupt:
                raise
            except Unavailable:
                pass  # The deadline worker asks again.
            except Exception:
                logger.exception("The autopilot failed in battle %d, which is paused", battle)
                await self.act(None, battle, advance.stall)

    async def _think_and_act(self, battle: int, cause: "Work") -> bool:
        """Play on in a copy of the battle and save it, or return False if the battle changed meanwhile."""
        asked = await self.store.read(lambda db: find(db, battle))
        if not asked.snapshot.think_at:
            return True
        change = Change(replace(asked, snapshot=deepcopy(asked.snapshot)), None, self.now(), self.random)
        await self.store.read(lambda db: standing_rulings.load(db, change))
        step = partial(advance.step, change, may_think=True)
        advance.resume(change)
        while await asyncio.get_running_loop().run_in_executor(_AUTOPILOT_THREADS, step):
            pass
        advance.settle(change)

        async def job(work: Work) -> bool:
            saved = await find(work.db, battle)
            if stands := _question(saved) == _question(asked):
                await work.write(change, _Loaded(saved))
            return stands

        stands, work = await self._commit(job)
        cause.destinations = work.destinations | cause.destinations
        return stands


def _question(saved: SavedBattle) -> SavedBattle:
    """Return all that the autopilot's step depends on, which is the battle without its bookkeeping."""
    return replace(saved, posted=Posted(), snapshot=replace(saved.snapshot, think_at=None))


class Work:
    """One transaction, and the changes made in it."""

    def __init__(self, service: Service, db: AsyncConnection) -> None:
        self.service, self.db, self.now = service, db, service.now()
        self.destinations: dict[Destination, None] = {}  # In the order that they were written to.
        self.wakes: list[int] = []
        self.for_autopilot: list[int] = []
        self.wounded: dict[
            int, set[int]
        ] = {}  # By server, the characters whose lobbies must follow their sheets.
        self._unsaved: list[tuple[Change, _Loaded]] = []

    def change(self, saved: SavedBattle, who: Person | None) -> Change:
        """Begin a change to a battle. It is saved when the transaction ends."""
        change = Change(saved, who, self.now, self.service.random)
        self._unsaved.append((change, _Loaded(saved)))
        return change

    async def save(self) -> None:
        """Move each changed battle on as far as it can go, and write it with its messages."""
        while self._unsaved:
            change, before = self._unsaved.pop(0)
            await standing_rulings.load(self.db, change)
            await presence.bring_absences(self.db, change, before.seats)
            advance.proceed(change)
            await self.write(change, before)
        # Only now, since a lobby may itself have been among the unsaved.
        while self.wounded:
            guild, characters = self.wounded.popitem()
            for saved in await kept_wounds.battles_going(self.db, guild, characters):
                if saved.snapshot.phase == "lobby":
                    await kept_wounds.update_lobby(self.db, self.change(saved, None).saved, characters)
            await self.save()

    async def write(self, change: Change, before: "_Loaded") -> None:
        """Store a finished change: the battle, its seats, its log and its messages."""
        if wounded := await kept_wounds.follow(self.db, change, before.battle, before.fighters):
            self.wounded.setdefault(change.saved.guild, set()).update(wounded)
        await standing_rulings.follow(self.db, change)
        lapse.renew(change)
        outdated = change.board_changed or _board_state(change.snapshot) != before.board_state
        if outdated and not change.snapshot.think_at:  # The autopilot's answer brings the board.
            change.post(Board())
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
        if change.held_dms and (until := quiet_hours.end(saved.settings, change.now)):
            await messages.queue(self.db, saved.id, change.held_dms, until)
            self.wakes.append(until)
        self.destinations |= dict.fromkeys(destination for destination, _ in change.messages)
        if saved.snapshot.wake:
            self.wakes.append(saved.snapshot.wake)
        if saved.snapshot.think_at:
            self.for_autopilot.append(saved.id)


class _Loaded:
    """What a battle was like when it was loaded, to tell what has to be written and shown."""

    def __init__(self, saved: SavedBattle) -> None:
        self.battle, self.fighters = saved.snapshot.battle, len(saved.snapshot.plans)
        self.seats = dict(saved.seats)
        self.searched = battles.searched_columns(saved)
        self.board_state = _board_state(saved.snapshot)


def _board_state(snapshot: Snapshot) -> tuple[object, ...]:
    """List what the board shows. Drafts and orders are left out, since an edit would give them away."""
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
    """Return the server's id, or refuse in a DM."""
    if place.guild is None:
        raise Refused("Use this in the battle's channel. /battle mine has links to your battles.")
    return place.guild
