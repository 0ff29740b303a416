"""A roll, call or effect that cannot be parsed stops nothing else."""

import json

import pytest

from tests.battle.scenes import duel, quiet_round
from tests.battle.test_faults import sql
from tests.world import answers, plain, privately


def spoil(world, table, column, where="1"):
    sql(world, f"UPDATE {table} SET {column} = CAST(x'ff' AS TEXT) || {column} WHERE {where}")


async def exported(world, member):
    (answer,) = answers(await world.run(member, "privacy export"))
    return json.loads(await answer.attachments[0].read())


@pytest.mark.parametrize(
    ("command", "table", "button"), [("roll", "checks", "Roll again"), ("call", "calls", "Roll")]
)
async def test_a_damaged_roll_or_call_says_so_and_spoils_no_export(world, command, table, button):
    await world.run(world.ada, command, dice="5 vs 3")
    spoil(world, table, command)
    assert f"That {command} is damaged" in privately(await world.click(world.ada, world.posts()[-1], button))
    assert [held["damaged"] for held in (await exported(world, world.ada))["checks"]] == [True]


async def test_somebody_whose_part_in_a_call_is_damaged_is_asked_again(world):
    await world.run(world.gm, "call", dice="5 vs 3", who=f"{world.ada.mention} {world.bo.mention}")
    await world.click(world.ada, world.posts()[-1], "Roll")
    spoil(world, "call_parts", "part", f"user = {world.ada.id}")
    await world.click(world.bo, world.posts()[-1], "Roll")
    assert f"{world.ada.mention} has yet to roll" in plain(world.posts()[-1])
    await world.click(world.ada, world.posts()[-1], "Roll")
    assert "of 2 made it" in plain(world.posts()[-1])


@pytest.mark.parametrize("column", ["name", "cost"])
async def test_a_damaged_effect_hides_no_other(world, column):
    for name in ("Fireball", "Mist"):
        await world.run(world.gm, "effect save", name=name, cost=2)
    spoil(world, "effects", column, "key = 'mist'")
    listed = privately(await world.run(world.ada, "effect list"))
    assert "Fireball" in listed and "Mist" not in listed


async def test_a_bad_byte_in_a_log_or_an_effect_spoils_no_export(world):
    await duel(world)
    await quiet_round(world)
    await world.run(world.ada, "effect save", name="Mist")
    spoil(world, "effects", "name")
    spoil(world, "log", "step")
    held = await exported(world, world.ada)
    assert held["checks"][0]["effect"].endswith("Mist") and held["battles"][0]["title"] == "The ford"
