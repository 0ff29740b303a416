"""What the picture says about a position."""

from dataclasses import replace

import pytest

from bot.battle.render.picture import pictures
from bot.battle.render.picture.scene import Track, skirmishes
from bot.i18n.words import words
from engine.battle import Battle, Pair
from engine.gear import Weapon
from engine.rules import Rules
from tests.picture.scenes import AWKWARD_NAMES, duel, duels, one_against

t = words()


def track(battle: Battle, reader: int | None = 1) -> Track:
    return skirmishes(t.plain, battle, reader)[0].tracks[0]


@pytest.mark.parametrize(
    ("distance", "advice", "warning"),
    [
        (0, "weak: go 2 back", "can hit weakly"),
        (2, "you can hit", "can hit weakly"),
        (5, "go 3 closer", "can hit you"),
        (8, "go 6 closer", "3 too far"),
    ],
)
def test_the_card_says_who_can_hit_and_how_far_to_go(distance: int, advice: str, warning: str) -> None:
    seen = track(duel(distance))
    assert (seen.own.label, seen.theirs.label) == (advice, warning)


def test_reach_beyond_the_optimal_distance_is_poorer() -> None:
    assert track(duel(4, weapon=Weapon("Whip", (1, 2), 4, 1))).own.label == "weak: go 2 closer"


def test_a_disarmed_fighter_has_the_reach_of_their_fists() -> None:
    assert track(duel(2, conditions=("disarmed",))).own.label == "go 1 closer"


def test_the_winners_step_counts_as_a_danger_only_if_it_can_be_taken() -> None:
    short_step = replace(duel(4), rules=Rules(long_step=False))
    battles = (duel(4), duel(5), short_step, duel(4, conditions=("prone",)))
    assert [track(battle).own.danger for battle in battles] == ["step", "none", "none", "none"]


def test_a_hold_shows_on_both_and_nobody_in_it_is_told_to_back_off() -> None:
    battle = replace(duel(), pairs=(Pair(1, 2, 0, held=2),))
    assert (track(battle).opponent.conditions, track(battle, 2).opponent.conditions) == (
        ("held",),
        ("holding",),
    )
    assert track(battle).own.label == "can hit weakly"


def test_one_of_several_sees_only_their_own_pair_from_their_own_side() -> None:
    (skirmish,) = skirmishes(t.plain, one_against(8), 4)
    assert (skirmish.lone.name, [seen.opponent.name for seen in skirmish.tracks]) == ("Bandit 3", ["Sigrid"])


def test_pairs_without_a_distance_are_left_out() -> None:
    assert pictures(t, duel(None)) == pictures(t, duel(None), 1) == []
    claiming = replace(one_against(2), pairs=(Pair(1, 2), Pair(1, 3, 4)))
    assert [seen.opponent.name for seen in skirmishes(t.plain, claiming, None)[0].tracks] == ["Bandit 2"]


def test_a_fighter_with_no_opponent_has_no_picture() -> None:
    assert pictures(t, replace(one_against(2), pairs=(Pair(1, 2, 4),)), 3) == []


def test_alt_text_tells_the_same_without_markup() -> None:
    (picture,) = pictures(t, duel(4, was=6, name="A*da", wounds=2, conditions=("prone",)))
    assert picture.alt == (
        "A*da (mace, 2 wounds, prone) and Bandit (spear) went from distance 6 to 4. "
        "A*da is 2 too far to hit. Bandit can hit, but weakly."
    )


@pytest.mark.parametrize(
    "battle", [duels(20), one_against(8, AWKWARD_NAMES), one_against(39, ["🐺" * 32] * 39)]
)
def test_alt_text_fits_and_ends_with_a_whole_sentence(battle: Battle) -> None:
    for picture in pictures(t, battle):
        assert len(picture.alt.encode("utf-16-le")) <= 2 * 1024
        assert picture.alt.endswith(".")


def test_alt_text_counts_the_pairs_that_it_leaves_out() -> None:
    (picture,) = pictures(t, one_against(25, ["W" * 32] * 25))
    assert picture.alt.endswith(f"And {25 - picture.alt.count('Sigrid')} more pairs.")
