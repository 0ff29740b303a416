"""The example systemd unit."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

UNIT = (Path(__file__).parents[2] / "examples/spikar.service").read_text()
pytestmark = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


def complaints(tmp_path, unit):
    """With the command where it is installed here, since systemd looks for it."""
    path = tmp_path / "spikar.service"
    path.write_text(unit.replace("/opt/spikar/bin", str(Path(sys.executable).parent)))
    verified = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    return verified.returncode, [line for line in verified.stderr.splitlines() if "spikar" in line]


def test_systemd_finds_nothing_wrong_with_it(tmp_path):
    assert complaints(tmp_path, UNIT) == (0, [])


def test_a_misspelt_setting_would_be_found(tmp_path):
    assert complaints(tmp_path, UNIT.replace("ProtectHome", "ProtectHom"))[1]
