"""People go first, and the background's own queue costs nobody their round."""

import asyncio
from contextlib import suppress

import pytest

from bot.battle import queries
from bot.battle.actions.play import orders
from bot.battle.deadlines import timeouts
from bot.battle.deadlines.worker import DeadlineWorker
from bot.battle.state.named_order import NamedOrder
from bot.battle.store import log
from bot.i18n.phrase import Refused
from bot.parsing.lengths import HOUR
from bot.servers.people import Place
from bot.store import turns
from tests.battle.scenes import HARMLESS


async def test_a_persons_write_goes_before_the_backgrounds(table):
    store, order = table.service.store, []

    async def write(name):
        async def job(db):
            order.append(name)

        if name == "background":
            turns.go_last()
        await store.write(job)

    await asyncio.gather(*(write("background") for _ in range(100)), write("person"))
    assert order.index("person") <= 1 and len(order) == 101


async def run_until_idle(worker):
    with suppress(asyncio.CancelledError):
        await asyncio.create_task(worker.run())


async def nothing_to_sweep(db, now):
    pass


async def stop(wait):
    wait.close()
    raise asyncio.CancelledError


@pytest.mark.parametrize(("slept", "played"), [(False, 30), (True, 0)])
async def test_a_long_queue_of_deadlines_is_played_but_time_that_the_machine_slept_is_not(
    table, monkeypatch, slept, played
):
    for channel in range(30):
        table.place = Place(channel + 1, guild=1)
        await table.begun({"Ada": HARMLESS}, {"Orc": HARMLESS}, opening_distance=8)
    await table.wait(2 * HOUR - 1)
    worker, wake = DeadlineWorker(table.service, nothing_to_sweep, stop), timeouts.wake
    worker.listen(connected=True)

    async def slowly(*args):
        table.now += 10
        await wake(*args)

    monkeypatch.setattr(timeouts, "wake", slowly)
    table.now += 600 if slept else 1
    await run_until_idle(worker)
    rounds = "SELECT count(*) FROM log WHERE kind = 'round'"
    assert (await table.service.store.read(lambda db: db.exec_driver_sql(rounds))).scalar() == played


async def test_one_round_is_read_without_the_rest_of_the_log(table):
    await table.duel()
    for _ in range(3):
        await table.quiet_round()
    spoil = "UPDATE log SET step = '{' WHERE position = (SELECT min(position) FROM log WHERE kind = 'round')"
    await table.service.store.write(lambda db: db.exec_driver_sql(spoil))
    for asked, found in ((2, [2]), (None, [3]), (4, [])):
        view = await queries.one_round(table.service, table.place, asked)
        assert [entry.before.round for entry in view.log] == found
    with pytest.raises(Refused):
        await table.service.store.read(lambda db: log.entries(db, view.id))


async def test_in_a_backlog_a_player_gets_the_rounds_card_and_not_the_echo_of_their_order_too(table):
    await table.duel()
    before = len(table.dms(table.ada))
    await table.service.act(table.ada, table.place, orders.give, None, NamedOrder(defence=1))
    await table.order(table.gm, defence=1)
    assert [post.silent for post in table.dms(table.ada)[before:]] == [False]
