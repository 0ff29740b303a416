"""The battles that the load benchmark measures."""

import re
import resource
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.battle import queries
from bot.battle.actions.play import claims, orders
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.discord_api import contents
from bot.servers.people import Person, Place
from bot.store.database import PRAGMAS, Store
from bot.ui.pages import EVERYTHING, Allowance, Page

FIGHTERS = [
    FighterDescription("Warrior", 6, "greatsword", "mail", side="party"),
    FighterDescription("Hunter", 5, "spear", "leather", side="party"),
    FighterDescription("Priest", 4, "mace", shield=True, side="party"),
    FighterDescription("Thief", 4, "dagger", "studded", side="party"),
    FighterDescription("Knight", 7, "poleaxe", "plate", side="foes"),
    FighterDescription("Squire", 5, "spear", "mail", side="foes"),
]
CLAIMS = [("Hunter", "Knight"), ("Knight", "Warrior"), ("Thief", "Squire"), ("Squire", "Priest")]
PLAYERS = (1, 2, 3, 4, 5)
"""All but the sixth, so that their orders never complete a round."""

_COPY_BATTLE = """
    INSERT INTO battles (guild, channel, open, active, wake, secret, posted, snapshot)
    SELECT :channel / 50 + 1, :channel, open, active, wake + :later, secret, posted, snapshot
    FROM battles WHERE id = :battle"""
_COPY_ITS_ROWS = (
    """INSERT INTO seats SELECT :copy, seat, user + :people, gm, language, dm_channel
    FROM seats WHERE battle = :battle""",
    "INSERT INTO log SELECT :copy, position, at, kind, undone, step, before FROM log WHERE battle = :battle",
    """INSERT INTO outbox SELECT NULL, :copy, iif(dm, destination + :people, :channel), dm, letter, nonce, 0,
    guild, wake FROM outbox WHERE battle = :battle ORDER BY id""",
)

_GM = Person(99)
_channels = count(1)


class Void:
    """Builds each message as for Discord, pictures and all, and sends it nowhere."""

    ids = count(1)

    def allowance(self, channel: int) -> Allowance:
        return EVERYTHING

    async def has_left(self, guild: int, user: int) -> bool:
        return False

    async def open_dm(self, user: int) -> int:
        return user

    async def send(self, channel: int, page: Page, nonce: str) -> int:
        await contents.for_sending(page)
        return next(self.ids)

    async def edit(self, channel: int, message: int, page: Page) -> None:
        await contents.for_editing(page)

    async def delete(self, channel: int, message: int) -> None:
        pass


def bare_engine(path: Path) -> AsyncEngine:
    """Async SQLAlchemy on aiosqlite as they come, with the store's pragmas and its way to begin."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": 2},
        pool_size=1,
        max_overflow=0,
        pool_timeout=None,
        pool_reset_on_return=None,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    event.listen(
        engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE")
    )
    return engine


def peak_megabytes() -> float:
    # On Linux getrusage would count the parent process's peak too.
    if (status := Path("/proc/self/status")).exists():
        return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


def open_service(path: Path) -> Service:
    """With no outbox worker, so messages stay in the outbox."""
    store = Store(path)
    store.open()
    return Service(store, lambda: int(time.time()), battles_per_server=100)


async def give_order(service: Service, battle: int, player: int, *, note: bool = True) -> None:
    order = NamedOrder(move=1, defence=1, note=f"{battle}/{player}" if note else "")
    await service.act(Person(player), battle, orders.give, None, order)


async def six_fighters(service: Service, at_round: int = 1, surname: str = "") -> int:
    """A battle that waits for orders, after rounds in which everybody has been busy."""
    place = Place(next(_channels), guild=1)
    await lobby.start(service, _GM, place, lobby.Start("The ford"))
    for player, typed in enumerate(FIGHTERS, 1):
        fighter = typed.fighter(Armoury(), "party")
        await service.act(Person(player), place, arrivals.join, replace(fighter, name=fighter.name + surname))
    await service.act(_GM, place, lobby.begin)
    for claim in CLAIMS:
        await service.act(_GM, place, claims.claim, *(name + surname for name in claim))
    for _ in range(1, at_round):
        for player in range(1, len(FIGHTERS) + 1):
            await service.act(Person(player), place, orders.give, None, NamedOrder(busy=True))
    view = await queries.look(service, _GM, place)
    assert (view.snapshot.battle.round, len(view.awaited)) == (at_round, len(FIGHTERS))
    return view.id


def copy_battle(service: Service, battle: int, copies: int, *, own_people: bool = False) -> list[int]:
    """Its rows again, seats and log too, each in its own channel and with its own deadline.

    With `own_people`, each has its own players and unsent messages. Otherwise nothing is left to send.
    """
    ids = []
    with closing(sqlite3.connect(service.store.path)) as database, database:
        if not own_people:
            database.execute("DELETE FROM outbox")
        for number in range(1, copies + 1):
            channel = next(_channels)
            facts = {"battle": battle, "channel": channel, "later": number * 7919 % 3600}
            facts["copy"] = database.execute(_COPY_BATTLE, facts).lastrowid or 0
            for rows in _COPY_ITS_ROWS:
                database.execute(rows, facts | {"people": 1000 * number * own_people})
            ids.append(facts["copy"])
    return ids
