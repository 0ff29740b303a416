"""A row that cannot be parsed, or a message that cannot be worded, spoils only itself."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from bot.battle.store.inspection import unreadable_rows
from bot.parsing.lengths import DAY, HOUR
from bot.ui.pages import Page
from bot.ui.post import Button, ref
from tests.battle.scenes import awaited, duel, quiet_round, reports, snapshot
from tests.battle.test_faults import sql, told
from tests.world import answers, plain, privately


def bad_byte(world, battle):
    spoiled = "CAST(replace(CAST(snapshot AS BLOB), 'ford', x'66ff7264') AS TEXT)"
    sql(world, f"UPDATE battles SET snapshot = {spoiled} WHERE id = ?", battle)


async def test_a_battle_with_a_bad_byte_stops_no_other_its_gm_is_told_and_it_can_be_ended(world):
    other = world.guild.create_text_channel("other")
    await duel(world)
    await duel(world, channel=other, title="The bridge")
    ((battle,),) = sql(world, "SELECT id FROM battles WHERE channel = ?", world.channel.id)
    assert unreadable_rows(world.database) == []
    bad_byte(world, battle)
    (line,) = unreadable_rows(world.database)
    assert line.startswith(f"battles: id {battle} (")
    await world.restart()
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world, other)) == 1 and told(world).count("cannot be read") == 1
    assert "The bridge" in privately(await world.run(world.ada, "battle mine"))
    await world.restart()
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "Set it aside")
    await world.restart()
    await duel(world)
    assert await awaited(world) == ["Ada", "Orc"]


@pytest.mark.parametrize("stored", ["{", '{"quiet": [1, 2], "time_zone": "Nowhere/Land"}'])
async def test_unreadable_settings_give_the_defaults_and_the_gm_is_told_once(world, stored):
    await duel(world)
    sql(world, "INSERT OR REPLACE INTO servers VALUES (?, ?)", world.guild.id, stored)
    assert unreadable_rows(world.database) == [f"servers: guild {world.guild.id} (settings)"]
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world)) == 1 and told(world).count("settings cannot be read") == 1
    await world.run(world.member("admin", manage_guild=True), "settings", time_zone="Stockholm")
    assert unreadable_rows(world.database) == []


@pytest.mark.parametrize("error", [LookupError, ZeroDivisionError])
async def test_what_cannot_be_worded_is_said_plainly_and_the_battle_goes_on(
    world, monkeypatch, caplog, error
):
    def fail(*_):
        raise error

    await duel(world)
    with monkeypatch.context() as patch:
        patch.setattr("bot.battle.render.messages.public", fail)
        patch.setattr("bot.battle.render.messages.private", fail)
        await quiet_round(world)
    assert "Still standing: Ada and Orc" in plain(*world.posts())
    assert all(
        "Waiting for Ada and Orc. Use /order." in plain(m) for m in (world.board(), world.card(world.ada))
    )
    assert error in [record.exc_info[0] for record in caplog.records if record.exc_info]
    caplog.clear()
    await quiet_round(world)
    assert len(reports(world)) == 1


async def test_when_not_even_plain_words_get_through_the_battle_pauses(world, monkeypatch, caplog):
    await duel(world)
    refused = world.channel.id
    world.env.inject_error("POST", f"/channels/{refused}/messages", status=400, code=50035, times=None)
    await quiet_round(world)
    await world.env.advance_time(3)
    caplog.clear()
    assert told(world).count("/gm resume") == 1 and (await snapshot(world)).deadline is None


async def test_a_picture_that_cannot_be_drawn_is_left_out(world, monkeypatch, caplog):
    monkeypatch.setattr("bot.battle.render.picture._png", lambda panel: 1 / 0)
    await duel(world, title="Unseen", opening_distance=7)
    assert "Ada" in plain(world.board()) and not world.board().attachments
    assert "could not be drawn" in caplog.text
    caplog.clear()


async def test_an_old_button_reaches_no_battle_after_a_backup_is_copied_back(world, tmp_path):
    await world.bot.service.store.close()
    shutil.copy(world.database, tmp_path / "backup.db")
    await world.restart()
    await world.run(world.gm, "battle start")
    old = world.board()
    await world.bot.service.store.close()
    shutil.copy(tmp_path / "backup.db", world.database)
    await world.restart()
    await world.run(world.bo, "battle start", channel=world.guild.create_text_channel("other"))
    assert "no longer here" in privately(await world.click(world.ada, old, "Join"))


async def test_a_button_never_reaches_another_servers_battle(world):
    await duel(world)
    ((battle,),) = sql(world, "SELECT id FROM battles")
    elsewhere = world.env.create_guild()
    channel, stranger = (
        elsewhere.create_text_channel("far"),
        elsewhere.add_member(world.env.create_user("far")),
    )
    for action in ("export", "join", "card"):
        await world.bot.sender.send(
            channel.id, Page("Old", rows=[[Button("Tap", ref(action, battle))]]), action
        )
        assert "no longer here" in privately(await world.click(stranger, world.posts(channel)[-1], "Tap"))


@pytest.mark.parametrize("restarted", [False, True])
async def test_deadlines_come_back_with_a_clock_that_jumped_a_year_ahead(world, monkeypatch, restarted):
    ahead, utcnow = [0], discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(seconds=ahead[0]))
    await duel(world)
    ahead[0] = 365 * DAY
    await world.env.advance_time(HOUR)
    assert reports(world) == [] and (await snapshot(world)).deadline > world.env.now().timestamp() + ahead[0]
    ahead[0] = 0
    await (world.restart() if restarted else world.env.advance_time(60))
    assert 0 <= world.env.now().timestamp() + 2 * HOUR - (await snapshot(world)).deadline <= 61
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world)) == 1


async def test_deleted_data_leaves_the_log_file_once_a_reader_lets_go(world):
    def files():
        return b"".join(path.read_bytes() for path in world.database.parent.glob("spikar.db*"))

    await world.run(world.ada, "roll", dice="3", label="a private matter")
    with closing(sqlite3.connect(world.database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM battles").fetchall()
        (question,) = answers(await world.run(world.ada, "privacy delete"))
        await world.click(world.ada, question, "Delete my data")
        assert not world.bot.service.store.scrubbed
    await world.env.advance_time(15)
    assert b"a private matter" not in files()


async def test_a_battle_that_an_older_release_set_aside_without_changing_its_row_holds_no_channel(world):
    await duel(world)
    ((battle,),) = sql(world, "SELECT id FROM battles")
    bad_byte(world, battle)
    sql(world, "INSERT INTO damage VALUES (?, 'stopped'), (?, 'set_aside')", battle, battle)
    await world.restart()
    await duel(world)
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world)) == 1 and "cannot be read" not in told(world)
