"""/character, /foe and /gear on a simulated Discord."""

from pathlib import Path

import pytest

from bot.battle.store import battles
from bot.characters.actions import characters, foes
from bot.characters.state.sheet import Sheet
from bot.characters.store import characters as saved
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.servers.people import Person, Place
from tests.world import answers, plain, privately

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEET = (EXAMPLES / "sheet.toml").read_bytes()
FORM = {
    "name": "*Bo*",
    "attributes": "strong 2",
    "skills": "fighting 2 (swords 1)",
    "melee": "strong + swords",
    "gear": "longsword, mail, shield, dagger",
}
FLAIL = {"name": "Flail", "optimal": "2-3", "damage": 3}


async def create(world, member, **changes):
    return await member.submit_modal(await world.run(member, "character create"), FORM | changes)


async def own(world, member):
    return await characters.of_user(world.bot.service.store, member.id)


async def saved_foes(store, guild):
    return (await foes.listed(store, Person(1, manages_server=True), Place(1, guild)))[0]


async def fighters(world):
    stored = await world.bot.service.store.read(lambda db: battles.open_in(db, world.channel.id))
    return list(stored.snapshot.battle.fighters.values())


async def test_one_form_makes_a_character_that_rolls(world):
    assert "Saved. *Bo* is your active character" in privately(await create(world, world.bo))
    rolled = plain(await world.run(world.bo, "roll", dice="strong + swords vs 2"))
    assert "*Bo*: strong 2 + fighting 2 + swords 1 = 5 dice" in rolled
    offered = await world.bo.autocomplete(world.channel, "roll", "dice", "strong + sw")
    assert [choice["value"] for choice in offered] == ["strong + swords"]
    assert "no active character" in privately(await world.run(world.ada, "roll", dice="strong + swords"))


async def test_a_refused_form_comes_back_as_it_was_typed_for_a_day(world):
    refused = await create(world, world.bo, attributes="strong 7")
    assert "Not saved. Attributes:" in privately(refused) and await own(world, world.bo) == []
    await world.restart()
    form = await world.click(world.bo, answers(refused)[-1], "Correct it")
    assert "strong 7" in str(form.modal) and FORM["gear"] in str(form.modal)
    await world.env.advance_time(DAY + 1)
    assert "no longer kept" in privately(await world.click(world.bo, answers(refused)[-1], "Correct it"))


async def test_ready_made_characters_are_picked_listed_and_switched(world):
    (offer,) = answers(await world.run(world.ada, "character list"))
    await world.choose(world.ada, offer, "sheet_ready", "Thief")
    for _ in range(2):
        await world.run(world.ada, "character create", ready_made="Knight")
    listed = privately(await world.run(world.ada, "character list"))
    assert "Thief: pool 4" in listed and listed.count("Knight (active): pool 7") == 1
    await world.run(world.ada, "character switch", name="thief")
    assert "= 7 dice" in plain(await world.run(world.ada, "roll", dice="agile + lockpicking"))
    await world.run(world.ada, "character show", name="knight", share=True)
    assert "Poleaxe: distance 3–4" in plain(world.posts()[-1])


async def test_deleting_asks_first_and_old_forms_and_buttons_then_change_nothing(world):
    await create(world, world.bo)
    form = await world.run(world.bo, "character edit")
    first, second = [answers(await world.run(world.bo, "character delete", name="*Bo*"))[0] for _ in range(2)]
    assert len(await own(world, world.bo)) == 1
    await world.click(world.bo, first, "Delete")
    await create(world, world.bo)
    assert "has been deleted" in privately(await world.click(world.bo, second, "Delete"))
    assert "has been deleted" in privately(await world.bo.submit_modal(form, FORM | {"melee": "1"}))
    (kept,) = await own(world, world.bo)
    assert kept.sheet.fighter().pool == 5
    with pytest.raises(Refused):
        await characters.delete(world.bot.service.store, world.ada.id, kept.id)


async def test_an_export_imports_to_the_same_sheet_and_replaces_only_when_asked(world):
    await world.run(world.ada, "character import", file=("asa.toml", SHEET))
    (file,) = answers(await world.run(world.ada, "character export"))[0].attachments
    await world.run(world.bo, "character import", file=(file.filename, await file.read()))
    assert (await own(world, world.bo))[0].sheet == (await own(world, world.ada))[0].sheet
    changed = ("asa.toml", SHEET.replace(b"agile = 2", b"agile = 0"))
    assert "already have" in privately(await world.run(world.bo, "character import", file=changed))
    await world.run(world.bo, "character import", file=changed, replace=True)
    assert [character.sheet.fighter().pool for character in await own(world, world.bo)] == [3]
    assert "too large" in privately(await world.run(world.bo, "character import", file=("a", b"#" * 70_000)))


async def test_a_person_has_at_most_25_characters_and_can_have_them_forgotten(world):
    store, user = world.bot.service.store, world.bo.id
    for number in range(25):
        await characters.create(store, user, Sheet(f"Number {number}"))
    assert "You can have 25" in privately(await create(world, world.bo))
    assert "Number 24 (active)" in privately(await world.run(world.bo, "character list"))
    assert len(await store.read(lambda db: saved.held_about(db, user))) == 27
    await store.write(lambda db: saved.forget(db, user))
    assert await store.read(lambda db: saved.held_about(db, user)) == []


async def test_foes_follow_their_gear_and_are_imported_whole_or_not_at_all(world):
    admin, store = world.member("admin", manage_guild=True), world.bot.service.store
    await world.run(admin, "gear weapon", **FLAIL)
    await world.run(admin, "foe save", name="Ogre", pool=6, weapon="flail", wounds=1)
    await world.run(admin, "foe save", name="Ogre", wounds=0)
    await world.run(admin, "gear weapon", **FLAIL | {"damage": 5})
    assert "already has" in privately(await world.run(admin, "gear armour", name="flail", value=1))
    await world.run(admin, "gear delete", name="flail")
    roster = (EXAMPLES / "roster.csv").read_bytes()
    assert "Line 7" in privately(
        await world.run(admin, "foe import", file=("r.csv", roster + b"X,foes,3,stick"))
    )
    (ogre,) = await saved_foes(store, world.guild.id)
    assert (ogre.pool, ogre.weapon.damage, ogre.wounds) == (6, 5, 0)
    await world.run(admin, "foe import", file=("r.csv", roster))
    await world.run(admin, "foe delete", name="ogre")
    assert [foe.name for foe in await saved_foes(store, world.guild.id)] == [
        "Captain Björn",
        "Deserter",
        "Pikeman",
        "Scout",
        "Sellsword",
    ]
    assert await saved_foes(store, world.guild.id + 1) == []


async def test_a_battle_takes_the_servers_figures_and_keeps_them(world):
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "gear weapon", **FLAIL | {"damage": 2})
    await world.run(world.gm, "foe save", name="Ogre", pool=6, weapon="Flail")
    await world.run(world.ada, "character import", file=("asa.toml", SHEET))
    await world.run(world.ada, "battle join")
    await world.run(world.gm, "battle add", name="Ogre")
    await world.run(world.gm, "battle begin")
    before = await fighters(world)
    assert [(f.name, f.pool, f.weapon.damage) for f in before] == [("Åsa Nimblefoot", 5, 2), ("Ogre", 6, 2)]
    await world.run(world.gm, "gear weapon", **FLAIL | {"damage": 9})
    assert "Saved" in privately(
        await world.ada.submit_modal(await world.run(world.ada, "character edit"), FORM)
    )
    assert await fighters(world) == before
