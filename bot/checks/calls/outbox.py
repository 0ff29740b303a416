"""Fits calls to the outbox. A message's topic is minus its call's id, and its body a `CallMessage`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.render import calls as render
from bot.checks.store import calls
from bot.i18n.phrase import Refused
from bot.i18n.words import mention, words
from bot.outbox import letters, queue
from bot.outbox.destination import Destination
from bot.outbox.handler import Outgoing, Persist
from bot.outbox.letters import LetterHandler
from bot.outbox.queue import Queued
from bot.outbox.sender import NotSent, Sender
from bot.servers import store as servers
from bot.servers.quiet_hours import is_quiet
from bot.ui.pages import Page


@dataclass(frozen=True)
class _Worded(Outgoing):
    message: int = 0  # The call's own, if it has been posted.


class CallHandler(LetterHandler):
    """Words a call's messages as it stands when they are sent, and handles letters as usual."""

    def describe(self, topic: int) -> str:
        return super().describe(topic) if topic == letters.TOPIC else f"Call {-topic}"

    async def word(self, db: AsyncConnection, queued: Queued, later: Sequence[Queued]) -> Outgoing:
        if queued.topic == letters.TOPIC:
            return await super().word(db, queued, later)
        saved, now, post = None, self._runtime.now(), None
        with suppress(Refused):
            saved = await calls.by_id(db, -queued.topic, now)
        if saved is None:
            return Outgoing(queued)
        call, dm = saved.call, queued.destination.dm
        t = words(call.caller_language if dm else call.language)
        if queued.body == "show":
            post = render.call_post(saved, None if call.message else ())
        elif queued.body == "remind" and saved.awaited and not saved.over:
            post = render.reminder(t, saved)
        elif queued.body == "decided" or (queued.body == "ask" and saved.needs_caller):
            post = render.to_caller(t, saved, asking=queued.body == "ask")
            if not dm:
                post = replace(post, lead=f"{mention(saved.user)} {post.lead}", pings=[saved.user])
        if post and is_quiet(await servers.settings(db, saved.guild), now):
            post = replace(post, silent=True)
        return _Worded(queued, post, in_place=queued.body == "show", message=call.message)

    async def show_in_place(
        self, outgoing: Outgoing, pages: list[Page], sender: Sender, persist: Persist
    ) -> None:
        assert isinstance(outgoing, _Worded)
        (page,), queued, old = pages, outgoing.queued, outgoing.message
        channel, message = queued.destination.id, old
        try:
            if old:
                await sender.edit(channel, old, page)
        except NotSent as failure:
            if failure.trouble != "stale":
                raise
            message = 0
        message = message or await sender.send(channel, page, queued.nonce)

        async def note(db: AsyncConnection) -> None:
            await queue.remove(db, queued)
            await calls.note_message(db, -queued.topic, message)

        await persist(lambda: self._runtime.store.write(note))
        if old and old != message:
            with suppress(NotSent):
                await sender.delete(channel, old)

    async def note_dm_failed(self, outgoing: Outgoing, *, left: bool) -> None:
        queued, store = outgoing.queued, self._runtime.store
        if queued.topic == letters.TOPIC:
            return await super().note_dm_failed(outgoing, left=left)
        saved = await store.read(lambda db: calls.by_id(db, -queued.topic, self._runtime.now()))
        if saved is None:
            return await self.note_failed(queued)
        to = Destination(saved.call.channel)
        await store.write(lambda db: queue.divert(db, queued, to, queued.body))
        return self._runtime.on_queued([to])
