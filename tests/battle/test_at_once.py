"""Actions at the same instant are both kept, or one is refused, and a round resolves once."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import simcord

from bot.store.database import Store
from bot.store.synced_commands import commands_digest, save_commands_digest
from tests.battle.scenes import forum_claiming, forum_orders, reports, snapshot
from tests.world import menu, plain


async def at_once(world, *actions, meanwhile=None):
    """Hand the bot every interaction before it has dealt with any."""
    env, settle = world.env, world.env._settle_internal

    async def do_not_wait(**_):
        pass

    env._settle_internal = do_not_wait
    results = [await action for action in actions]
    env._settle_internal = settle
    if meanwhile:
        await meanwhile(results)
    await env.settle()
    assert all(isinstance(result, simcord.InteractionResult) and result.acknowledged for result in results)
    return results


def everybodys_orders(world):
    players = [
        member.slash(world.channel, "order", note=member.name)
        for member in (world.ada, world.bo, world.cy, world.di)
    ]
    return [
        *players,
        *(world.gm.slash(world.channel, "order", fighter=name, note=name) for name in ("Knight", "Squire")),
    ]


async def test_six_orders_at_once_are_all_kept_and_the_round_is_played_once(world):
    await forum_orders(world)
    await at_once(world, *everybodys_orders(world))
    (report,) = reports(world)
    assert all(f"“{note}”" in plain(report) for note in ("ada", "bo", "cy", "di", "Knight", "Squire"))


async def test_orders_are_acknowledged_before_they_wait_for_the_database(world):
    await forum_orders(world)
    with closing(sqlite3.connect(world.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")

        async def unlock_once_acknowledged(results):
            for _ in range(100):
                await asyncio.sleep(0)
            assert all(result.acknowledged and "Locked" not in plain(result) for result in results)
            other.execute("ROLLBACK")

        await at_once(world, *everybodys_orders(world), meanwhile=unlock_once_acknowledged)
    assert len(reports(world)) == 1


async def test_of_two_claims_for_one_turn_the_second_is_kept_for_its_turn(world):
    await forum_claiming(world)

    def claim(member, value):
        card = world.card(member)
        return member.user.select(card, [value], custom_id=menu(card, "claim")["custom_id"])

    _, late = await at_once(world, claim(world.ada, "1:5"), claim(world.bo, "2:6"))
    assert "Hunter has picked Squire" in plain(late)
    assert len((await snapshot(world)).battle.pairs) == 1


async def test_a_double_click_on_begin_or_two_starts_do_the_thing_once(world):
    starts = await at_once(
        world, *(member.slash(world.channel, "battle start") for member in (world.gm, world.ada))
    )
    assert ["already has a battle" in plain(result) for result in starts] == [False, True]
    for side in ("party", "foes"):
        await world.run(world.gm, "battle add", name=side, side=side, pool=1, weapon="mace")
    await world.run(world.gm, "battle autopilot", on=False)
    _, second = await at_once(world, *(world.gm.click(world.board(), label="Begin") for _ in range(2)))
    assert "already begun" in plain(second)
    assert plain(*world.posts()).count("The battle begins") == 1


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "spikar.db")
    store.open()
    yield store
    await store.close()


async def test_concurrent_writers_lose_no_update_and_a_failure_undoes_only_its_own(store):
    async def count(db, fails):
        await save_commands_digest(db, 1, str(int(await commands_digest(db, 1) or 0) + 1))
        if fails:
            raise ZeroDivisionError

    writes = [store.write(lambda db, n=n: count(db, fails=n % 50 == 7)) for n in range(200)]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [n for n, result in enumerate(results) if result] == [7, 57, 107, 157]
    assert await store.read(lambda db: commands_digest(db, 1)) == "196"
