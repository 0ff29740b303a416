"""The longest that anybody waits to be acknowledged while the bot has a backlog, through the real cogs.

Discord is a stand-in that answers at once, so all of the wait is the bot's own.
"""

import asyncio
import gc
import json
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from itertools import count, cycle
from pathlib import Path
from time import perf_counter, time
from typing import Any

from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from load_battles import FIGHTERS, Void, copy_battle, give_order, open_service, peak_megabytes, six_fighters

from bot.client import Spikar, create_bot
from bot.config import Config
from bot.ui.post import ref

BATTLES = 1_000
_USER = {"id": "1", "username": "somebody", "discriminator": "0", "avatar": None}
_MESSAGE = {"id": "1", "channel_id": "1", "type": 0, "content": "", "author": _USER}
_ROLL = {"name": "roll", "options": [{"name": "dice", "type": 3, "value": "5 vs 3"}]}
_interactions = count(1)


class Answers(AsyncWebhookAdapter):
    """Takes the bot's answers to interactions, and notes when each is acknowledged."""

    def __init__(self) -> None:
        super().__init__()
        self.acknowledged: dict[int, float] = {}
        self.answered: dict[int, Any] = {}  # The files that came with each answer.

    async def request(self, route: Any, *_: Any, **sent: Any) -> Any:
        if not route.path.endswith("/callback"):
            self.answered[int(route.webhook_token)] = sent.get("files")
            return _MESSAGE
        self.acknowledged.setdefault(int(route.webhook_id), perf_counter())
        return {"interaction": {"id": str(route.webhook_id), "type": 2}}


def command(data: dict[str, Any]) -> dict[str, Any]:
    return {"type": 2, "data": {"id": "1", "type": 1, **data}}


def tap(action: str, battle: int) -> dict[str, Any]:
    return {"type": 3, "data": {"custom_id": ref(action, battle), "component_type": 2}, "message": _MESSAGE}


def deliver(bot: Spikar, what: dict[str, Any]) -> int:
    """Hand the bot an interaction from user 1 in a DM, and return its id."""
    number = next(_interactions)
    sent = {
        "id": str(number),
        "application_id": "1",
        "token": str(number),
        "version": 1,
        "attachment_size_limit": 1,
    }
    sent |= {"user": _USER, "channel": {"id": "1", "type": 1}, "context": 1, "locale": "en-US"}
    bot._connection.parse_interaction_create(sent | what)  # type: ignore[arg-type]
    return number


@asynccontextmanager
async def running(path: Path) -> AsyncIterator[tuple[Spikar, Answers]]:
    """The bot with its cogs loaded, and the stand-in that takes its answers."""
    answers = Answers()
    async_context.set(answers)
    async with create_bot(Config(database=path, actions_per_minute=10_000)) as bot:
        bot._connection.user = bot._connection.store_user(_USER)  # type: ignore[arg-type, assignment]
        bot.service.store.open()
        await bot.load_extension("cogs.extension")
        bot.sender = Void()
        gc.freeze()  # As `spikar run` does.
        yield bot, answers
        await bot.outbox_worker.stop()


async def worst_wait(
    bot: Spikar, answers: Answers, battle: int, busy: Callable[[], bool], every: float = 0.2
) -> float:
    """A wait runs from when the interaction was due to arrive, so that a blocked event loop counts too."""
    due = {}
    for what in cycle([command(_ROLL), tap("card", battle), tap("join", battle)]):  # Join reads first.
        moment = perf_counter() + every
        await asyncio.sleep(every)
        due[deliver(bot, what)] = moment
        if not busy():
            break
    async with asyncio.timeout(60):
        while not answers.acknowledged.keys() >= due.keys():
            await asyncio.sleep(0.01)
    await asyncio.sleep(1)  # For the last answers.
    return 1000 * max(answers.acknowledged[number] - due[number] for number in due)


async def prepare(path: Path, *, unsent: bool) -> int:
    """Copies of a battle whose round is played but unsent, or is due. Returns one more, to tap on."""
    service = open_service(path)
    idle, model = await six_fighters(service), await six_fighters(service)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM outbox")
    for player in range(1, len(FIGHTERS) + 1) if unsent else ():
        await give_order(service, model, player, note=False)
    copy_battle(service, model, BATTLES - 1, own_people=True)
    await service.store.close()
    return idle


def make_due(database: sqlite3.Connection, spared: int, moment: int) -> None:
    snapshot = "json_set(snapshot, '$.deadline', :due, '$.remind_at', NULL)"
    with database:
        due = f"UPDATE battles SET wake = :due, snapshot = {snapshot} WHERE id != :spared"
        database.execute(due, {"due": moment, "spared": spared})


async def measure(path: Path, *, unsent: bool) -> dict[str, float]:
    battle = await prepare(path, unsent=unsent)
    async with running(path) as (bot, answers):
        with closing(sqlite3.connect(path)) as database:
            start = int(time())
            if not unsent:
                make_due(database, battle, start + 6)
            # The bot's clock runs ten times as fast, as on a machine that is ten times as slow.
            began = perf_counter()
            bot.service.now = lambda: start + int(10 * (perf_counter() - began))

            def busy() -> bool:
                left = "SELECT EXISTS (SELECT 1 FROM outbox) OR EXISTS (SELECT 1 FROM battles WHERE wake < ?)"
                return bool(database.execute(left, (start + 7,)).fetchone()[0])

            deadlines = asyncio.create_task(bot.deadline_worker.run())
            ready = asyncio.create_task(bot.on_ready())
            worst = await worst_wait(bot, answers, battle, busy)
            await ready
            deadlines.cancel()
            (played,) = database.execute(
                "SELECT count(DISTINCT battle) FROM log WHERE kind = 'round'"
            ).fetchone()
    if unsent:
        return {"ack_backlog_ms": worst, "rss_backlog_mb": peak_megabytes()}
    return {"ack_due_ms": worst, "due_skipped": BATTLES - played}


if __name__ == "__main__":
    BATTLES = int(sys.argv[3]) if len(sys.argv) > 3 else BATTLES
    print(json.dumps(asyncio.run(measure(Path(sys.argv[1]), unsent=sys.argv[2] == "backlog"))))
