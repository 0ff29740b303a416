"""The files: their number, size, names and pixels."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, features

from bot.battle.render.picture import pictures
from bot.battle.render.picture.lettering import drawable_name, fitted, length
from bot.battle.render.picture.scene import panels, tracks
from bot.battle.render.picture.tiles import label
from bot.i18n.words import words
from engine.battle import Battle
from engine.gear import Weapon
from tests.picture.scenes import AWKWARD_NAMES, duel, duels, one_against

t = words()
ODD_WEAPON = Weapon("🪓" + "Tvåhandsyxa " * 3, (8, 8), 8, 3)


@pytest.mark.parametrize(
    ("battle", "count", "tallest"),
    [
        (duel(0, was=8), 1, 0.4),
        (duel(8, was=0, name="W" * 32, weapon=ODD_WEAPON, wounds=2), 1, 0.4),
        (one_against(8, AWKWARD_NAMES), 1, 1.5),
        (duels(20), 2, 1.8),
        (one_against(39, AWKWARD_NAMES * 5), 3, 1.6),
    ],
)
def test_a_battle_takes_few_pictures_that_fit_a_phone(battle: Battle, count: int, tallest: float) -> None:
    images = [Image.open(BytesIO(picture.content())) for picture in pictures(t, battle)]
    assert len(images) == count
    for image in images:
        # With no transparency, the theme behind it makes no difference.
        assert (image.format, image.has_transparency_data) == ("PNG", False)
        assert image.height <= tallest * image.width


@pytest.mark.parametrize("battle", [duels(20), one_against(39), duels(400)])
def test_every_pair_is_shown_once_in_at_most_ten_pictures(battle: Battle) -> None:
    split = panels(list(tracks(t.plain, battle, None)))
    shown = [(track.left.number, track.right.number) for panel in split for track in panel.tracks]
    assert shown == [(pair.party, pair.foe) for pair in battle.pairs]
    assert len(split) <= 10


def test_the_name_changes_exactly_when_the_picture_does() -> None:
    same = [duel(), duel(was=5), duel(pool=9), duel(shield=True), replace(duel(), round=7)]
    others = [duel(5), duel(wounds=1), duel(conditions=("prone",)), duel(name="Åda")]
    files = [file for battle in same + others for file in pictures(t, battle)] + pictures(t, duel(), 2)
    drawn = {(file.name, file.content()) for file in files}
    assert len(drawn) == len(dict(drawn)) == len({content for _, content in drawn}) == len(others) + 2
    assert all(re.fullmatch(r"track-[0-9a-f]{12}\.png", name) for name, _ in drawn)


def test_threads_draw_the_same_picture() -> None:
    (picture,) = pictures(t, duel())
    with ThreadPoolExecutor(4) as threads:
        drawings = [threads.submit(picture.content) for _ in range(4)]
    assert {drawing.result() for drawing in drawings} == {picture.content()}


def test_pillow_is_not_loaded_until_something_is_drawn() -> None:
    script = (
        "import sys; from bot.battle.render.picture import pictures; "
        "from bot.i18n.words import words;"
        "from tests.picture.scenes import duel; print(len(pictures(words(), duel())), 'PIL' in sys.modules)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script], text=True, cwd=Path(__file__).parents[2]
    )
    assert printed.split() == ["1", "False"]


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Åsa Öberg", "Åsa Öberg"),
        ("A\u030asa", "Åsa"),
        ("Ярослав", "Ярослав"),
        ("🐉 Draken 🐉", "Draken #7"),
        ("🐺", "Wolf face #7"),
        ("宮本武蔵", "#7"),
        ("\u0301", "#7"),
    ],
)
def test_a_name_that_the_font_lacks_is_told_by_its_number(name: str, drawn: str) -> None:
    assert drawable_name(name, 7) == drawn


def test_a_long_name_keeps_the_ending_that_tells_it_apart() -> None:
    cut = fitted("Skeleton warrior of the crypt 12", 80, 11)
    assert re.fullmatch("Skel.*…12", cut)
    assert length(cut, 11) <= 80


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow kerns only with Raqm")
def test_words_are_kerned() -> None:
    assert label("AVAVAV", "white", 12, 100).width < label("AAAVVV", "white", 12, 100).width
