"""A round has two halves, and its report says why things came about."""

from random import Random

import pytest

from engine.dice import random_dice
from engine.illegal import Reason
from engine.orders import PLAIN, Order
from engine.round import finish, resolve, roll
from tests.engine.table import ADA, BANDIT, CUTPURSE, ally, foe, play, position, refusal


def trying(manoeuvre, dice):
    return {ADA: Order(manoeuvre=manoeuvre, manoeuvre_dice=dice)}


@pytest.mark.parametrize("seed", range(10))
def test_rolling_and_then_finishing_is_the_whole_round(seed):
    battle = position(ally("spear"), foe(), foe("dagger"), at=3)
    orders = trying("trip", 2) | {BANDIT: Order(move=1), CUTPURSE: Order(defence=1)}
    dice = random_dice(Random(seed))
    halves = finish(battle, orders, roll(battle, orders, dice), dice)
    assert halves == resolve(battle, orders, random_dice(Random(seed)))


def test_a_target_may_be_chosen_after_the_roll_but_must_be_legal():
    battle = position(ally(), foe(), foe(), at=2)
    orders, rolls = dict.fromkeys(battle.fighters, PLAIN), play(battle, spikes={ADA: 1}).rolls
    dice = random_dice(Random(1))
    report = finish(battle, orders | {ADA: Order(target=CUTPURSE)}, rolls, dice)
    assert (report.rolls, report.strikes[0].target) == (rolls, CUTPURSE)
    assert refusal(finish, battle, orders | {ADA: Order(target=ADA)}, rolls, dice) is Reason.NOT_AN_OPPONENT
    assert refusal(roll, battle, {}, dice) is Reason.ORDER_MISSING


@pytest.mark.parametrize(
    ("manoeuvre", "dice", "spikes", "failure"),
    [
        (None, 0, 1, None),
        ("trip", 2, 1, None),
        ("trip", 2, 0, "not_beaten"),
        ("knock", 3, 1, "too_few_dice"),
        ("grapple", 1, 1, "too_few_dice"),
        ("grapple", 2, 1, "too_far"),
    ],
)
def test_a_strike_says_why_its_manoeuvre_failed(manoeuvre, dice, spikes, failure):
    battle = position(ally(), foe(shield=True), at=2, strikes="everyone")
    assert play(battle, trying(manoeuvre, dice), {ADA: spikes}).strikes[0].failure == failure


@pytest.mark.parametrize(
    ("orders", "damage", "fallen"),
    [
        ({}, 1, {}),
        ({}, 3, {BANDIT: "wounds"}),
        ({}, 5, {BANDIT: "damage"}),
        (trying("knock", 3), 3, {BANDIT: "manoeuvre"}),
    ],
)
def test_a_report_says_who_fell_and_by_what(orders, damage, fallen):
    assert play(position(ally(), foe(wounds=2), at=2), orders, {ADA: 1}, damage).fallen == fallen
