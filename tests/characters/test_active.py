"""Each server has its own active character."""

import sqlite3
from contextlib import closing

import pytest

from tests.world import answers, plain, privately


@pytest.fixture
async def world(world):
    """Ada is also in a second server. `world.places` are her and a channel in each, and in her DM."""
    other = world.env.create_guild("Other")
    channel, ada = other.create_text_channel("games"), other.add_member(world.ada.user)
    await world.env.settle()
    world.places = {"here": (world.ada, world.channel), "there": (ada, channel)}
    return world


async def run(world, place, command, **options):
    if place == "dm":
        return await world.ada.user.slash(command, **options)
    member, channel = world.places[place]
    return await world.run(member, command, channel=channel, **options)


async def rollers(world):
    """Who rolls here, there and in the DM."""
    rolled = [plain(await run(world, place, "roll", dice="strong")) for place in ("here", "there", "dm")]
    return [next((name for name in ("Thief", "Knight", "Guard") if name in one), None) for one in rolled]


async def test_a_choice_in_one_server_changes_nothing_in_another(world):
    await run(world, "here", "character create", ready_made="Thief")
    assert await rollers(world) == ["Thief", "Thief", "Thief"]
    await run(world, "there", "character create", ready_made="Knight")
    assert await rollers(world) == ["Thief", "Knight", "Knight"]
    await run(world, "dm", "character create", ready_made="Guard")
    await run(world, "there", "character switch", name="Thief")
    await run(world, "here", "character switch", name="Knight")
    assert await rollers(world) == ["Knight", "Thief", "Guard"]
    for place, name in (("here", "Knight"), ("there", "Thief")):
        assert f"{name} (active)" in privately(await run(world, place, "character list"))
        assert f"Here is {name}" in privately(await run(world, place, "character export"))
        assert name in str((await run(world, place, "character edit")).modal)


async def test_what_was_active_everywhere_before_stays_so_until_another_is_chosen_there(world):
    for name in ("Guard", "Thief"):
        await run(world, "dm", "character create", ready_made=name)
    with closing(sqlite3.connect(world.database)) as db, db:
        db.execute("DELETE FROM active_characters")
    assert await rollers(world) == ["Thief", "Thief", "Thief"]
    await run(world, "there", "character create", ready_made="Knight")
    assert (await rollers(world))[:2] == ["Thief", "Knight"]


async def test_nobody_takes_the_place_of_a_deleted_character(world):
    await run(world, "here", "character create", ready_made="Thief")
    await run(world, "there", "character create", ready_made="Knight")
    (asked,) = answers(await run(world, "there", "character delete", name="Knight"))
    assert "no active character here" in plain(await world.click(world.places["there"][0], asked, "Delete"))
    assert await rollers(world) == ["Thief", None, None]


async def test_only_the_character_who_rolled_in_a_server_is_listed_there(world):
    await run(world, "here", "character create", ready_made="Thief")
    await run(world, "there", "character create", ready_made="Knight")
    await rollers(world)
    listed = privately(await run(world, "there", "party"))
    assert "Knight" in listed and "Thief" not in listed


async def test_as_rolls_any_of_ones_own_characters_with_its_traits_and_moves(world):
    for name in ("Knight", "Priest", "Thief"):
        await run(world, "here", "character create", ready_made=name)
    assert "Knight: strong 2 + riding 2 = 4" in plain(
        await run(world, "here", "roll", dice="strong + riding", **{"as": "riddaren"})
    )
    assert "healing 2 = 7" in plain(await run(world, "here", "roll", dice="Heal", **{"as": "Priest"}))
    assert "Thief" not in privately(await run(world, "here", "party"))
    offered = await world.ada.autocomplete(world.channel, "roll", "as", "")
    assert [choice["value"] for choice in offered][:4] == ["Knight", "Priest", "Thief", "Goblin"]
    assert (await rollers(world))[0] == "Thief"
