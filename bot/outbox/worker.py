"""Emptying the outbox, so that a slow or broken destination holds up no other."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.outbox import letters, queue
from bot.outbox.destination import Destination
from bot.outbox.handler import Handler, M, Outgoing
from bot.outbox.lanes import Lane, Lanes
from bot.outbox.letters import LetterHandler
from bot.outbox.queue import Queued
from bot.outbox.sender import NotSent, Sender, Trouble
from bot.outbox.sending import Sending
from bot.outbox.waiting import Idle, rest
from bot.store import turns
from bot.store.failures import Corrupt, Unavailable
from bot.store.runtime import Runtime
from bot.ui.commands import CommandMentions

logger = logging.getLogger(__name__)

_TRIES_BEFORE_REPORTING = 6  # About half a minute.
_LONGEST_REST = 300
_SECONDS_BEHIND_A_CHANNEL = 3


class _Unsendable(Exception):
    """A message failed through a fault of its own, rather than Discord's or the database's."""

    def __init__(self, queued: Queued) -> None:
        self.queued = queued


@contextmanager
def _blamed_on(queued: Queued) -> Iterator[None]:
    try:
        yield
    except (NotSent, Unavailable, DBAPIError):
        raise
    except Exception as error:
        raise _Unsendable(queued) from error


class OutboxWorker(Generic[M]):
    """Sends each destination's messages in order, and tries again when trouble may pass."""

    def __init__(
        self,
        runtime: Runtime,
        handler: Handler[M],
        sender: Sender,
        idle: Idle,
        others: LetterHandler | None = None,
    ) -> None:
        self._runtime, self._idle = runtime, idle
        self._handler, self._others = handler, others or LetterHandler(runtime)
        self.sender = sender
        self.commands = CommandMentions({})
        self._lanes = Lanes(self._run)

    def stir(self, destinations: Iterable[Destination]) -> None:
        """Send to these destinations now: something was queued, or what held them up may be gone."""
        self._lanes.stir(destinations, hurry=not turns.in_background())

    async def catch_up(self) -> None:
        """Send everything that is queued, as after a start."""
        with suppress(Corrupt):
            self._lanes.stir(await self._runtime.store.read(queue.destinations), hurry=False)

    async def finish(self) -> None:
        """Wait until everything that can be sent has been."""
        await self._lanes.finish()

    async def wind_down(self) -> None:
        """Begin no more messages, and wait until those on their way have been sent and noted."""
        await self._lanes.slots.close()

    async def stop(self) -> None:
        """Stop sending. What is unsent stays in the outbox."""
        await self._lanes.stop()

    def _handler_of(self, queued: Queued) -> Handler[Any]:
        """Battles have the topics above that of letters."""
        return self._others if queued.topic <= letters.TOPIC else self._handler

    async def _run(self, destination: Destination, lane: Lane) -> None:
        more = True
        while more or lane.stirred.is_set():
            try:
                more = await self._send_next(destination, lane)
            except Corrupt:
                return
            except Exception as error:
                if not isinstance(error, Unavailable):
                    logger.exception("The outbox failed")
                more = await self._back_off(lane)

    async def _send_next(self, destination: Destination, lane: Lane) -> bool:
        """Send or settle one message. False when there is no more to do until the lane is stirred."""
        # A DM may link to a post that was queued with it, so the channel gets a moment to go first.
        while (ahead := self._lanes.ahead_of(lane)) and not ahead.failures:
            lane.stirred.clear()
            ahead.followers.append(lane)
            await rest(self._idle, lane.stirred, _SECONDS_BEHIND_A_CHANNEL)
        try:
            async with self._lanes.slots.one(destination, hurried=lane.hurried):
                lane.stirred.clear()
                if outgoing := await self._next(destination, lane):
                    await self._send(outgoing)
        except _Unsendable as failure:
            return await self._fall_back(failure, lane)
        except NotSent as failure:
            assert outgoing
            lane.release_followers()
            topic = self._handler_of(outgoing.queued).describe(outgoing.queued.topic)
            logger.warning("%s: not delivered: %s", topic, failure.__cause__ or failure)
            return await self._handle_trouble(outgoing, failure.trouble, lane)
        if outgoing:
            lane.failures = 0
        return lane.more

    async def _next(self, destination: Destination, lane: Lane) -> Outgoing | None:
        async def job(db: AsyncConnection) -> Outgoing | None:
            waiting = await queue.waiting(db, destination)
            lane.more = len(waiting) > 1
            if not waiting:
                return None
            with _blamed_on(first := waiting[0]):
                handler: Handler[Outgoing] = self._handler_of(first)
                if first.id == lane.plain:
                    return await handler.word_plainly(db, first)
                return await handler.word(db, first, waiting[1:])

        return await self._runtime.store.read(job)

    async def _send(self, outgoing: Outgoing) -> None:
        self._runtime.store.health.require_writable()  # What cannot be noted as sent would be sent again.
        if outgoing.post is None:
            await self._persist(lambda: self._drop(outgoing))
            return
        with _blamed_on(outgoing.queued):
            post = self.commands.within(outgoing.post)
            await Sending(self._handler_of(outgoing.queued), self.sender, self._persist, outgoing).send(post)

    async def _drop(self, outgoing: Outgoing) -> None:
        await self._runtime.store.write(lambda db: queue.remove(db, outgoing.queued))

    async def _fall_back(self, failure: _Unsendable, lane: Lane) -> bool:
        """Try a failed message again in plain words, and give it up if that has failed too."""
        queued = failure.queued
        topic = self._handler_of(queued).describe(queued.topic)
        logger.error("%s: a message could not be sent as it was", topic, exc_info=failure.__cause__)
        if lane.plain == queued.id:
            await self._handler_of(queued).note_failed(queued)
        lane.plain = queued.id
        return True

    async def _handle_trouble(self, outgoing: Outgoing, trouble: Trouble, lane: Lane) -> bool:
        if trouble == "rejected":
            return await self._fall_back(_Unsendable(outgoing.queued), lane)
        handler = self._handler_of(outgoing.queued)
        passing, to = trouble in ("outage", "stale"), outgoing.destination
        # However long Discord is down, it is not the fault of somebody's DMs.
        if passing and (lane.failures + 1 < _TRIES_BEFORE_REPORTING or (to.dm and trouble == "outage")):
            return await self._back_off(lane)
        if to.dm:
            left = bool(outgoing.guild) and await self.sender.has_left(outgoing.guild, to.id)
            await handler.note_dm_failed(outgoing, left=left)
            return True
        dropped = await handler.note_fault(outgoing, "outage" if trouble == "stale" else trouble)
        # Discord blocks addresses that keep being refused, so a refusal is not retried on a timer.
        return dropped or (passing and await self._back_off(lane))

    async def _back_off(self, lane: Lane) -> bool:
        await rest(self._idle, lane.stirred, min(2 ** min(lane.failures, 16), _LONGEST_REST))
        lane.stirred.clear()
        lane.failures += 1
        return True

    async def _persist(self, write: Callable[[], Awaitable[None]]) -> None:
        patience = Lane()
        while True:
            try:
                return await write()
            except Corrupt:
                raise
            except Unavailable:
                await self._back_off(patience)
