"""/settings, /help and /privacy."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.parsing.lengths import DAY
from tests.battle.scenes import (
    APART,
    HARMLESS,
    awaited,
    duel,
    lobby,
    quiet_round,
    reports,
    snapshot,
    two_on_one,
)
from tests.world import answers, labels, plain, privately


async def forget(world, member):
    (question,) = answers(await world.run(member, "privacy delete"))
    assert "deleted" in privately(await world.click(member, question, "Delete my data"))


def traces(world, member):
    with closing(sqlite3.connect(world.database)) as database:
        return [line for line in database.iterdump() if str(member.id) in line]


async def test_settings_give_new_battles_their_pace_and_house_rules(world):
    admin = world.member("admin", manage_guild=True)
    (panel,) = answers(await world.run(admin, "settings", pace="slow"))
    (panel,) = answers(await world.click(admin, panel, "House rules"))
    await world.choose(admin, panel, "server_rule", "4, 5 and 6 are spikes")
    await world.restart()
    await world.run(world.gm, "battle start")
    assert ((await snapshot(world)).pace, (await snapshot(world)).battle.rules.spike_on) == (DAY, 4)


@pytest.mark.parametrize(
    ("typed", "shown"), [("est", "America/New_York\n"), ("GMT+2", "UTC+02:00, without summer time")]
)
async def test_a_time_zone_is_offered_and_shown_as_it_is_understood(world, typed, shown):
    admin = world.member("admin", manage_guild=True)
    first, *_ = await admin.autocomplete(world.channel, "settings", "time_zone", typed)
    for given in (typed, first["name"], first["value"]):
        assert shown in privately(await world.run(admin, "settings", time_zone=given, quiet_hours="22-7"))


async def test_one_wrong_setting_saves_none(world):
    admin = world.member("admin", manage_guild=True)
    assert "Unknown time zone" in privately(
        await world.run(admin, "settings", pace="slow", time_zone="Atlantis")
    )
    assert "Up to 2 hours" in privately(await world.run(admin, "settings"))


async def test_settings_need_manage_server_even_if_the_command_is_opened_to_all(world):
    command = world.env.backend.find_command("settings", world.guild.id)
    world.guild.set_command_permissions(int(command["id"]), {world.ada: True})
    assert "Manage Server" in privately(await world.run(world.ada, "settings", pace="slow"))


async def test_the_gm_role_may_take_over_a_battle(world):
    role = world.guild.create_role("Masters")
    master = world.guild.add_member(world.env.create_user("master"), roles=[role])
    await duel(world)
    assert "GM role" in privately(await world.run(master, "gm take_over"))
    await world.run(world.member("admin", manage_guild=True), "settings", gm_role=role)
    assert "takes over as GM" in privately(await world.run(master, "gm take_over"))


async def test_help_is_linked_from_the_card_and_works_a_round(world):
    await duel(world)
    result = await world.press(world.ada, "More", "Help")
    (page,) = answers(result)
    pages = {}
    for label in set(labels(page)) - {"Try a first fight"}:
        pages[label] = plain(await world.click(world.ada, page, label))
    assert len(set(pages.values())) == 9
    assert "Thief strikes Squire" in pages["A worked round"] and "a wound" in pages["A worked round"]
    assert "spike" in privately(await world.run(world.bo, "help"))


async def test_privacy_exports_a_persons_own_data_and_nobody_elses(world):
    await duel(world)
    await world.run(world.ada, "order", note="played", **APART)
    await quiet_round(world, world.gm)
    await world.run(world.ada, "order", note="still hidden")
    (message,) = answers(await world.run(world.ada, "privacy export"))
    data = await message.attachments[0].read()
    (fighter,) = json.loads(data)["battles"][0]["fighters"]
    assert (fighter["orders"]["1"]["note"], fighter["plan"]["order"]["note"]) == ("played", "still hidden")
    assert message.ephemeral and str(world.gm.id).encode() not in data


async def test_a_deleted_player_leaves_no_trace_and_the_battle_goes_on(world):
    await two_on_one(world)
    await world.run(world.bo, "roll", dice="5 vs 3 sneak")
    assert traces(world, world.bo)
    await quiet_round(world)
    await forget(world, world.bo)
    assert traces(world, world.bo) == []
    assert "The autopilot played Bo" in plain(*reports(world))
    assert await awaited(world) == ["Ada", "Orc"]


@pytest.mark.parametrize("begin", [False, True])
async def test_a_deleted_gm_is_succeeded_by_a_player(world, begin):
    await (duel(world) if begin else lobby(world, {"Ada": HARMLESS}, {"Orc": HARMLESS}))
    await forget(world, world.gm)
    assert traces(world, world.gm) == []
    await world.run(world.ada, "battle begin")
    await world.run(world.ada, "order", fighter="Ada")
    assert len(reports(world)) == 1


async def test_stored_rolls_are_deleted_after_a_week_even_if_nobody_rolls_again(world):
    await world.run(world.bo, "roll", dice="5")
    await world.env.advance_time(6 * DAY)
    assert traces(world, world.bo)
    await world.env.advance_time(2 * DAY)
    assert traces(world, world.bo) == []


async def test_a_battle_whose_only_person_is_deleted_is_closed_and_then_deleted(world):
    await lobby(world, {}, {"Orc": HARMLESS}, title="Their own")
    await world.run(world.gm, "battle add", name="Elf", side="party", **HARMLESS)
    await world.run(world.gm, "battle begin")
    await world.run(world.gm, "gm resolve")
    await forget(world, world.gm)
    assert "lobby is open" in privately(await world.run(world.ada, "battle start", title="The next"))
    await world.env.advance_time(DAY)
    with closing(sqlite3.connect(world.database)) as database:
        dump = "".join(database.iterdump())
    assert "The next" in dump and "Their own" not in dump and "Orc" not in dump


async def test_what_is_deleted_is_gone_from_the_files_too(world):
    def on_disk():
        return b"".join(
            path.read_bytes() for path in world.database.parent.glob("spikar.db*") if "shm" not in path.name
        )

    await world.run(world.bo, "roll", dice="5", label="a private matter")
    await lobby(world, {"Ada": HARMLESS, "Boromund": HARMLESS}, {})
    assert b"a private matter" in on_disk() and b"Boromund" in on_disk()
    await forget(world, world.bo)
    assert b"a private matter" not in on_disk() and b"Boromund" not in on_disk()
