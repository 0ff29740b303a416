"""/privacy leaves out no table that says who somebody is."""

import json
import sqlite3
from contextlib import closing

from bot.characters.state.moves import Move
from bot.characters.store import standing_rulings
from bot.servers import absences
from tests.characters.test_commands import create
from tests.world import answers

# Discord's ids are integers. A new column of integers has to go in one of these two lists.
PERSONAL = {
    "absences": "user",
    "challengers": "user",
    "seats": "user dm_channel",
    "characters": "user",
    "active_characters": "user character",
    "sheet_drafts": "user",
    "party": "character",
    "appearances": "character",
    "standing_rulings": "character",
    "armoury": "owner",
    "checks": "user opponent",
    "calls": "user",
    "call_parts": "user",
    "effects": "owner",
}
IMPERSONAL = (
    "made_in lapses id guild channel battle wake seat position at lines_sent application seen wounds fighter "
    "brought added follows unkept over_after call cost removed until"
)


def query(world, sql):
    with closing(sqlite3.connect(world.database)) as db:
        return db.execute(sql).fetchall()


def everything(world):
    with closing(sqlite3.connect(world.database)) as db:
        return "\n".join(line for line in db.iterdump() if "sqlite_sequence" not in line)


async def test_every_column_that_could_hold_a_person_is_accounted_for(world):
    integers = query(
        world,
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' AND c.type LIKE '%INT%'",
    )
    unexplained = {(table, column) for table, column in integers if column not in IMPERSONAL.split()}
    listed = {(table, column) for table, columns in PERSONAL.items() for column in columns.split()}
    assert unexplained - {("outbox", "destination")} == listed


async def test_whatever_somebody_has_stored_is_exported_and_then_deleted(world):
    ada = world.member("owner", manage_guild=True)
    await create(world, ada, name="Zelda")
    await ada.submit_modal(await world.run(ada, "character notes"), {"notes": "A ruby"})
    await create(world, ada, name="Unsaved", attributes="strong 9")
    await world.run(ada, "foe save", name="Lich", pool=9, weapon="staff")
    await world.run(ada, "gear armour", name="Scale", value=2)
    await world.run(ada, "effect save", name="Fireball", cost=2)
    await world.run(ada, "roll", dice="3 vs 2 leaping")
    await world.run(world.bo, "roll", dice=f"3 against <@{ada.id}>")
    await world.run(ada, "call", dice="3 vs 2 sneaking")
    await world.click(ada, world.board(), "Roll")
    await world.run(world.gm, "call", dice="4 vs 1", who=f"<@{ada.id}>")
    await world.run(ada, "duel", opponent=world.bo)
    await world.run(world.gm, "battle start", title="Ambush")
    await world.run(ada, "battle join")
    await world.run(world.gm, "battle add", foe="Troll")
    await world.run(world.gm, "battle begin")
    await world.bot.service.store.write(lambda db: absences.note(db, ada.id, 2**40))
    (character,) = query(world, "SELECT id FROM characters")[0]
    ruled = (world.guild.id, character, Move("Hex", "3 vs 1"), "prone", 1, 0)
    await world.bot.service.store.write(lambda db: standing_rulings.save(db, *ruled))

    for table, columns in PERSONAL.items():
        for column in set(columns.split()) - {"dm_channel"}:
            assert query(world, f'SELECT 1 FROM {table} WHERE "{column}" IN ({ada.id}, {character})'), table
    (file,) = answers(await world.run(ada, "privacy export"))[0].attachments
    held = (await file.read()).decode()
    said = ("Zelda", "A ruby", "Unsaved", "Lich", "Scale", "Fireball", "leaping", "sneaking", "Ambush")
    assert [word for word in said if word not in held] == [] and str(world.bo.id) not in held
    assert json.loads(held)["standing_rulings"][0]["move"] == "Hex"
    assert json.loads(held)["kept_wounds"][0]["server"] == str(world.guild.id)

    await world.click(ada, answers(await world.run(ada, "privacy delete"))[0], "Delete my data")
    left = everything(world)
    traces = (ada.id, ada.user.dm_channel.id, "A ruby", "Unsaved", "Hex")
    assert [trace for trace in traces if str(trace) in left] == []
    assert query(world, "SELECT 1 FROM party UNION SELECT 1 FROM appearances") == []
    assert "Lich" in left and "Scale" in left


async def test_deleting_in_the_middle_of_a_duel_leaves_no_trace(world):
    await world.run(world.ada, "duel", foe="Goblin")
    await world.click(world.ada, answers(await world.run(world.ada, "privacy delete"))[0], "Delete my data")
    assert str(world.ada.id) not in everything(world)
    assert query(world, "SELECT open FROM battles") == [(0,)]
