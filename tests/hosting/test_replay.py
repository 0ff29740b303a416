"""`spikar replay`."""

import json
from pathlib import Path

import pytest

from bot.cli import main

CASES = Path(__file__).parents[1] / "cases"
FORUM = (CASES / "forum-example.json").read_text()


@pytest.fixture
def replayed(tmp_path, capsys):
    def run(content):
        (path := tmp_path / "record.json").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        status = main(["replay", str(path), "--json"])
        result = json.loads(capsys.readouterr().out)
        assert status == ("error" in result)
        return result

    return run


def test_a_bad_file_does_not_stop_the_others(capsys):
    files = [CASES / "claim-two-passes.json", CASES / "missing.json", CASES / "both-fall.json"]
    assert main(["replay", *map(str, files), "--json"]) == 1
    illegal, missing, played = map(json.loads, capsys.readouterr().out.splitlines())
    assert illegal["error"]["step"] == 1 and "just passed" in illegal["error"]["message"]
    assert (missing["error"]["step"], played["winner"]) == (None, "draw")


@pytest.mark.parametrize("record", sorted(CASES.glob("mixed-?.json")), ids=lambda path: path.stem)
def test_every_round_is_told_in_words(record, capsys):
    assert main(["replay", str(record)]) == 0
    told = capsys.readouterr().out
    rounds = len(json.loads(record.with_suffix(".expected.json").read_text())["rounds"])
    assert [line for line in told.splitlines() if line.startswith("Round ")] == [
        f"Round {n + 1}" for n in range(rounds)
    ]
    assert "**" not in told


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_reads_the_same_in_any_encoding(replayed, encoding):
    record = FORUM.replace("Thief", "Åsa").replace("\n", "\r\n")
    assert replayed(record.encode(encoding))["rounds"][0]["fighters"]["Åsa"]["status"] == "out"


@pytest.mark.parametrize(
    ("old", "new", "step", "cause"),
    [
        ('"armour"', '"armor"', None, "Did you mean armour?"),
        ('"greatsword"', '"greatswrod"', None, "Did you mean greatsword?"),
        ('"reach"', '"reech"', None, "must be"),
        ('"format": 1', '"format": 2', None, "format 2"),
        ('"pool": 6', '"pool": "6"', None, "pool"),
        ('"name": "Hunter"', '"name": "Warrior"', None, "already in the battle"),
        ('"steps"', '"steps" x', None, "not valid JSON"),
        ('"claim"', '"clam"', 0, "exactly one of"),
        ('"Priest": {', '"Hunter": {', None, "given twice"),
        ('"wish"', '"whish"', 4, "Did you mean wish?"),
        ("[5, 6, 2, 3, 4, 2]", "[5, 6, 2, 3, 4, 7]", 4, "roll"),
        ("[5, 6, 2, 3, 4, 2]", "[5, 6, 2, 3, 4]", 4, "must list 6 faces, not 5"),
        ("[5, 6, 2, 3, 4, 2]", '[5, 6, 2, 3, 4, 2], "damage": [6]', 4, "must list 0 faces"),
    ],
)
def test_a_fault_is_named_with_its_step(replayed, old, new, step, cause):
    record = json.dumps(json.loads(FORUM))
    assert old in record
    error = replayed(record.replace(old, new, 1))["error"]
    assert error["step"] == step and cause in error["message"]


def test_keys_from_a_later_version_are_passed_over(replayed):
    record = json.loads(FORUM)
    record["venue"] = record["fighters"][0]["portrait"] = record["steps"][0]["at"] = "later"
    assert replayed(json.dumps(record)) == replayed(FORUM)


def test_a_record_may_be_pasted_from_a_chat_message(replayed):
    assert replayed(f"```json\n{FORUM}\n```\n".encode()) == replayed(FORUM.encode())
