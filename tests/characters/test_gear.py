"""A sheet's gear is the same wherever it is shown, exported or used."""

import pytest

from bot.characters.parse.sheet_file import parse_sheet
from bot.characters.state.armoury import Armoury
from tests.characters.test_commands import FORM, SHEET, create, fighters, own
from tests.world import answers, labels, plain, privately

MAUL = {"name": "Maul", "optimal": "2", "damage": 3}
CLEAVER = b"\n[own_weapons.Cleaver]\noptimal = 2\ndamage = 4\n[own_armour.Scale]\nvalue = 2\n"


async def exported(world, member, **which):
    (file,) = answers(await world.run(member, "character export", **which))[0].attachments
    return parse_sheet(await file.read(), Armoury())


async def in_a_dm(member, **which):
    return plain(await member.user.slash("character show", **which))


async def test_a_change_reaches_every_sheet_that_took_the_gear_and_outlasts_it(world):
    await world.run(world.gm, "gear weapon", **MAUL)
    await world.run(world.gm, "gear armour", name="Scale", value=1)
    await create(world, world.bo, name="Benched", gear="mace, maul, scale")
    await create(world, world.bo, gear="maul")
    await world.ada.user.slash("character create", ready_made="Thief")
    await world.ada.submit_modal(await world.run(world.ada, "character edit"), FORM | {"gear": "maul"})
    await world.run(world.gm, "gear weapon", **MAUL | {"damage": 5})
    await world.run(world.gm, "gear armour", name="Scale", value=3)
    for _ in ("before", "after"):
        for member, which in ((world.ada, {}), (world.bo, {}), (world.bo, {"name": "Benched"})):
            assert "damage 5" in privately(await world.run(member, "character show", **which))
            assert "damage 5" in await in_a_dm(member, **which)
        benched = await exported(world, world.bo, name="Benched")
        assert (benched.spare[0].damage, benched.armour.value) == (5, 3)
        for name in ("Maul", "Scale"):
            await world.run(world.gm, "gear delete", name=name)


@pytest.mark.parametrize(("manages", "kept"), [(True, 6), (False, 3)])
async def test_only_a_gm_changes_for_good_a_weapon_that_a_sheet_brought_along(world, manages, kept):
    saver, flail = world.member("saver", manage_guild=manages), MAUL | {"name": "Flail", "damage": 6}
    await world.run(saver, "gear weapon", **flail)
    await world.run(world.ada, "character import", file=("a.toml", SHEET))
    assert (await exported(world, world.ada)).weapon.damage == 6
    await world.run(saver, "gear delete", name="Flail")
    assert (await exported(world, world.ada)).weapon.damage == kept


async def test_a_changed_weapon_keeps_what_is_not_given_again(world):
    admin = world.member("admin", manage_guild=True)

    async def saved(**figures):
        return privately(await world.run(admin, "gear weapon", **MAUL | figures)).partition(": ")[2]

    await saved(reach=4, balance=-1)
    assert await saved(damage=5) == "distance 2, reach 4, damage 5, balance −1"
    assert await saved(optimal="5") == "distance 5, damage 3, balance −1"
    assert await saved(balance=0) == "distance 2, damage 3"
    assert await saved(name="bow", optimal="5-8") == "distance 5–8, damage 3, balance −1, ranged"
    await world.run(world.ada, "character import", file=("a.toml", SHEET))
    assert await saved(name="Flail") == "distance 2, damage 3, balance −1"


async def test_a_sheets_own_gear_can_be_named_in_a_battle(world):
    await world.run(world.ada, "character import", file=("a.toml", SHEET.replace(b"Flail", b"bow") + CLEAVER))
    await world.run(world.gm, "battle start")
    offered = await world.ada.autocomplete(world.channel, "battle join", "weapon", "clea")
    assert [choice["value"] for choice in offered] == ["Cleaver"]
    await world.run(world.ada, "battle join", name="Åsa Nimblefoot", pool=5, weapon="cleaver", armour="scale")
    await world.run(world.gm, "battle add", foe="Orc")
    assert (await fighters(world))[0].weapon.damage == 4
    for who, found in ((world.gm, 1), (world.bo, 0)):
        assert len(await who.autocomplete(world.channel, "gm correct", "weapon", "clea")) == found
    for name in ("Åsa", "Orc"):
        await world.run(world.gm, "gm correct", fighter=name, weapon="bow", spare="Cleaver")
    held = [(one.weapon.ranged, one.spare[0].name) for one in await fighters(world)]
    assert held == [(False, "Cleaver"), (True, "Cleaver")]


@pytest.mark.parametrize(
    ("gear", "notes"),
    [
        ("mace, rope, lantern, 12 silver", "rope, lantern, 12 silver"),
        ("Flint and steel; 1,000 gold, mace and a @rope", "Flint and steel, 1,000 gold, a @rope"),
        ("mace +1, 20 arrows.", "mace +1, 20 arrows."),
    ],
)
async def test_what_is_no_weapon_or_armour_is_offered_a_place_in_the_notes(world, gear, notes):
    (refused,) = answers(await create(world, world.bo, gear=gear))
    assert f"Keep “{notes}” in the notes?" in plain(refused) and await own(world, world.bo) == []
    assert "Saved." in plain(await world.click(world.bo, refused, "Keep it in the notes"))
    form = await world.run(world.bo, "character edit")
    (refused,) = answers(await world.bo.submit_modal(form, FORM | {"gear": "mace, mail, a ruby"}))
    await world.click(world.bo, refused, "Keep it in the notes")
    sheet = await exported(world, world.bo)
    assert (sheet.weapon.name, sheet.armour.name, sheet.notes) == ("mace", "mail", f"{notes}\na ruby")


async def test_a_fault_in_real_gear_is_not_put_in_the_notes(world):
    (refused,) = answers(await create(world, world.bo, gear="mail, plate, tough 9, wary"))
    assert labels(refused) == ["Correct it"]


@pytest.mark.parametrize(
    ("saving", "figures"),
    [
        ("effect save", {}),
        ("foe save", {"pool": 3, "weapon": "bite"}),
        ("gear armour", {"value": 1}),
        ("character move", {"dice": "1d20"}),
    ],
)
async def test_nothing_is_deleted_by_a_part_of_its_name(world, saving, figures):
    await create(world, world.bo)
    await world.run(world.bo, saving, name="Great ball of fire", **figures)
    deleting = (saving, {"delete": True}) if "move" in saving else (f"{saving.split()[0]} delete", {})

    async def delete(name):
        return privately(await world.run(world.bo, deleting[0], name=name, **deleting[1]))

    assert await delete("fire") == "There is no “fire” here. Did you mean Great ball of fire?"
    assert "There is no" not in await delete("great ball of FIRE")
    assert "There is no" in await delete("Great ball of fire")
