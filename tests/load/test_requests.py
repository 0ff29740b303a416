"""The one figure of the load benchmark that is a count rather than a time."""

import json
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks/load_requests.py"


def test_a_round_of_orders_typed_in_dms_takes_at_most_twelve_requests(tmp_path):
    printed = subprocess.check_output([sys.executable, BENCHMARK, tmp_path / "spikar.db"])
    assert json.loads(printed)["requests_per_round"] <= 12
