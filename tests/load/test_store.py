"""What `Store.read` and `Store.write` promise, whatever else is going on."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import exc, select

from bot.i18n.phrase import Refused
from bot.store.database import Store
from bot.store.tables import servers


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "a 100% odd? #name.db")
    store.open()
    yield store
    await store.close()


def add(guild):
    return lambda db: db.execute(servers.insert(), {"guild": guild, "settings": "secret"})


async def guilds(db):
    return list(await db.scalars(select(servers.c.guild)))


async def test_a_failed_write_is_undone_tells_no_secret_and_costs_those_beside_it_nothing(store):
    async def twice(db):
        await add(2)(db)
        await add(2)(db)

    async def refused(db):
        await add(4)(db)
        raise Refused("No.")

    writes = map(store.write, (add(1), twice, add(3), refused, add(5)))
    _, failure, _, refusal, _ = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(failure, exc.IntegrityError) and "secret" not in str(failure)
    assert isinstance(refusal, Refused) and await store.read(guilds) == [1, 3, 5]


async def test_a_read_sees_one_moment(store):
    async def around_a_write(db):
        before = await guilds(db)
        await store.write(add(1))
        return before, await guilds(db)

    assert await store.read(around_a_write) == ([], [])


@pytest.mark.parametrize("steps", [1, 2, 3, 10, 30])
async def test_a_cancelled_read_leaves_no_old_view_behind(store, steps):
    assert await store.read(guilds) == []
    reading = asyncio.create_task(store.read(guilds))
    for _ in range(steps):
        await asyncio.sleep(0)
    reading.cancel()
    await asyncio.wait([reading])
    await store.write(add(1))
    assert await asyncio.gather(store.read(guilds), store.read(guilds)) == [[1], [1]]


async def test_a_write_waits_for_another_program_while_reads_go_on(store):
    await store.write(add(1))
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(store.write(add(2)))
        assert await store.read(guilds) == [1] and not writing.done()
    await writing
    assert await store.read(guilds) == [1, 2]


async def test_no_statement_runs_on_the_event_loop(store):
    threads = set()

    async def watched(db):
        driver = (await db.get_raw_connection()).driver_connection
        await driver.set_trace_callback(lambda sql: threads.add(threading.current_thread()))
        await guilds(db)

    await store.write(watched)
    await store.read(watched)
    assert len(threads) == 2 and threading.current_thread() not in threads


async def test_writes_are_durable_checked_and_leave_nothing_deleted_behind(store):
    wanted = {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1, "secure_delete": 1}

    async def pragmas(db):
        return {name: (await db.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in wanted}

    assert await store.write(pragmas) == wanted
