"""Winding the outbox down."""

import asyncio

from bot.outbox.lanes import Slots


async def test_closed_slots_wait_for_their_holders_and_let_nobody_else_in():
    slots, entered, release = Slots(1, 3600), [], asyncio.Event()

    async def hold(key):
        async with slots.one(key, hurried=False):
            entered.append(key)
            await release.wait()

    first, second, closing = map(asyncio.create_task, (hold("first"), hold("second"), slots.close()))
    await asyncio.sleep(0)
    assert not closing.done()
    release.set()
    await asyncio.gather(first, closing)
    assert entered == ["first"] and not second.done()
    second.cancel()
