"""The autopilot's answer is an ordinary action: commit, think in a thread, and act if nothing has changed."""

import asyncio
import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress

import pytest

from bot.battle.actions.gm import tools
from bot.battle.actions.play import cards, claims, orders
from bot.battle.state.named_order import NamedOrder
from bot.i18n.phrase import Refused
from bot.parsing.lengths import HOUR
from bot.servers.people import Place
from engine import tactics
from tests.battle import scenes
from tests.battle.scenes import APART, HARMLESS
from tests.battle.table import text
from tests.world import labels


class Gate:
    """Counts the autopilot's orders, and holds the next one up until `open` is called."""

    def __init__(self, monkeypatch):
        self.calls, self._reached, self._opened = 0, threading.Event(), threading.Event()
        self._choose = tactics.choose_order
        monkeypatch.setattr(tactics, "choose_order", self._held)
        self.open = self._opened.set

    def _held(self, *args):
        self.calls += 1
        if self.calls == 1:
            self._reached.set()
            assert self._opened.wait(60)
        return self._choose(*args)

    async def holding(self, action):
        """Start an action, and return its task once the autopilot has begun to think."""
        task = asyncio.create_task(action)
        assert await asyncio.to_thread(self._reached.wait, 60)
        return task


@pytest.fixture
def gate(monkeypatch):
    made = Gate(monkeypatch)
    yield made
    made.open()


def order(table, who, **fields):
    """Unlike `table.order`, this sends nothing, so that several can be under way at once."""
    return table.service.act(who, table.place, orders.give, None, NamedOrder(**fields))


async def last_round(table):
    return (await table.view(table.ada)).log[0].step


async def test_the_autopilot_thinks_while_no_transaction_is_open(table, monkeypatch):
    choose_order, threads = tactics.choose_order, []

    def watched(*args, **kwargs):
        with closing(sqlite3.connect(table.service.store.path, timeout=0, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
        threads.append(threading.current_thread())
        return choose_order(*args, **kwargs)

    monkeypatch.setattr(tactics, "choose_order", watched)
    await table.duel(autopilot=True)
    await table.order(table.ada, defence=1)
    assert (await table.snapshot()).battle.round == 2
    assert len(threads) == 1 and threading.main_thread() not in threads


async def test_an_order_is_on_disk_before_the_autopilot_has_answered(table, gate):
    await table.duel(autopilot=True)
    ordering = await gate.holding(order(table, table.ada, defence=2))
    assert (await table.snapshot()).plans[1].order.defence == 2
    gate.open()
    await ordering
    assert (await last_round(table)).report.orders[1].defence == 2


async def test_another_battle_plays_its_round_while_this_one_thinks(table, gate):
    await table.duel(autopilot=True)
    slow = await gate.holding(table.service.act(table.ada, table.place, orders.give, None, NamedOrder()))
    table.place = Place(11, guild=2)
    await table.duel(autopilot=True)
    await table.tap(table.ada, 1, (await table.snapshot()).plans[1].question, "same")
    assert (await table.snapshot()).battle.round == 2 and not slow.done()
    gate.open()
    await slow


async def test_an_answer_is_thrown_away_if_the_battle_has_changed(table, gate):
    await table.duel(autopilot=True)
    ordering = await gate.holding(order(table, table.ada))
    await table.act(table.gm, tools.pause)
    gate.open()
    await ordering
    assert (await table.snapshot()).battle.round == 1
    await table.act(table.gm, tools.resume)
    assert (await table.snapshot()).battle.round == 2


async def test_an_order_that_comes_while_the_deadline_is_handled_counts_and_is_no_miss(table, gate):
    await table.duel(autopilot=True)
    timing_out = await gate.holding(table.wait(2 * HOUR))
    ordering = asyncio.create_task(order(table, table.ada, defence=3))
    while not (await table.snapshot()).plans[1].order:
        await asyncio.sleep(0)
    gate.open()
    await asyncio.gather(timing_out, ordering)
    assert (await last_round(table)).report.orders[1].defence == 3
    assert (await table.snapshot()).misses == {}


async def test_eight_taps_on_carry_on_cost_as_much_as_one(table, gate):
    gate.open()
    await table.duel(autopilot=True)
    await table.act(table.ada, orders.set_autopilot, None, True)
    before, gate.calls = await table.snapshot(), 0
    assert before.pause == "idle"

    async def tap():
        with suppress(Refused):
            await table.service.act(table.ada, table.place, orders.carry_on)

    await asyncio.gather(*(tap() for _ in range(8)))
    played = (await table.snapshot()).battle.round - before.battle.round
    assert gate.calls == 2 * played > 0


async def test_thinking_that_a_crash_cut_short_is_taken_up_again(table, gate):
    await table.duel(autopilot=True)
    ordering = await gate.holding(order(table, table.ada, defence=2))
    ordering.cancel()
    await asyncio.wait([ordering])
    gate.open()
    await table.wait(10)
    assert len(table.reports()) == 1 and (await last_round(table)).report.orders[1].defence == 2
    assert "Round 2" in text(table.card(table.ada))


async def test_an_autopilot_that_fails_pauses_the_battle_and_keeps_the_order(table, monkeypatch, caplog):
    await table.duel(autopilot=True)
    with monkeypatch.context() as patch:
        patch.setattr(tactics, "choose_order", lambda *_: 1 / 0)
        await table.order(table.ada, defence=2)
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    caplog.clear()
    assert "paused" in text(*table.dms(table.gm))
    await table.act(table.gm, tools.resume)
    assert (await last_round(table)).report.orders[1].defence == 2


async def test_the_autopilots_claims_are_told_in_one_post_with_the_players(table):
    party = {"Ada": HARMLESS, "Bo": HARMLESS, "Cy": HARMLESS}
    await table.lobby(party, {"Orc": HARMLESS, "Imp": HARMLESS, "Rat": HARMLESS}, autopilot=True)
    for who in (table.bo, table.cy):
        await table.act(who, claims.prefer, None, [], anybody=True)
    await table.begin()
    before = len(table.posts())
    await table.claim(table.ada, "Orc")
    news, _board = table.posts()[before:]
    assert text(news).count("claims") >= 2


async def test_a_tap_that_arrives_in_time_counts_though_it_is_handled_after_the_deadline(world, monkeypatch):
    await scenes.duel(world)
    await world.run(world.gm, "order", **APART)
    card = world.card(world.ada)
    await world.env.advance_time(2 * HOUR - 3)
    service, lock_offer = world.bot.service, cards.lock_offer
    late = (await scenes.snapshot(world)).deadline + 2

    async def slowly(*args, **kwargs):
        service.now = lambda: late
        service.on_wake(0)
        await asyncio.to_thread(time.sleep, 0.5)  # Time enough for a worker that did not wait.
        return await lock_offer(*args, **kwargs)

    monkeypatch.setattr(cards, "lock_offer", slowly)
    await world.click(world.ada, card, labels(card)[0])
    snapshot = await scenes.snapshot(world)
    assert (snapshot.battle.round, snapshot.misses) == (2, {})
