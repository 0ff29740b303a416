"""Defence, manoeuvres and damage, under each house rule."""

from typing import Any

import pytest

from engine.dice import Faces
from engine.fighter import Fighter
from engine.orders import PLAIN, Manoeuvre, Order
from engine.report import Report
from engine.strike import dice_to_roll, harm, kept
from tests.engine.table import ADA, BANDIT, ally, foe, play, position


def stake(manoeuvre: Manoeuvre, dice: int) -> Order:
    return Order(manoeuvre=manoeuvre, manoeuvre_dice=dice)


def exchange(
    order: Order = PLAIN, defence: int = 0, margin: int = 1, bandit: Fighter | None = None, **rules: Any
) -> Report:
    """Ada's mace, with its three damage dice, at its optimal distance from a bandit who does not strike."""
    battle = position(ally(), bandit or foe(), at=2, **rules)
    return play(battle, {ADA: order, BANDIT: Order(defence=defence, busy=True)}, {ADA: margin})


def damage_dice(report: Report) -> int:
    return report.strikes[0].blow.damage_dice


@pytest.mark.parametrize(("aim", "defence", "dice"), [(2, 0, 5), (2, 1, 4), (2, 2, 3), (1, 3, 1)])
def test_defence_cancels_aim_and_then_damage_dice(aim: int, defence: int, dice: int) -> None:
    assert damage_dice(exchange(stake("aim", aim), defence)) == dice


def test_armour_and_a_poorer_distance_each_cost_damage_dice() -> None:
    assert damage_dice(exchange(Order(wish={BANDIT: 1}), bandit=foe(armour="plate"))) == -1


def test_a_shield_gives_its_die_even_in_the_round_by_reach() -> None:
    assert damage_dice(exchange(bandit=foe(shield=True), round="reach")) == 2


def test_below_one_damage_die_more_are_rolled_and_the_lowest_counts() -> None:
    assert [dice_to_roll(dice) for dice in (2, 1, 0, -1, -2)] == [2, 1, 2, 3, 4]
    assert kept((6, 2, 4), -1, mercy=False) == kept((6, 2, 4), -1, mercy=True) == 2


@pytest.mark.parametrize(("faces", "face"), [((6, 4, 1), 4), ((6, 2), 2), ((6, 5), 5)])
def test_mercy_keeps_the_highest_die_that_spares_or_else_the_lowest(faces: Faces, face: int) -> None:
    assert (kept(faces, len(faces), mercy=True), kept(faces, len(faces), mercy=False)) == (face, 6)


def test_the_damage_die_does_nothing_wounds_or_fells() -> None:
    assert [harm(face) for face in range(1, 7)] == ["nothing", "nothing", "wound", "wound", "out", "out"]


@pytest.mark.parametrize(("manoeuvre", "condition"), [("trip", "prone"), ("disarm", "disarmed")])
def test_a_condition_needs_a_die_to_get_through_and_lasts_a_round(
    manoeuvre: Manoeuvre, condition: str
) -> None:
    after = exchange(stake(manoeuvre, 2), defence=1).after
    assert (after.conditions(BANDIT), play(after).after.conditions(BANDIT)) == ([condition], [])
    assert exchange(stake(manoeuvre, 2), defence=2).after.conditions(BANDIT) == []


def test_a_knock_fells_through_any_armour_and_damage_is_still_rolled() -> None:
    report = exchange(stake("knock", 3), bandit=foe(armour="plate"))
    assert (report.after.winner, len(report.strikes[0].faces)) == ("party", 2)


@pytest.mark.parametrize(
    ("partial", "defence", "left"), [("fail", 1, []), ("half", 1, ["staggered"]), ("half", 3, [])]
)
def test_a_knock_that_partly_gets_through_may_stagger(partial: str, defence: int, left: list[str]) -> None:
    after = exchange(stake("knock", 3), defence, partial=partial).after
    assert (after.winner, after.conditions(BANDIT)) == (None, left)


def test_a_grapple_from_too_far_cancels_defence_dice_but_does_not_stagger() -> None:
    report = exchange(stake("grapple", 3), defence=2, partial="half")
    assert (damage_dice(report), report.after.conditions(BANDIT)) == (3, [])


def test_against_an_unbeaten_opponent_manoeuvre_dice_count_as_none() -> None:
    assert damage_dice(exchange(stake("aim", 3), defence=1, margin=0, strikes="everyone")) == 2


def test_in_the_round_by_reach_everyone_strikes_unless_told_otherwise() -> None:
    assert exchange(margin=0, round="reach").strikes
    assert not exchange(margin=0, round="reach", strikes="winner").strikes


def test_margin_damage_starts_at_the_second_point() -> None:
    margins = [exchange(margin=margin, margin_damage=True, strikes="everyone") for margin in range(4)]
    assert [damage_dice(report) for report in margins] == [3, 3, 4, 5]


@pytest.mark.parametrize(
    ("rule", "left_over", "margin", "rolled"),
    [("manoeuvres", 2, 1, 3), ("hit", 2, 2, 0), ("hit", 2, 3, 3), ("hit", 1, 0, 0), ("hit", 0, 0, 3)],
)
def test_left_over_defence_may_do_nothing_or_parry(
    rule: str, left_over: int, margin: int, rolled: int
) -> None:
    battle = position(ally(), foe(), at=2, defence=rule, strikes="everyone")
    report = play(battle, {BANDIT: Order(defence=left_over)}, {ADA: margin})
    assert len(report.strikes[0].faces) == rolled
