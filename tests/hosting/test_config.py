"""`spikar check`, and the configuration as people save it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.config import Config, ConfigError, load_config
from bot.store import schema

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.Gexamp.not-a-real-token-only-its-shape-1234"
GOOD = f'# Inställningar\ntoken = "{TOKEN}"\ndatabase = "data/spel.db"\n'


@pytest.fixture
def check(config_file, capsys):
    def run(content, command="check"):
        config_file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([command, "--config", str(config_file)])
        output = "".join(capsys.readouterr())
        assert TOKEN[:24] not in output and len(output.splitlines()) == 1
        return status, output

    return run


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("cp1252"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n\r\n").encode(),
        GOOD.replace("\n", "\r").encode(),
        GOOD.replace("token =", "TOKEN =").replace("database", "Database").encode(),
        GOOD.replace(TOKEN, f" {TOKEN} ").encode(),
    ],
)
def test_however_it_is_saved_it_reads_the_same(config_file, saved):
    config_file.write_bytes(saved)
    config = load_config(config_file)
    assert (config.checked_token(), config.database) == (TOKEN, config_file.parent / "data" / "spel.db")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('database = "a.db"', "token is missing"),
        (f'token = "Bot {TOKEN}"', "other text around it"),
        (f'token = "{TOKEN[:30]}"', "malformed"),
        (f'tokn = "{TOKEN}"', "Line 1: There is no setting “tokn”. Did you mean token?"),
        (GOOD + "battles_per_server = 0", "Line 4: battles_per_server must be a whole number above 0"),
        (GOOD + f'log_level = "{TOKEN}"', "Line 4: log_level must be"),
        (GOOD + 'Token = "x"', "set twice"),
        (f"token = {TOKEN}", "Line 1: Expected"),
        (f"{TOKEN} = 1", "no setting"),
        (f"token = “{TOKEN}”", "straight quotes"),
        (f'database = "{TOKEN}"', "database must be"),
        ("My settings\n" + GOOD, "Line 1: Expected"),
        ('database = "C:\\Users\\ada\\spikar.db"', "single quotes"),
        ('database = "data\\new.db"', "database must be"),
        (f'token = "{TOKEN}"\ndatabase = "config.toml"', "not a database"),
        (f'token = "{TOKEN}"\ndatabase = "config.toml/a.db"', "cannot be"),
        (b"PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_a_fault_gets_one_clear_line_without_the_token(check, content, cause):
    status, line = check(content)
    assert status == 1 and cause in line


def test_a_good_configuration_passes_and_makes_no_database(check, tmp_path):
    assert check(GOOD)[0] == 0
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("command", ["check", "run"])
def test_a_newer_database_is_refused_untouched(check, tmp_path, command):
    path = tmp_path / "spikar.db"
    schema.migrate(path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    status, line = check(f'token = "{TOKEN}"', command)
    assert status == 1 and "newer version" in line and path.read_bytes() == before


def test_the_environments_token_needs_no_file_and_wins_over_one(config_file, monkeypatch, tmp_path):
    config_file.write_text('token = "old"')
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert load_config(config_file).checked_token() == TOKEN
    config_file.unlink()
    monkeypatch.chdir(tmp_path)
    assert load_config().checked_token() == TOKEN and TOKEN not in repr(load_config())
    with pytest.raises(ConfigError, match="cannot be read"):
        load_config(config_file)


@pytest.mark.parametrize("wrapped", ['"{}"', "'{}'", " “{}” ", "<{}>"])
def test_a_token_inside_quotes_is_taken_out_of_them(config_file, monkeypatch, wrapped):
    config_file.write_text(f'token = """ {wrapped.format(TOKEN)} """', encoding="utf-8")
    assert load_config(config_file).checked_token() == TOKEN
    config_file.write_text("")
    monkeypatch.setenv("DISCORD_TOKEN", wrapped.format(TOKEN))
    assert load_config(config_file).checked_token() == TOKEN


@pytest.mark.parametrize("command", ["check", "run"])
def test_too_old_an_sqlite_is_refused_before_a_database_is_made(check, monkeypatch, tmp_path, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 23, 1))
    status, line = check(f'token = "{TOKEN}"', command)
    assert status == 1 and "SQLite 3.24.0 or later" in line and not (tmp_path / "spikar.db").exists()


def test_the_example_file_lists_every_setting_with_its_default(config_file):
    example = Path(__file__).parents[2] / "config.example.toml"
    assert load_config(example) == Config(database=example.with_name("spikar.db"))
    assert all(f"\n{name} = " in example.read_text() for name in Config.model_fields)


def test_a_file_pasted_from_a_chat_with_a_number_in_quotes_is_read(config_file):
    config_file.write_text('```toml\nbattles_per_server = "7"\n```\n')
    assert load_config(config_file).battles_per_server == 7
