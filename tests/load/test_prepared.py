"""Statements that go straight to the driver behave as they would through SQLAlchemy."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import bindparam, exc, select

from bot.store.database import Store
from bot.store.prepared import Prepared
from bot.store.tables import outbox

ADD = Prepared(outbox.insert())
QUERY = select(outbox).where(outbox.c.battle == bindparam("of"), outbox.c.lines_sent == 0).limit(5)
FIND = Prepared(QUERY)
ROW = {"battle": 7, "destination": 2**62, "dm": True, "letter": "secret", "nonce": "n", "lines_sent": 0}


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "spikar.db")
    store.open()
    yield store
    await store.close()


async def found(store):
    return await store.read(lambda db: FIND.run(db, {"of": 7}))


async def test_rows_are_those_that_sqlalchemy_gives(store):
    await store.write(lambda db: ADD.run_for_each(db, [ROW, ROW | {"dm": False}, ROW | {"lines_sent": 1}]))
    usual = await store.read(lambda db: db.execute(QUERY, {"of": 7}))
    rows = await found(store)
    assert len(rows) == 2
    assert repr([row._asdict() for row in rows]) == repr([row._asdict() for row in usual])


async def test_a_failure_undoes_the_whole_write_and_tells_no_secret(store):
    async def twice(db):
        await ADD.run(db, ROW | {"id": 1})
        await ADD.run(db, ROW | {"id": 1})

    with pytest.raises(exc.IntegrityError) as failure:
        await store.write(twice)
    assert "secret" not in str(failure.value)
    await store.write(lambda db: ADD.run(db, ROW | {"id": 2}))
    assert [row.id for row in await found(store)] == [2]


@pytest.mark.parametrize("steps", [1, 2, 3])
async def test_a_cancelled_read_leaves_no_old_view_behind(store, steps):
    assert await found(store) == []
    reading = asyncio.create_task(found(store))
    for _ in range(steps):
        await asyncio.sleep(0)
    reading.cancel()
    await asyncio.wait([reading])
    await store.write(lambda db: ADD.run(db, ROW))
    assert [len(rows) for rows in await asyncio.gather(found(store), found(store))] == [1, 1]


async def test_a_write_waits_for_another_program_without_blocking_the_event_loop(store):
    await store.write(lambda db: ADD.run(db, ROW))
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(store.write(lambda db: ADD.run(db, ROW)))
        await asyncio.sleep(0.05)
        assert not writing.done()
    await writing
    assert len(await found(store)) == 2
