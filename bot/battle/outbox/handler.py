"""Fits battles to the outbox."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.outbox import board, results, wording
from bot.battle.outbox.wording import Worded
from bot.battle.service import Service
from bot.battle.store import messages, seats
from bot.checks.calls.outbox import CallHandler
from bot.outbox.handler import Handler, Persist
from bot.outbox.queue import Queued
from bot.outbox.sender import Fault, Sender
from bot.outbox.waiting import Idle
from bot.outbox.worker import OutboxWorker
from bot.ui.pages import Page


class BattleHandler(Handler[Worded]):
    """A message's topic is its battle, and the one post that is shown in place is the board."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def describe(self, topic: int) -> str:
        return f"Battle {topic}"

    async def word(self, db: AsyncConnection, queued: Queued, later: Sequence[Queued]) -> Worded:
        return await wording.word(db, queued, later, self._service.now())

    async def word_plainly(self, db: AsyncConnection, queued: Queued) -> Worded:
        return await wording.word_plainly(db, queued, self._service.now())

    async def note_failed(self, queued: Queued) -> None:
        await results.note_failed(self._service, queued)

    async def show_in_place(
        self, outgoing: Worded, pages: list[Page], sender: Sender, persist: Persist
    ) -> None:
        posted = await board.show(sender, outgoing, pages)
        await persist(lambda: results.note_board(self._service, outgoing, posted))
        await board.take_down(sender, outgoing.posted, posted)

    async def note_dm_channel(self, user: int, channel: int) -> None:
        await self._service.store.write(lambda db: seats.save_dm_channel(db, user, channel))

    async def note_sent(self, outgoing: Worded, first: int | None, lines_sent: int | None) -> None:
        await results.note_sent(self._service, outgoing, first, lines_sent)

    async def note_dm_failed(self, outgoing: Worded, *, left: bool) -> None:
        await results.divert(self._service, outgoing, left=left)

    async def note_fault(self, outgoing: Worded, fault: Fault) -> bool:
        return await results.note_fault(self._service, outgoing, fault)


def outbox_worker(service: Service, sender: Sender, idle: Idle) -> OutboxWorker[Worded]:
    """A worker for the service's messages, which the service stirs from now on."""
    worker = OutboxWorker(service, BattleHandler(service), sender, idle, CallHandler(service))
    service.on_queued = worker.stir
    return worker


async def retry_server(service: Service, guild: int) -> None:
    """Try a server's held-up channels again, as the bot may have been given a permission back."""
    service.on_queued(await service.store.read(lambda db: messages.channels_waiting(db, guild)))
