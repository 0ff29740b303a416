"""Starting, stopping, migrating and backing up."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import discord
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from bot.cli import main
from bot.i18n.phrase import Refused
from bot.store import schema
from bot.store.database import Store
from bot.store.synced_commands import save_commands_digest
from bot.store.tables import metadata
from tests.battle.scenes import duel, quiet_round, snapshot
from tests.hosting.test_config import TOKEN


def syncs(world):
    return sum(
        request.method == "PUT" and request.path.endswith("/commands") for request in world.env.http_requests
    )


async def test_commands_are_synced_only_when_they_have_changed(world):
    await world.restart()
    assert syncs(world) == 1
    await world.bot.service.store.write(lambda db: save_commands_digest(db, world.bot.application_id, "old"))
    await world.restart()
    assert syncs(world) == 2


@pytest.mark.parametrize(
    ("error", "cause"), [(discord.LoginFailure(TOKEN), "refused the token"), (OSError(), "cannot be reached")]
)
def test_a_failed_login_gets_one_line(config_file, monkeypatch, capsys, error, cause):
    async def static_login(self, token):
        raise error

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(discord.http.HTTPClient, "static_login", static_login)
    assert main(["run", "--config", str(config_file)]) == 1
    (line,) = "".join(capsys.readouterr()).splitlines()
    assert cause in line and TOKEN not in line


async def test_a_second_process_on_the_same_database_is_refused(world):
    opening = "import sys, pathlib, bot.store.database as d; d.Store(pathlib.Path(sys.argv[1])).open()"
    command = [sys.executable, "-c", opening, str(world.database)]
    assert "already running" in subprocess.run(command, capture_output=True, text=True).stderr
    await world.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))
    assert subprocess.run(command).returncode == 0


async def test_a_backup_made_while_the_bot_runs_can_be_played_on(world, tmp_path, capsys):
    await duel(world)
    await quiet_round(world, world.ada)
    before, backup = (
        await snapshot(world),
        ["backup", str(tmp_path / "copy.db"), "--config", str(world.config_file)],
    )
    assert main(backup) == 0
    await quiet_round(world, world.gm)
    assert main(backup) == 1 and "already exists" in capsys.readouterr().err
    world.config_file.write_text('database = "copy.db"')
    await world.restart()
    assert await snapshot(world) == before
    await quiet_round(world, world.gm)
    assert (await snapshot(world)).battle.round == 2


def test_a_migration_is_preceded_by_a_backup_and_is_all_or_nothing(tmp_path):
    path, (first, *_, last) = tmp_path / "spikar.db", schema.REVISIONS
    schema.migrate(path, first)
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE checks (in_the_way)")
        tables = database.execute("SELECT name FROM sqlite_master").fetchall()
        with pytest.raises(Refused):
            schema.migrate(path)
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == tables
        database.execute("DROP TABLE checks")
    schema.migrate(path)
    assert schema.revision(path) == last
    assert schema.revision(tmp_path / f"spikar.db.before-{last}") == first


async def test_the_migrations_make_the_tables_that_the_code_uses(world):
    engine = create_engine(f"sqlite:///{world.database}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


async def test_every_connection_that_writes_asks_macos_for_a_full_sync(tmp_path, monkeypatch):
    connect, synced = sqlite3.connect, []

    class Watched(sqlite3.Connection):
        def close(self):
            synced.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    def watching(database, *details, **options):
        writes = not str(database).endswith((":memory:", "mode=ro"))
        return connect(database, *details, **options, factory=Watched if writes else sqlite3.Connection)

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", watching)
    store = Store(tmp_path / "spikar.db")
    store.open()
    await store.write(lambda db: save_commands_digest(db, 1, "new"))
    schema.backup(store.path, tmp_path / "copy.db")
    await store.close()
    assert synced and all(synced)


def test_no_statement_needs_a_newer_sqlite_than_the_oldest_that_is_accepted():
    """These are the ones that SQLAlchemy would send to any version."""
    newer = re.compile(r"\.returning\(|on_conflict_do_update\(\s*set_|op\.drop_column|\.nulls_(first|last)\(")
    sources = Path(schema.__file__).parents[1].rglob("*.py")
    assert [path.name for path in sources if newer.search(path.read_text(encoding="utf-8"))] == []
