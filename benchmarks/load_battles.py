"""The battles that the load benchmark measures."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.battle.actions import arrivals, claims, lobby, orders, reading
from bot.battle.actions.service import Service
from bot.battle.state.named_order import NamedOrder
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.discord_api import contents
from bot.servers.people import Person, Place
from bot.store.database import Store
from bot.store.driver import PRAGMAS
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


def open_service(path: Path) -> Service:
    """With no outbox worker, so messages stay in the outbox."""
    store = Store(path)
    store.open()
    return Service(store, lambda: int(time.time()), battles_per_server=100)


async def give_order(service: Service, battle: int, player: int) -> None:
    order = NamedOrder(move=1, defence=1, note=f"{battle}/{player}")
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
    view = await reading.look(service, _GM, place)
    assert (view.snapshot.battle.round, len(view.awaited)) == (at_round, len(FIGHTERS))
    return view.id


def copy_battle(service: Service, battle: int, copies: int) -> list[int]:
    """Its rows again, seats and log too, each in its own channel and with its own deadline."""
    ids = []
    with closing(sqlite3.connect(service.store.path)) as database, database:
        database.execute("DELETE FROM outbox")
        for number in range(copies):
            channel = next(_channels)
            copy = database.execute(
                "INSERT INTO battles (guild, channel, open, active, wake, secret, posted, snapshot) "
                "SELECT ?, ?, open, active, wake + ?, secret, posted, snapshot FROM battles WHERE id = ?",
                (channel // 50, channel, number * 7919 % 3600, battle),
            ).lastrowid
            assert copy is not None
            seats = (
                "INSERT INTO seats SELECT ?, seat, user, gm, language, dm_channel FROM seats WHERE battle = ?"
            )
            log = (
                "INSERT INTO log SELECT ?, position, at, kind, undone, step, before FROM log WHERE battle = ?"
            )
            for rows in (seats, log):
                database.execute(rows, (copy, battle))
            ids.append(copy)
    return ids
