"""A wheel holds everything that the bot needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
USE = """
import pathlib, bot
from bot.help.pages import help_page
from bot.i18n.words import words
from bot.store import schema
schema.migrate(pathlib.Path("new.db"))
page = help_page(words("sv"), "example")
migrated = schema.revision(pathlib.Path("new.db")) == schema.REVISIONS[-1]
print(bot.__file__, migrated, page.lead.split("**")[1], page.files[0].content()[1:4], sep="|")
"""


def test_migrations_catalogue_and_font_work_from_a_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, env=environment, text=True)
    assert output.strip().split("|") == [
        str(tmp_path / "site/bot/__init__.py"),
        "True",
        "En exempelrunda",
        "b'PNG'",
    ]
