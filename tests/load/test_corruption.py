"""A file that SQLite calls corrupt is never written to again, and the host restores a backup."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest

from bot.i18n.phrase import Refused
from bot.parsing.lengths import HOUR
from bot.store import schema
from bot.store.database import Store
from tests.battle.scenes import duel, quiet_round, reports
from tests.battle.test_faults import refuse, sql
from tests.hosting.test_restore import cli, restored
from tests.world import answers, labels, plain, privately

RESTORE = "must restore a backup"


def zero_page(path, name):
    """Wipe the first page of a table or an index, as a failing disk might."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
        with path.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        # Any write makes the other connections forget the pages that they have cached.
        database.execute("INSERT INTO clock VALUES (0)")
        database.commit()


def on_disk(world):
    return [Path(f"{world.database}{part}").read_bytes() for part in ("", "-wal")]


def everything_sent(world):
    return [message.id for message in (*world.posts(), *world.dms(world.ada), *world.dms(world.gm))]


def told_the_host(caplog):
    """How often the log has said what to do. It must hold no other warning."""
    said = [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
    caplog.clear()
    assert all("spikar restore FILE" in line for line in said), said
    return len(said)


async def stop(world):
    await world.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))


@pytest.mark.parametrize(
    ("page", "command"),
    [("characters_by_user", "character list"), ("log", "battle yield"), ("battles", "battle status")],
)
async def test_once_corruption_is_met_nothing_is_written_or_sent(world, caplog, page, command):
    await duel(world)
    card, sent = world.card(world.ada), everything_sent(world)
    zero_page(world.database, page)
    before = on_disk(world)
    assert RESTORE in privately(await world.run(world.gm, command))
    assert RESTORE in privately(await world.click(world.ada, card, labels(card)[0]))
    assert RESTORE in privately(await world.run(world.gm, "effect save", name="Mist"))
    await world.env.advance_time(2 * HOUR)
    await world.bot.service.store.scrub()
    await world.env.settle()
    assert everything_sent(world) == sent and told_the_host(caplog) == 1
    await world.bot.service.store.close()
    assert on_disk(world) == before


@pytest.mark.parametrize("page", ["challengers", "outbox_by_destination", "synced_commands"])
async def test_a_restart_finds_the_corruption_before_writing_anything(world, caplog, page):
    await duel(world)
    path = world.database
    await stop(world)
    zero_page(path, page)
    torn = path.read_bytes()
    await world.env.restart_bot(world.new_bot())
    assert RESTORE in privately(await world.run(world.ada, "order", defence=1))
    assert "Waiting for Ada" in privately(await world.run(world.ada, "battle status"))
    assert "difficulty 3" in plain(await world.run(world.ada, "roll", dice="5 vs 3"))
    (question,) = answers(await world.run(world.ada, "privacy delete"))
    assert RESTORE in privately(await world.click(world.ada, question, "Delete my data"))
    await world.env.advance_time(2 * HOUR)
    assert on_disk(world) == [torn, b""] and reports(world) == [] and told_the_host(caplog) == 1


async def test_an_index_that_lacks_a_row_is_corruption_too(world, caplog):
    await duel(world)
    with closing(sqlite3.connect(world.database)) as database, database:
        database.execute("PRAGMA writable_schema = ON")
        wrong = "CREATE INDEX battles_by_guild ON battles (channel, active)"
        database.execute("UPDATE sqlite_master SET sql = ? WHERE name = 'battles_by_guild'", (wrong,))
    assert sql(world, "PRAGMA quick_check") == [("ok",)]
    await world.restart()
    assert RESTORE in privately(await world.run(world.ada, "order", defence=1)) and told_the_host(caplog) == 1


async def test_a_message_that_cannot_be_noted_as_sent_is_not_sent_again(world, caplog):
    await duel(world)
    refuse(world, world.channel, 0, 500, times=1)
    await quiet_round(world)
    caplog.clear()
    zero_page(world.database, "outbox_by_battle")
    await world.env.advance_time(HOUR)
    sent = everything_sent(world)
    assert len(reports(world)) == 1 and told_the_host(caplog) == 1
    requests = len(world.env.http_requests)
    await world.env.advance_time(HOUR)
    assert len(world.env.http_requests) == requests
    await world.restart()
    await world.env.advance_time(HOUR)
    assert everything_sent(world) == sent and told_the_host(caplog) == 1


async def test_check_and_backup_refuse_the_file_and_restore_brings_the_battle_back(
    world, tmp_path, caplog, capsys, monkeypatch
):
    monkeypatch.setenv("DISCORD_TOKEN", "A" * 24 + ".abcdef." + "b" * 27)
    await duel(world)
    assert await cli(world.config_file, "backup", tmp_path / "copy.db") == 0
    zero_page(path := world.database, "log")
    assert RESTORE in privately(await world.run(world.gm, "gm resolve")) and told_the_host(caplog) == 1
    before = on_disk(world)
    await stop(world)
    assert await cli(world.config_file, "check") == 1 and "spikar restore FILE" in capsys.readouterr().err
    assert await cli(world.config_file, "backup", tmp_path / "torn.db") == 1
    await restored(world, tmp_path / "copy.db")
    assert [Path(f"{path}.before-restore{part}").read_bytes() for part in ("", "-wal")] == before
    await quiet_round(world)
    assert len(reports(world)) == 1


@pytest.mark.parametrize("damage", ["header", "page of an older release"])
def test_a_file_that_cannot_even_be_read_as_it_is_stops_the_start(tmp_path, damage):
    schema.migrate(path := tmp_path / "spikar.db", schema.REVISIONS[-2])
    whole = path.read_bytes()
    path.write_bytes(torn := bytes(100) + whole[100:] if damage == "header" else whole[:-4096] + bytes(4096))
    with pytest.raises(Refused, match="spikar restore FILE"):
        Store(path).open()
    assert path.read_bytes() == torn and not list(tmp_path.glob("*before*"))
