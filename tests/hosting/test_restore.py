"""`spikar restore`: a backup's battles go on with new dice, and old buttons reach nothing new."""

import asyncio
import json
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.battle.records.replay import replay
from bot.cli import main
from bot.store import schema
from tests.battle.scenes import duel, quiet_round, snapshot
from tests.world import answers, plain, privately


async def cli(config_file, *arguments):
    return await asyncio.to_thread(main, [*map(str, arguments), "--config", str(config_file)])


async def restored(world, backup):
    await world.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))
    assert await cli(world.config_file, "restore", backup) == 0
    await world.env.restart_bot(world.new_bot())


async def record(world):
    (exported,) = answers(await world.run(world.ada, "battle export"))
    return await exported.attachments[1].read()


def rolls(data):
    played = [step["round"] for step in json.loads(data)["steps"] if "round" in step]
    return [[entry["roll"] for entry in one.values()] for one in played]


async def test_a_restored_battle_has_new_dice_boards_and_cards_and_its_record_checks_out(world, tmp_path):
    await duel(world)
    await quiet_round(world)
    assert await cli(world.config_file, "backup", tmp_path / "copy.db") == 0
    await quiet_round(world)
    seen, lost_card = rolls(await record(world)), world.card(world.ada)

    await restored(world, tmp_path / "copy.db")
    assert "restored from a backup" in plain(world.posts()[-2]) and "round 2" in plain(world.board()).lower()
    assert (await snapshot(world)).seal in plain(world.posts()[-2])
    assert world.card(world.ada).id > lost_card.id
    await quiet_round(world)
    # Round 3 is open again, but this card was made for the round 3 that was lost.
    assert "out of date" in privately(await world.click(world.ada, lost_card, "Set dice aside"))

    await world.run(world.gm, "battle yield", fighter="Orc")
    await world.run(world.gm, "gm close")
    first, second = rolls(data := await record(world))
    assert first == seen[0] and second != seen[1]
    assert replay(data).summary()["dice_checked"] == 16


async def test_a_button_of_a_battle_that_the_backup_lacks_reaches_no_new_battle(world, tmp_path):
    assert await cli(world.config_file, "backup", tmp_path / "copy.db") == 0
    await world.run(world.gm, "battle start")
    lost_lobby = world.board()
    await restored(world, tmp_path / "copy.db")
    await world.run(world.gm, "battle start", world.guild.create_text_channel("other"))
    joining = await world.click(world.ada, lost_lobby, "Join")
    assert joining.modal is None and privately(joining)
    with closing(sqlite3.connect(tmp_path / "spikar.db.before-restore")) as kept:
        assert kept.execute("SELECT count(*) FROM battles").fetchone() == (1,)


async def test_a_damaged_database_is_replaced_by_an_older_releases_backup(config_file, tmp_path):
    schema.migrate(tmp_path / "old.db", schema.REVISIONS[1])
    (tmp_path / "spikar.db").write_bytes(b"not a database" * 400)
    assert await cli(config_file, "restore", tmp_path / "old.db") == 0
    assert schema.inspect(tmp_path / "spikar.db") == schema.REVISIONS[-1]
    assert schema.revision(tmp_path / "old.db") == schema.REVISIONS[1]
    assert (tmp_path / "spikar.db.before-restore").read_bytes().startswith(b"not a database")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.db", "is not a backup"),
        ("text.db", "cannot be used"),
        ("spikar.db", "itself"),
        ("torn.db", "damaged"),
    ],
)
async def test_what_is_no_sound_backup_is_refused_and_changes_nothing(
    config_file, tmp_path, capsys, name, cause
):
    schema.migrate(database := tmp_path / "spikar.db")
    (tmp_path / "text.db").write_text("name,pool,weapon\n" * 20)
    whole = database.read_bytes()
    (tmp_path / "torn.db").write_bytes(whole[:12288] + bytes(4096) + whole[16384:])
    assert await cli(config_file, "restore", tmp_path / name) == 1
    assert cause in capsys.readouterr().err
    assert database.read_bytes() == whole and not list(tmp_path.glob("*restor*"))


async def test_it_is_refused_while_the_bot_runs(world, tmp_path, capsys):
    assert await cli(world.config_file, "backup", tmp_path / "copy.db") == 0
    assert await cli(world.config_file, "restore", tmp_path / "copy.db") == 1
    assert "Stop it first" in capsys.readouterr().err


async def test_check_names_a_battle_with_one_bad_byte(world, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", "A" * 24 + ".abcdef." + "b" * 27)
    await duel(world)
    assert await cli(world.config_file, "check") == 0
    with closing(sqlite3.connect(world.database)) as database, database:
        database.execute("UPDATE battles SET snapshot = replace(snapshot, 'ford', CAST(x'ff' AS TEXT))")
        (battle,) = database.execute("SELECT id FROM battles").fetchone()
    assert await cli(world.config_file, "check") == 1
    assert f"battles: id {battle} (snapshot)" in capsys.readouterr().err


async def test_a_linked_database_is_restored_where_the_link_leads(config_file, tmp_path):
    real, link = tmp_path / "disk" / "real.db", tmp_path / "spikar.db"
    real.parent.mkdir()
    real.write_bytes(b"not a database" * 400)
    link.symlink_to(real)
    schema.migrate(tmp_path / "copy.db")
    assert await cli(config_file, "restore", tmp_path / "copy.db") == 0
    assert link.is_symlink() and schema.inspect(real) == schema.REVISIONS[-1]
    assert real.with_name("real.db.before-restore").read_bytes().startswith(b"not a database")


async def test_a_backup_replaces_no_link(config_file, tmp_path):
    schema.migrate(tmp_path / "spikar.db")
    (link := tmp_path / "latest.db").symlink_to(tmp_path / "unmounted" / "copy.db")
    assert await cli(config_file, "backup", link) == 1 and link.is_symlink()
