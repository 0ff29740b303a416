"""Saving a roll as a move, and rolling it by name."""

import pytest
from simcord.components import walk_components

from bot.characters.actions import characters
from bot.characters.store import party
from tests.characters.test_commands import FORM
from tests.checks.loaded import last
from tests.checks.typist import Typist, described
from tests.world import answers, plain, privately


@pytest.fixture
async def thief(world):
    return await Typist(world).as_thief()


async def save(world, name, button="Save as move", roll=None):
    """Press the button under a roll, and send its form with the dice that it suggests."""
    form = await world.click(world.cy, roll or last(world), button)
    (dice,) = (part for part in walk_components(form.modal["components"]) if part.get("custom_id") == "dice")
    return plain(await world.cy.submit_modal(form, {"name": name, "dice": dice["value"]}))


@pytest.mark.parametrize(
    ("command", "typed", "reading"),
    [
        ("roll", "agile + lockpicking + 1 vs 3 the vault", "8 vs 3 move Trick"),
        ("roll", "6 against 4 aside 2 for speed", "4 against 4 aside 2 speed move Trick"),
        ("roll", "3#5 vs 1", "5 vs 1 x3 move Trick"),
        ("roll", "Pick lock +2", "9 vs 2 move Trick"),
        ("roll", "2d6+3", "5 move Trick"),
        ("dice", "2d6+3", "sum 2d6 + 3 #Trick"),
        ("dice", "1d20+4 adv vs 15; 1d8 damage", "sum 2d20kh1 + 4 total >= 15 #Trick; 1d8 #damage"),
    ],
)
async def test_any_roll_can_be_saved_and_is_then_rolled_by_name(world, thief, command, typed, reading):
    await thief.reading(command, typed)
    await world.restart()
    assert "`/roll Trick`" in await save(world, "Trick")
    assert await thief.reading("roll", "trick") == reading


async def test_each_action_of_a_split_and_a_private_roll_can_be_saved(world, thief):
    await world.run(world.cy, "split", first="agile + lockpicking vs 2", second="4 vs 1", first_dice=4)
    await save(world, "Fiddle", "Save action 1")
    assert await thief.reading("roll", "Fiddle") == "7 vs 2 move Fiddle"
    (hidden,) = answers(await world.run(world.cy, "roll", dice="4 vs 1 private"))
    await save(world, "Peek", roll=hidden)
    assert await thief.reading("roll", "Peek") == "4 vs 1 move Peek"


async def test_saving_needs_ones_own_roll_a_character_and_a_free_name(world, thief):
    await thief.reading("roll", "5 vs 3")
    assert "somebody else's" in privately(await world.click(world.bo, last(world), "Save as move"))
    for name in ("agile", "aside", "2d6", "private"):
        assert "already means something" in await save(world, name)
    await world.run(world.bo, "roll", dice="5")
    assert "/character create" in privately(await world.click(world.bo, last(world), "Save as move"))


async def test_a_move_takes_what_is_added_after_it(world, thief):
    await world.run(world.cy, "character move", name="Bow", dice="1d8+2")
    for typed, reading in {
        "Bow +1": "sum 1d8 + 2 + 1 #Bow",
        "bow + 1d6 sneak attack": "sum 1d8 + 2 + 1d6 #Bow · sneak attack",
        "Bow*2": "sum (1d8 + 2) × 2 #Bow",
        "3#Bow": "sum 1d8 + 2 x3 #Bow",
        "Bow vs 6 private": "sum 1d8 + 2 total >= 6 #Bow private",
        "Bow; Bow": "sum 1d8 + 2 #Bow; 1d8 + 2 #Bow",
        "Backstab - 1 vs 4": "3 vs 4 move Backstab",
    }.items():
        assert await thief.reading("roll", typed) == reading


async def test_aside_after_a_move_opens_the_menus_and_rolls_it(world, thief):
    (menus,) = answers(await world.run(world.cy, "roll", dice="Pick lock aside"))
    picked = await world.choose(world.cy, menus, "roll_pick", "Leave no trace")
    await world.click(world.cy, picked.response, "Roll")
    assert described(thief.last_roll()) == "6 vs 2 aside 1 leave no trace move Pick lock"


async def test_a_move_follows_the_sheets_wounds_and_traits(world, thief):
    store = world.bot.service.store
    own = await characters.find(store, world.cy.id, "Thief")
    await store.write(lambda db: party.set_wounds(db, world.guild.id, own.id, 2))
    assert await thief.reading("roll", "Pick lock +1") == "6 vs 2 move Pick lock"
    changed = FORM | {
        "name": "Thief",
        "attributes": "agile 1",
        "skills": "thievery 2 (lockpicking 2)",
        "melee": "4",
    }
    await world.cy.submit_modal(await world.run(world.cy, "character edit"), changed)
    assert await thief.reading("roll", "Pick lock") == "3 vs 2 move Pick lock"


async def test_autocomplete_offers_moves_first(world, thief):
    await world.run(world.cy, "character move", name="Longbow", dice="1d8+2")

    async def offered(command, typed):
        return [one["value"] for one in await world.cy.autocomplete(world.channel, command, "dice", typed)]

    assert (await offered("roll", ""))[:3] == ["Backstab", "Pick lock", "Longbow"]
    assert (await offered("roll", "lo"))[:3] == ["Longbow", "Pick lock", "lockpicking"]
    assert "Longbow" not in await offered("odds", "")
