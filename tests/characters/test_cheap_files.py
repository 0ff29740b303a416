"""No file costs more than its size, or steers the terminal."""

import json
import re
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from bot.characters.actions import foes, uploads
from bot.characters.state.armoury import Armoury
from bot.cli import main
from bot.config import ConfigError, load_config
from bot.parsing import names
from bot.parsing.terminal import harmless
from bot.parsing.text import decode
from bot.servers.people import Place
from tests.battle.table import refused
from tests.characters.test_files import ROOT, ROSTER, SHEET, refusal, roster, sheet


@pytest.mark.skipif(sys.platform == "win32", reason="The caps are Unix's")
def test_damaged_and_swollen_files_are_read_or_refused_under_caps():
    command = [sys.executable, "-m", "tests.characters.fuzz", "1", "300"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert re.match(r"[1-9]\d+ read, [1-9]\d+ refused", run.stdout)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (sheet, " " * 16_000 + "\n" + SHEET, "Line 1: A line has at most 5000 characters"),
        (sheet, "a." * 2000 + "a=1\n" + SHEET, "Line 1: This is nested too deeply: the most is 8"),
        (sheet, "\n[" + '"a" . ' * 8 + "a]\n", "Line 2: This is nested too deeply"),
        (sheet, "a = " + "[" * 9 + "]" * 9, "Line 1: This is nested too deeply"),
        (sheet, "".join(f"k{n}=1\n" for n in range(501)), "Line 501: A file has at most 500 keys"),
        (sheet, "\r" * 60_000 + SHEET, "too many lines: the most is 5000"),
        (sheet, SHEET.replace("agile = 2", "agile = 0x" + "f" * 4500), "That number is too large"),
        (roster, ROSTER.replace("count", "count" + ",a" * 2000), "Line 1: A table has at most 100 columns"),
        (roster, ROSTER.replace("count", "count" + ",a" * 32_000), "Line 1: A line has at most"),
    ],
    ids=range(9),
)
def test_each_limit_is_named(read, text, cause):
    assert cause in refusal(read, text)


def test_what_is_within_the_limits_is_read():
    padded = (" " * 4900 + "\n") * 10 + "# " + "[a." * 1000 + "\n" + "\r" * 9000 + "\n"
    assert sheet(padded + SHEET) == sheet(SHEET)
    assert roster(ROSTER.replace("\n", "," * 1000 + "\n")) == roster(ROSTER)
    assert decode(b"a\r\r\nb\r\rc\r\n") == "a\nb\n\nc\n"


def test_a_pile_of_marks_is_cut_down_but_no_scripts_are():
    assert len(names.cleaned("x" + "\u0301\u0316" * 30_000)) == 31
    assert [names.cleaned(name) for name in ("Nguye\u0302\u0303n", "सिद्धार्थ")] == ["Nguyễn", "सिद्धार्थ"]


def test_a_huge_configuration_is_refused_unread(tmp_path):
    with (path := tmp_path / "config.toml").open("wb") as file:
        file.truncate(2**31)
    with pytest.raises(ConfigError, match="too large: the most is 64 KiB"):
        load_config(path)


def test_the_command_line_prints_no_escapes(tmp_path, capsys):
    (path := tmp_path / "r.csv").write_text("name,pool,weapon\nOrc,4,mace\n")
    assert main(["simulate", str(path) + "\x1b]0;title\x07\x9b2J\r."]) == 1
    assert "\\u001b]0;title\\u0007\\u009b2J\\u000d." in capsys.readouterr().err
    name = "Å\x1b\x7f\x9b\u202e"
    assert json.loads(harmless(json.dumps(name, ensure_ascii=False))) == name


async def test_an_upload_is_parsed_off_the_event_loop(monkeypatch):
    async def read():
        return b""

    for reader in ("parse_rows", "parse_sheet"):
        monkeypatch.setattr(uploads, reader, lambda *_, **__: threading.current_thread())
    upload = SimpleNamespace(size=0, read=read)
    threads = [await uploads.roster(upload, Armoury(), "foes"), await uploads.sheet(upload, Armoury())]
    assert threading.current_thread() not in threads


async def test_an_upload_that_may_not_be_used_is_not_fetched(table):
    unreadable = SimpleNamespace(size=1, read=None)
    told = await refused(foes.import_file(table.service.store, table.ada, Place(10), unreadable))
    assert "belongs to a server" in told
