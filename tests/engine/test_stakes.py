"""Under `stakes`, it takes dice set aside to finish somebody."""

from dataclasses import asdict

import pytest

from engine.orders import PLAIN, Order
from engine.rules import STYLES, Rules
from engine.steps import Claim, take
from tests.engine.fights import DARING
from tests.engine.table import ADA, BANDIT, CUTPURSE, ally, foe, play, position

AIM, TRIP = (Order(manoeuvre=name, manoeuvre_dice=1) for name in ("aim", "trip"))
DEFEND = Order(defence=1)
BO, FAR = 3, 4


def struck(order, damage, answer=PLAIN, **traits):
    """The status and wounds of a foe whom Ada has beaten."""
    battle = position(ally(), foe(**traits), at=2, stakes=True)
    after = play(battle, {ADA: order, BANDIT: answer}, {ADA: 1}, damage).after.fighters[BANDIT]
    return after.status, after.wounds


def two_duels(ada, at=2):
    return take(position(ada, foe(), ally(shield=True), foe(), at=at, stakes=True), Claim(ADA, BANDIT))


def test_daring_holds_the_rules_that_the_referee_plays_it_with():
    assert asdict(STYLES["daring"]) == asdict(Rules()) | DARING


@pytest.mark.parametrize(("order", "answer"), [(PLAIN, PLAIN), (AIM, DEFEND), (TRIP, DEFEND)])
def test_a_six_is_a_wound_if_no_manoeuvre_die_gets_through(order, answer):
    assert struck(order, 6, answer) == ("standing", 1)


@pytest.mark.parametrize("manoeuvre", ["trip", "disarm", "grapple", "custom"])
def test_a_die_of_any_manoeuvre_lets_a_five_fell(manoeuvre):
    assert struck(Order(manoeuvre=manoeuvre, manoeuvre_dice=1, note="sand"), 5) == ("out", 0)


@pytest.mark.parametrize(("damage", "result"), [(5, ("out", 0)), (4, ("standing", 1))])
def test_a_manoeuvre_need_not_work_to_let_a_five_fell(damage, result):
    assert struck(Order(manoeuvre="knock", manoeuvre_dice=3), damage, Order(defence=2)) == result


def test_plain_wounds_still_add_up():
    assert struck(PLAIN, 6, wounds=2) == ("out", 3)


@pytest.mark.parametrize(("damage", "result"), [(2, ("standing", 1)), (3, ("standing", 2)), (5, ("out", 1))])
@pytest.mark.parametrize("dice", [1, 3])
def test_aim_deals_one_wound_more_however_many_dice_get_through(dice, damage, result):
    assert struck(Order(manoeuvre="aim", manoeuvre_dice=dice), damage) == result


@pytest.mark.parametrize(("order", "wounds"), [(PLAIN, 1), (TRIP, 1), (AIM, 2)])
def test_toughness_turns_a_six_into_a_wound_before_aim_adds_its_own(order, wounds):
    assert struck(order, 6, tough=1) == ("standing", wounds)


def test_mercy_does_not_spare_the_wound_from_aim():
    assert struck(Order(manoeuvre="aim", manoeuvre_dice=1, mercy=True), 1, wounds=2) == ("out", 3)


def test_aim_counts_for_nothing_in_a_trade():
    battle = position(ally(), foe(), at=2, stakes=True, trading=True)
    bandit = play(battle, {ADA: AIM}, damage=6).after.fighters[BANDIT]
    assert (bandit.status, bandit.wounds) == ("standing", 1)


def test_a_sweep_can_fell_only_the_one_who_gets_the_manoeuvre():
    battle = position(ally(sweep=True), foe(), foe(), at=2, stakes=True)
    after = play(battle, {ADA: AIM}, {ADA: 1}, 6).after.fighters
    assert (after[BANDIT].status, after[CUTPURSE].status, after[CUTPURSE].wounds) == ("out", "standing", 1)


@pytest.mark.parametrize(("manoeuvre", "status"), [("aim", "out"), ("trip", "standing")])
def test_only_aim_lets_a_shot_fell(manoeuvre, status):
    order = Order(manoeuvre=manoeuvre, manoeuvre_dice=1, target=FAR)
    assert play(two_duels(ally("bow"), at=6), {ADA: order}, {ADA: 1}, 6).after.fighters[FAR].status == status


@pytest.mark.parametrize(("set_aside", "counted"), [(0, 0), (1, 2), (2, 3)])
def test_a_shield_gives_its_die_only_beside_a_defence_die(set_aside, counted):
    battle = position(ally(shield=True), foe(), at=2, stakes=True)
    assert play(battle, {ADA: Order(defence=set_aside)}).defence(ADA) == counted


@pytest.mark.parametrize(("set_aside", "counted"), [(0, 0), (1, 2)])
def test_a_guard_raises_their_own_shield_and_not_the_allys(set_aside, counted):
    report = play(two_duels(ally(shield=True)), {ADA: Order(defence=set_aside, guard=BO)})
    assert report.defence(BO) == counted
