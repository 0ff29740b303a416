"""Every record in tests/cases gives the result that stands beside it."""

import json
from pathlib import Path

import pytest

from bot.battle.records.replay import BadRecord, replay

EXPECTED = sorted((Path(__file__).parents[1] / "cases").glob("*.expected.json"))


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda path: path.name.split(".")[0])
def test_a_record_replays_to_its_expected_result(expected):
    record = expected.with_name(expected.name.replace(".expected", ""))
    try:
        result = replay(record.read_bytes()).summary()
    except BadRecord as bad:
        result = {"error": {"step": bad.step}}
    assert result == json.loads(expected.read_text())
