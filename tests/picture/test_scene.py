"""What the picture says about a position."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.battle.render.picture import pictures
from bot.battle.render.picture.layout import ROOMY
from bot.battle.render.picture.lettering import SCALE
from bot.battle.render.picture.scene import tracks
from bot.battle.render.picture.tiles import solid
from bot.i18n.words import words
from engine.battle import Battle, Pair
from engine.gear import WEAPONS
from engine.orders import PLAIN, Order
from tests.picture.scenes import AWKWARD_NAMES, duel, duels, one_against

t = words()


def squares_under(side, battle, order=PLAIN):
    """The first and the last square that a side's figure and weapon stand over, read from the pixels."""
    (picture,) = pictures(t, battle, 1, order)
    image = Image.open(BytesIO(picture.content()))
    strip = image.crop((0, (ROOMY.floor - ROOMY.figure) * SCALE, image.width, ROOMY.floor * SCALE))
    columns = {at % strip.width for at, place in enumerate(strip.tobytes()) if place == solid(side)}
    return tuple(round((x / SCALE - ROOMY.zero) / ROOMY.square) for x in (min(columns), max(columns)))


@pytest.mark.parametrize("distance", range(9))
@pytest.mark.parametrize("weapon", WEAPONS.values(), ids=WEAPONS)
def test_a_weapon_ends_on_the_last_square_that_it_reaches(weapon, distance) -> None:
    battle = duel(distance, weapon=weapon)
    assert squares_under("party", battle) == (0, min(weapon.reach, distance))
    assert squares_under("foes", battle) == (max(0, distance - 5), distance)


def test_the_picture_shows_the_weapon_in_use() -> None:
    battle = duel(7, spare=(WEAPONS["pike"],), conditions=("disarmed",))
    assert squares_under("party", battle) == (0, 1)
    assert squares_under("party", battle, Order(draw="pike")) == (0, 6)


def test_one_of_several_sees_only_their_own_pair_from_their_own_side() -> None:
    (track,) = tracks(t.plain, one_against(8), 4)
    assert (track.left.name, track.right.name) == ("Bandit 3", "Sigrid")


def test_pairs_without_a_distance_are_left_out() -> None:
    assert pictures(t, duel(None)) == pictures(t, duel(None), 1) == []
    claiming = replace(one_against(2), pairs=(Pair(1, 2), Pair(1, 3, 4)))
    assert [seen.right.name for seen in tracks(t.plain, claiming, None)] == ["Bandit 2"]


def test_a_fighter_with_no_opponent_has_no_picture() -> None:
    assert pictures(t, replace(one_against(2), pairs=(Pair(1, 2, 4),)), 3) == []


def test_alt_text_tells_the_same_without_markup() -> None:
    (picture,) = pictures(t, duel(4, was=6, name="A*da", wounds=2, conditions=("prone",)))
    assert picture.alt == (
        "A*da (mace with reach 2, 2 wounds, prone) and Bandit (spear with reach 5) are at distance 4."
    )


@pytest.mark.parametrize(
    "battle", [duels(20), one_against(8, AWKWARD_NAMES), one_against(39, ["🐺" * 32] * 39)]
)
def test_alt_text_fits_and_ends_with_a_whole_sentence(battle: Battle) -> None:
    for picture in pictures(t, battle):
        assert len(picture.alt.encode("utf-16-le")) <= 2 * 1024
        assert picture.alt.endswith(".")


def test_alt_text_counts_the_pairs_that_it_leaves_out() -> None:
    (picture,) = pictures(t, one_against(14, ["🐺" * 40] * 14))
    assert picture.alt.endswith(f"And {14 - picture.alt.count('Sigrid')} more pairs.")
