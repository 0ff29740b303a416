"""A program written against the released engine keeps working.

`released_names.json` lists each public name with its parameters. Entries may gain parameters, but lose none.
"""

import inspect
import json
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text(encoding="utf-8"))


def parameters(thing):
    """As `name` or `name=default`, with a star before those that are given only by keyword."""
    marks = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "**"}
    return [
        marks.get(p.kind.name, "") + p.name + ("" if p.default is p.empty else f"={shown(p.default)}")
        for p in inspect.signature(thing).parameters.values()
    ]


def shown(default):
    """A default that is an object is named by its type, since it may gain fields."""
    if default is None or type(default) in (str, int, bool, tuple):
        return repr(default)
    return getattr(default, "__name__", type(default).__name__)


def find(module, name):
    thing = import_module(module)
    for part in name.split("."):
        thing = getattr(thing, part)
    return thing


@pytest.mark.parametrize("module", RELEASED)
def test_every_released_name_is_there_and_takes_what_it_took(module):
    for name, released in RELEASED[module].items():
        thing = find(module, name)
        if get_origin(thing) is Literal:
            assert set(released.split()) <= set(get_args(thing)), name
        elif released is not None:
            old, now = released.split(), parameters(thing)
            assert now[: len(old)] == old, name
            assert all("=" in added for added in now[len(old) :]), name
