"""A third language is one new file: a made-up one is added to a copy of the source, and tried there."""

import os
import shutil
import subprocess
import sys

import pytest
from babel.messages import Catalog

from bot.i18n.catalogue import SYNONYMS_PREFIX
from bot.i18n.synonyms import split_list
from scripts import catalogue
from scripts.catalogue import ROOT, read, write


def run(tree, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, *arguments], cwd=tree, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def messages(tree):
    return {(each.context, each.id, each.string) for each in read(tree / "bot/i18n/locales/sv.po") if each.id}


def make_up_words(path):
    """Each list's first English word with żu before it, and a few sentences."""
    made_up = read(path)
    for message in made_up:
        if str(message.context).startswith(SYNONYMS_PREFIX):
            message.string = f"żu{split_list(message.id)[0]}"
    made_up["dagger"].string = "żudagger"
    made_up["A name is needed."].string = "Żu name!"
    made_up["{n} die"].string = ("{n} żu", "{n} żuy", "{n} żuów")
    made_up.get("roll", "command").string = "żuroll"
    write(path, made_up)


def test_a_third_language_is_one_new_file(tmp_path):
    for package in ("bot", "cogs", "engine", "scripts"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("pl.po"))
    run(tmp_path, "scripts/catalogue.py", "--new", "pl")
    assert messages(tmp_path) == messages(ROOT)
    make_up_words(tmp_path / "bot/i18n/locales/pl.po")
    run(tmp_path, str(ROOT / "tests/i18n/made_up_language.py"))


@pytest.mark.parametrize("code", ["sv", "SV", "en", "qq", "../de"])
def test_a_language_is_not_started_twice_or_under_an_unknown_code(code, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "LOCALES", tmp_path)
    with pytest.raises(SystemExit, match="language"):
        catalogue.start(code)
    assert not any(tmp_path.iterdir())


def test_another_english_synonym_keeps_the_translated_ones():
    swedish, used, context = Catalog(), Catalog(), f"{SYNONYMS_PREFIX}answer: yes"
    swedish.add("yes", "ja", context=context)
    used.add("yes, aye", context=context)
    catalogue.update(swedish, used)
    assert swedish.get("yes, aye", context).string == "ja"
