"""Only its owner puts a character under a GM, and only its owner shows its notes."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import schema
from tests.battle.scenes import APART, HARMLESS
from tests.checks.loaded import last
from tests.world import answers, labels, plain, privately

FOR_THE_GM = "That is for the GM"


def as_format_2_stored_it(database, old):
    """Copy a database into the tables and columns that there were then."""
    schema.migrate(old, "0006")
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("ATTACH ? AS new", (str(database),))
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        for table in tables - {"alembic_version", "sqlite_sequence"}:
            columns = ", ".join(f'"{row[1]}"' for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT OR REPLACE INTO main.{table} SELECT {columns} FROM new.{table}")


@pytest.fixture
async def world(world):
    """Ada has a Thief with a secret."""
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.ada.submit_modal(await world.run(world.ada, "character notes"), {"notes": "A ruby"})
    return world


async def begin(world, gm):
    await world.run(gm, "battle rules", opening_distance=8)
    await world.run(gm, "battle begin")


async def joined(world, **options):
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", **options)
    await world.run(world.gm, "battle add", name="Orc", **HARMLESS)
    await begin(world, world.gm)


async def end_with_a_wound(world, gm):
    await world.run(gm, "gm correct", fighter="Thief", wounds=1)
    await world.run(gm, "gm correct", fighter="Orc", status="out")


async def played_under_the_gm(world):
    await joined(world)
    await world.run(world.gm, "gm correct", fighter="Thief", status="yielded")


async def opened_by(world, member):
    return privately(await world.run(member, "party", character="Thief"))


async def own_sheet(world):
    return privately(await world.run(world.ada, "character show"))


async def test_no_gm_reads_the_notes_until_their_owner_shows_them(world):
    await joined(world)
    for gm in (world.gm, world.member("admin", manage_guild=True)):
        opened = await opened_by(world, gm)
        assert "lockpicking" in opened and "ruby" not in opened
    await world.run(world.ada, "character show", share=True)
    assert "lockpicking" in plain(last(world)) and "ruby" not in plain(*world.posts())
    await world.run(world.ada, "character show", share=True, notes=True)
    assert "A ruby" in plain(last(world))


async def test_bringing_back_anothers_survivors_gives_no_rights_over_them(world):
    await played_under_the_gm(world)
    await world.run(world.cy, "battle start", **{"from": "last"})
    assert FOR_THE_GM in await opened_by(world, world.cy)
    await begin(world, world.cy)
    await world.run(world.ada, "battle yield")
    assert "Keep the wounds" not in labels(world.board())
    assert FOR_THE_GM in await opened_by(world, world.cy)


@pytest.mark.parametrize("same_gm", [True, False])
async def test_a_survivor_counts_under_the_same_gm_or_once_its_player_gives_an_order(world, same_gm):
    await played_under_the_gm(world)
    gm = world.gm if same_gm else world.cy
    await world.run(gm, "battle start", **{"from": "last"})
    await begin(world, gm)
    if not same_gm:
        await world.run(world.ada, "order", **APART)
    await end_with_a_wound(world, gm)
    await world.click(gm, world.board(), "Keep the wounds")
    assert "1 wound" in await opened_by(world, gm)


@pytest.mark.parametrize("how", ["handed", "renamed"])
async def test_a_gm_cannot_make_a_fighter_into_somebodys_character(world, how):
    await world.run(world.member("admin", manage_guild=True), "settings", keep_wounds=True)
    if how == "handed":
        await world.run(world.gm, "battle start")
        await world.run(world.gm, "battle add", name="Thief", side="party", **HARMLESS)
        await world.run(world.gm, "battle add", name="Orc", **HARMLESS)
        await world.run(world.gm, "gm hand", fighter="Thief", player=world.ada)
        await begin(world, world.gm)
    else:
        await joined(world, name="Dog", **HARMLESS)
        await world.run(world.gm, "gm rename", fighter="Dog", name="Thief")
    await world.run(world.ada, "order", **APART)
    await end_with_a_wound(world, world.gm)
    assert "wound" not in await own_sheet(world)
    assert "No character has played here" in privately(await world.run(world.gm, "party"))


@pytest.mark.parametrize("how", ["added", "took over", "inherited"])
async def test_a_gm_who_came_after_the_character_has_only_the_battle(world, how):
    later = world.member("mod", manage_channels=True)
    await world.run(world.gm, "battle start")
    await world.run(later, "battle join", name="Dog", **HARMLESS)
    await world.run(world.ada, "battle join")
    await world.run(world.gm, "battle add", name="Orc", **HARMLESS)
    await begin(world, world.gm)
    if how == "added":
        await world.run(world.gm, "gm add_gm", person=later)
    elif how == "took over":
        await world.run(later, "gm take_over")
    else:
        await world.click(world.gm, answers(await world.run(world.gm, "privacy delete"))[0], "Delete my data")
    assert FOR_THE_GM in await opened_by(world, later)
    assert await later.autocomplete(world.channel, "party", "character", "") == []
    await end_with_a_wound(world, later)
    await world.click(later, world.board(), "Keep the wounds")
    assert "1 wound" in await own_sheet(world)


async def roll_for_ada(world, caller, dice):
    await world.run(caller, "call", dice=dice, who=world.ada.mention)
    (answer,) = (await world.click(caller, last(world), "GM: roll for the absent")).followups
    return answer


async def test_rolling_for_the_absent_neither_reads_nor_enrols_a_strangers_character(world):
    await roll_for_ada(world, world.cy, "3 vs 1")
    asked = await roll_for_ada(world, world.cy, "agile + lockpicking vs 1")
    form = await world.choose(world.cy, asked, "call_for", str(world.ada.id))
    await world.cy.submit_modal(form, {"dice": "2"})
    assert plain(*world.posts()).count("rolled by the GM") == 2
    assert "Thief" not in f"{plain(*world.posts())} {asked.components}"
    assert "No character has played here" in privately(await world.run(world.cy, "party"))


async def test_only_the_characters_gm_rolls_from_its_sheet(world):
    await joined(world)
    assert "give their dice" in plain(await roll_for_ada(world, world.cy, "agile + lockpicking vs 1"))
    await roll_for_ada(world, world.gm, "agile + lockpicking vs 1")
    assert "= 7 dice" in plain(last(world))


@pytest.mark.parametrize(
    "name", ["sword", "Axe", "knife", "svärd", "leather armor", "two daggers", "a spear", "mace and shield"]
)
async def test_opening_a_lobby_lets_nobody_redefine_the_games_words(world, name):
    await world.run(world.cy, "battle start")
    assert "Manage Server" in privately(
        await world.run(world.cy, "gear weapon", name=name, optimal="1", damage=0)
    )
    assert "Manage Server" in privately(await world.run(world.cy, "gear armour", name=name, value=0))


async def test_no_member_redefines_the_gear_of_anothers_character(world):
    sheet = b"name = 'Eir'\nmelee = 4\nweapon = 'Sting'\n[own_weapons.Sting]\noptimal = 1\ndamage = 3"
    await world.run(world.ada, "character import", file=("eir.toml", sheet))
    await world.run(world.ada, "roll", dice="melee")
    sting = {"name": "sting", "optimal": "1", "damage": 0}
    assert "Manage Server" in privately(await world.run(world.cy, "gear weapon", **sting))
    assert "Manage Server" not in privately(await world.run(world.ada, "gear weapon", **sting))


async def test_after_an_upgrade_a_gm_still_has_the_party_but_not_its_notes(world):
    await joined(world)
    await end_with_a_wound(world, world.gm)
    as_format_2_stored_it(world.database, world.database.with_name("old.db"))
    world.config_file.write_text('database = "old.db"')
    await world.restart()
    assert "Thief (1 wound)" in plain(await world.click(world.gm, world.board(), "Keep the wounds"))
    sheet = await opened_by(world, world.gm)
    assert "lockpicking" in sheet and "ruby" not in sheet
    assert FOR_THE_GM in await opened_by(world, world.cy)
