"""Telling somebody, or a channel, of something outside a battle, with regard to quiet hours."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.outbox import letters, queue
from bot.outbox.destination import Destination
from bot.outbox.letters import Letter
from bot.servers import quiet_hours
from bot.servers import store as servers
from bot.store.runtime import Runtime
from bot.ui.post import Post


async def send(
    runtime: Runtime,
    db: AsyncConnection,
    guild: int | None,
    to: Destination,
    post: Post,
    *,
    hold: bool = False,
    or_in: int = 0,
    instead: Post | None = None,
) -> None:
    """Queue a post in the transaction `db`. It is sent once that is committed.

    In the server's quiet hours it notifies nobody, or with `hold` it waits until they end.
    A DM that is refused goes to the channel `or_in` with a mention, or else is dropped.
    That channel gets `instead` in place of a secret.
    """
    until = quiet_hours.end(await servers.settings(db, guild), runtime.now())
    if until and not hold:
        post, until = replace(post, silent=True, pings=(), roles=()), None
    await queue.add(db, letters.TOPIC, [(to, letters.to_body(Letter(post, or_in, instead)))], guild, until)
    runtime.store.after_commit(lambda: runtime.on_wake(until) if until else runtime.on_queued([to]))
