import logging

import pytest

from tests.battle.table import laid
from tests.world import running


@pytest.fixture
def config_file(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    path = tmp_path / "config.toml"
    path.write_text('database = "spikar.db"\n')
    return path


@pytest.fixture
async def world(config_file, monkeypatch, caplog):
    """Anything logged as an error fails the test, since the simulator would not notice it."""
    async with running(config_file, monkeypatch) as world:
        yield world
    world.env.raise_errors()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def table(tmp_path, caplog):
    """A message that cannot be worded is only logged, so here too an error in the log fails the test."""
    async with laid(tmp_path / "table.db") as table:
        yield table
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
