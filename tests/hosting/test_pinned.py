"""The scripts install the versions that were tested."""

import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
LINES = [line for line in (ROOT / "scripts/pinned.txt").read_text().splitlines() if not line.startswith("#")]
PINNED = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in map(Requirement, LINES)}


def test_each_line_is_a_name_and_a_version():
    assert [line for line in LINES if not re.fullmatch(r"[\w-]+==[\w.]+( ; [\w<>=!'. ]+)?", line)] == []


def test_every_dependency_at_any_depth_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    wanted, seen = [Requirement(line) for group in groups for line in group], set()
    while wanted:
        if (needed := wanted.pop()) not in seen:
            seen.add(needed)
            assert needed.specifier.contains(PINNED[canonicalize_name(needed.name)]), needed
            wanted += [
                further
                for further in map(Requirement, requires(needed.name) or ())
                if not further.marker
                or any(further.marker.evaluate({"extra": e}) for e in ("", *needed.extras))
            ]
