"""What an order may be, and how one is cut down to fit."""

from dataclasses import replace
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.battle import Battle
from engine.gear import WEAPONS
from engine.illegal import Reason
from engine.orders import COSTS, Order, check, repeated, round_pool, trimmed, wished
from tests.engine.table import ADA, BANDIT, ally, foe, position, refusal

DICE = st.integers(-1, 7)
NUMBERS = st.integers(1, 4)
FIGHTERS = st.builds(
    ally,
    st.sampled_from(["mace", "pike"]),
    pool=st.integers(0, 10),
    wounds=st.integers(0, 2),
    spare=st.just((WEAPONS["pike"], WEAPONS["dagger"])),
    conditions=st.sets(st.sampled_from(["disarmed", "prone", "staggered"])).map(sorted).map(tuple),
)
BATTLES = st.builds(
    position, FIGHTERS, st.just(foe()), st.just(foe()), round=st.sampled_from(["spikes", "reach"])
)
ORDERS = st.builds(
    Order,
    move=DICE,
    manoeuvre=st.sampled_from([None, *COSTS]),
    manoeuvre_dice=DICE,
    defence=DICE,
    wish=st.dictionaries(NUMBERS, st.integers(-1, 9)),
    target=st.none() | NUMBERS,
    draw=st.sampled_from([None, "pike", "dagger", "spear"]),
    flee=st.booleans(),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(BATTLES, ORDERS)
def test_a_trimmed_order_is_legal_and_is_not_trimmed_further(battle: Battle, order: Order) -> None:
    legal = trimmed(battle, ADA, order)
    assert refusal(check, battle, ADA, legal) is None
    assert trimmed(battle, ADA, legal) == legal


def test_a_legal_order_is_not_trimmed() -> None:
    order = Order(1, "knock", 3, 1, {BANDIT: 0}, BANDIT, "dagger", mercy=True, note="Ha!")
    assert trimmed(position(ally(spare=(WEAPONS["dagger"],)), foe()), ADA, order) == order


def test_the_largest_share_gives_way_first() -> None:
    battle = position(ally(pool=4), foe())
    assert trimmed(battle, ADA, Order(move=1, defence=5)) == Order(move=1, defence=3)


def test_a_repeated_order_neither_draws_nor_talks_again() -> None:
    battle = position(ally(spare=(WEAPONS["dagger"],)), foe())
    assert repeated(battle, ADA, Order(move=1, draw="dagger", note="Ha!")) == Order(move=1)
    assert repeated(battle, ADA, Order(busy=True, note="drinks")).note == "drinks"


def test_the_round_pool_counts_balance_wounds_and_conditions_but_stops_at_nothing() -> None:
    worn = ally("pike", wounds=1, conditions=("prone", "staggered"))
    assert (round_pool(worn), round_pool(replace(worn, pool=2))) == (1, 0)


def test_the_weapon_in_use_gives_the_balance_and_the_wish() -> None:
    disarmed = ally("pike", conditions=("disarmed",), spare=(WEAPONS["pike"], WEAPONS["poleaxe"]))
    orders = (Order(), Order(draw="pike"), Order(draw="poleaxe"))
    assert [(round_pool(disarmed, o), wished(disarmed, o, BANDIT)) for o in orders] == [
        (6, 1),
        (5, 6),
        (6, 4),
    ]


def test_fleeing_overrides_any_wish() -> None:
    assert wished(ally(), Order(flee=True, wish={BANDIT: 0}), BANDIT) == 8


@pytest.mark.parametrize(
    ("ada", "order", "reason"),
    [
        ({}, Order(move=3, defence=3), None),
        ({}, Order(move=3, defence=4), Reason.TOO_MANY_DICE),
        ({"shield": True}, Order(defence=6), None),
        ({"spare": (WEAPONS["dagger"],)}, Order(defence=6, draw="dagger"), Reason.TOO_MANY_DICE),
        ({}, Order(draw="mace"), Reason.NO_SUCH_SPARE),
        ({"conditions": ("prone",)}, Order(move=1), Reason.MOVE_WHILE_PRONE),
        ({"conditions": ("prone",)}, Order(flee=True), None),
        ({}, Order(manoeuvre="knock", manoeuvre_dice=2), Reason.BELOW_COST),
        ({}, Order(manoeuvre_dice=1), Reason.DICE_WITHOUT_MANOEUVRE),
        ({}, Order(move=-1, defence=7), Reason.NEGATIVE_DICE),
        ({}, Order(target=ADA), Reason.NOT_AN_OPPONENT),
        ({}, Order(wish={BANDIT: 9}), Reason.OFF_THE_TRACK),
    ],
)
def test_an_order_is_refused_for_the_rule_it_breaks(
    ada: dict[str, Any], order: Order, reason: Reason | None
) -> None:
    assert refusal(check, position(ally(**ada), foe()), ADA, order) is reason


def test_in_the_round_by_reach_dice_are_set_aside_only_to_aim() -> None:
    battle = position(ally(), foe(), round="reach")
    barred = (Order(move=1), Order(defence=1), Order(manoeuvre="trip", manoeuvre_dice=1))
    assert {refusal(check, battle, ADA, order) for order in barred} == {Reason.NOT_IN_REACH_ROUND}
    assert refusal(check, battle, ADA, Order(manoeuvre="aim", manoeuvre_dice=2)) is None
