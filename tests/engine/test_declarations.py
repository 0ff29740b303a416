"""Each manoeuvre and house rule is declared once, and no other code knows it by name."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import engine
from engine.manoeuvres import MANOEUVRES, Manoeuvre, Trick
from engine.rules import RULE_VALUES, Rules

ROOT = Path(engine.__file__).parents[1]


def test_every_manoeuvre_has_a_record_and_tricks_are_typed_as_such():
    assert get_args(Manoeuvre) == tuple(MANOEUVRES)
    assert set(get_args(Trick)) == {name for name, rule in MANOEUVRES.items() if rule.is_trick}


def test_a_rules_default_is_its_first_value():
    assert Rules().in_force() == {name: values[0] for name, values in RULE_VALUES.items()}
    assert all(len(values) > 1 for values in RULE_VALUES.values())


def test_values_keep_the_places_that_posted_menus_refer_to():
    released = {
        "round": ("spikes", "reach"),
        "strikes": ("winner", "everyone"),
        "long_step": (True, False),
        "margin_damage": (False, True),
        "defence": ("damage", "manoeuvres", "hit"),
        "partial": ("fail", "half"),
        "spike_on": (5, 4),
        "opening_distance": (None, 0, 1, 2, 3, 4, 5, 6, 7, 8),
        "surprised": (None, "party", "foes"),
    }
    assert {name: RULE_VALUES[name][: len(values)] for name, values in released.items()} == released


def compared_by_name(path):
    """The lines that compare a manoeuvre or a house rule with one of its names."""
    names = {"manoeuvre": tuple(MANOEUVRES), **RULE_VALUES}
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Compare | ast.Match):
            subject = node.left if isinstance(node, ast.Compare) else node.subject
            values = names.get(getattr(subject, "attr", getattr(subject, "id", "")), ())
            texts = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
            if any(isinstance(text, str) and text in values for text in texts):
                yield f"{path.relative_to(ROOT)}:{node.lineno}"


@pytest.mark.parametrize("package", ["engine", "bot", "cogs"])
def test_only_the_declarations_compare_names(package):
    paths = set((ROOT / package).rglob("*.py")) - {ROOT / "engine/rules.py"}
    assert [line for path in paths for line in compared_by_name(path)] == []
    assert list(compared_by_name(ROOT / "engine/rules.py"))
