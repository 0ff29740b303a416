"""A damaged roll, call, effect or party stops nothing else."""

import json

import pytest

from bot.parsing.lengths import DAY
from tests.battle.scenes import HARMLESS, duel, quiet_round, snapshot
from tests.battle.test_faults import sql
from tests.world import answers, plain, privately


def spoil(world, table, column, where="1"):
    sql(world, f"UPDATE {table} SET {column} = CAST(x'ff' AS TEXT) || {column} WHERE {where}")


async def zero_page(world, table):
    await world.bot.service.store.close()
    sql(world, "PRAGMA wal_checkpoint(TRUNCATE)")
    ((page,),) = sql(world, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with world.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    await world.restart()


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


@pytest.mark.parametrize("table", ["effects", "checks"])
async def test_people_can_roll_whatever_page_is_damaged(world, table):
    await world.run(world.gm, "effect save", name="Fireball")
    await zero_page(world, table)
    assert "difficulty 3" in plain(await world.run(world.ada, "roll", dice="5 vs 3"))


async def test_old_calls_are_deleted_although_old_rolls_cannot_be(world):
    await world.run(world.gm, "call", dice="5 vs 3")
    await world.run(world.gm, "roll", dice="5 vs 3")
    sql(world, "UPDATE calls SET at = at - ?", 31 * DAY)
    sql(world, "UPDATE checks SET at = at - ?", 31 * DAY)
    await zero_page(world, "checks")
    assert sql(world, "SELECT id FROM calls") == []


@pytest.mark.parametrize("table", ["party", "appearances", "characters"])
async def test_a_battle_ends_although_its_wounds_cannot_be_kept(world, table):
    await world.run(world.member("admin", manage_guild=True), "settings", keep_wounds=True)
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join")
    await world.run(world.gm, "battle add", name="Orc", **HARMLESS)
    await world.run(world.gm, "battle begin")
    await zero_page(world, table)
    await world.run(world.gm, "gm yield", side="foes")
    ended = await snapshot(world)
    assert (ended.battle.winner, ended.keeping) == ("party", None)


async def test_the_rest_of_somebodys_data_is_handed_over_and_deleted(world):
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.ada, "roll", dice="5 vs 3")
    await world.run(world.ada, "battle start")
    await zero_page(world, "checks")
    held = await exported(world, world.ada)
    assert (held["checks"], len(held["characters"]), len(held["battles"])) == ({"damaged": True}, 1, 1)
    (question,) = answers(await world.run(world.ada, "privacy delete"))
    assert "not all of your data" in privately(await world.click(world.ada, question, "Delete my data"))
    assert [sql(world, f"SELECT * FROM {table}") for table in ("characters", "seats")] == [[], []]


async def test_a_bad_byte_in_a_log_or_an_effect_spoils_no_export(world):
    await duel(world)
    await quiet_round(world)
    await world.run(world.ada, "effect save", name="Mist")
    spoil(world, "effects", "name")
    spoil(world, "log", "step")
    held = await exported(world, world.ada)
    assert held["checks"][0]["effect"].endswith("Mist") and held["battles"][0]["title"] == "The ford"
