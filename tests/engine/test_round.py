"""Movement, the roll, the step, the choice of target, holds and flight."""

from dataclasses import replace

import pytest

from engine.dice import Faces
from engine.gear import WEAPONS
from engine.movement import moved
from engine.orders import PLAIN, Order
from engine.round import resolve
from engine.steps import Yield, take
from tests.engine.table import ADA, BANDIT, CUTPURSE, ally, foe, holding, play, position

FLEE = Order(flee=True)
GRAPPLE = Order(manoeuvre="grapple", manoeuvre_dice=1, wish={BANDIT: 1})


@pytest.mark.parametrize(
    ("one", "other", "distance"),
    [
        pytest.param((2, 0), (2, 8), 4, id="dice that disagree cancel"),
        pytest.param((3, 0), (2, 4), 3, id="a die that holds cancels one that pulls"),
        pytest.param((2, 0), (2, 0), 2, id="two that agree make one step"),
        pytest.param((3, 0), (3, 3), 3, id="agreement ends where one has their wish"),
        pytest.param((5, 3), (0, 0), 3, id="nobody overshoots"),
        pytest.param((3, 8), (0, 0), 5, id="an odd outward step is lost"),
        pytest.param((1, 8), (2, 8), 5, id="shared and lone outward steps add up"),
    ],
)
def test_movement_from_distance_four(one: tuple[int, int], other: tuple[int, int], distance: int) -> None:
    assert moved(4, *one, *other) == moved(4, *other, *one) == distance


def test_a_lone_fighter_moves_in_full_against_each_opponent() -> None:
    order = Order(move=2, wish={BANDIT: 2, CUTPURSE: 8})
    after = play(position(ally(), foe(), foe(), at=4), {ADA: order}).after
    assert [(pair.was, pair.distance) for pair in after.pairs] == [(4, 2), (4, 5)]


def test_being_cramped_is_judged_after_movement_and_costs_one_die_in_all() -> None:
    battle = position(ally("spear"), foe(), foe(), at=5)
    assert len(play(battle).rolls[ADA].faces) == 6
    assert len(play(battle, {BANDIT: Order(move=1), CUTPURSE: Order(move=1)}).rolls[ADA].faces) == 5


def test_nobody_is_cramped_in_the_round_by_reach() -> None:
    assert not play(position(ally("spear"), foe(), at=0, round="reach")).rolls[ADA].cramped


@pytest.mark.parametrize(
    ("faces", "spikes", "conditions"), [((1, 1, 6, 6), 2, []), ((1, 1, 6), 0, ["staggered"])]
)
def test_more_than_half_ones_is_a_fumble_that_staggers(
    faces: Faces, spikes: int, conditions: list[str]
) -> None:
    battle = position(ally(pool=len(faces)), foe(pool=0), at=8)
    report = resolve(battle, {ADA: PLAIN, BANDIT: PLAIN}, lambda fighter, purpose, count: faces[:count])
    assert (report.rolls[ADA].spikes, report.after.conditions(ADA)) == (spikes, conditions)
    assert report.after.conditions(BANDIT) == []


@pytest.mark.parametrize(
    ("margin", "wish", "long_step", "distance"),
    [(0, 0, True, 4), (1, 0, True, 3), (3, 0, True, 2), (2, 3, True, 3), (2, 8, True, 6), (3, 0, False, 3)],
)
def test_the_winner_steps_towards_their_wish(margin: int, wish: int, long_step: bool, distance: int) -> None:
    battle = position(ally(), foe(), at=4, long_step=long_step)
    assert (
        play(battle, {ADA: Order(wish={BANDIT: wish})}, {ADA: margin}).after.distance(ADA, BANDIT) == distance
    )


def test_a_prone_winner_strikes_but_does_not_step_and_then_gets_up() -> None:
    report = play(position(ally(conditions=("prone",)), foe(), at=1), spikes={ADA: 2})
    assert (len(report.strikes), report.after.distance(ADA, BANDIT), report.after.conditions(ADA)) == (
        1,
        1,
        [],
    )


def test_the_strike_goes_to_the_target_then_optimal_distance_then_wounds_then_joining_order() -> None:
    battle = position(ally(), foe(), foe(), foe(wounds=1), foe(wounds=2), at=2)

    def struck(order: Order) -> list[int]:
        return [strike.target for strike in play(battle, {ADA: order}, {ADA: 1}).strikes]

    assert struck(Order(wish={2: 1}, target=2)) == [2]
    assert struck(Order(wish={2: 3}, target=2)) == [5]
    assert struck(Order(wish={5: 1})) == [4]
    assert struck(Order(wish={4: 1, 5: 1})) == [2]


@pytest.mark.parametrize("order", [Order(busy=True), FLEE])
def test_a_busy_or_fleeing_winner_does_not_strike(order: Order) -> None:
    assert play(position(ally(), foe(), at=1), {ADA: order}, {ADA: 1}).strikes == ()


def test_two_fighters_can_put_each_other_out() -> None:
    assert play(position(ally(), foe(), at=2, strikes="everyone"), damage=6).after.winner == "draw"


def test_wounds_add_up_beyond_the_three_that_put_a_fighter_out() -> None:
    battle = position(ally(wounds=2), foe(), foe(), at=2)
    ada = play(battle, spikes={BANDIT: 1, CUTPURSE: 1}, damage=3).after.fighters[ADA]
    assert (ada.wounds, ada.status) == (4, "out")


def test_a_drawn_weapon_strikes_at_once_and_the_old_one_becomes_a_spare() -> None:
    battle = position(ally("dagger", spare=(WEAPONS["spear"],), conditions=("disarmed",)), foe(), at=5)
    report = play(battle, {ADA: Order(draw="spear")}, {ADA: 1})
    ada = report.after.fighters[ADA]
    assert (len(report.strikes), ada.weapon, ada.spare) == (1, WEAPONS["spear"], (WEAPONS["dagger"],))


def test_a_grapple_takes_hold_only_from_distance_zero_or_one() -> None:
    near, far = (play(position(ally(), foe(), at=at), {ADA: GRAPPLE}, {ADA: 1}).after for at in (2, 3))
    assert (near.distance(ADA, BANDIT), near.conditions(BANDIT)) == (0, ["held"])
    assert (far.distance(ADA, BANDIT), far.conditions(BANDIT)) == (2, [])


@pytest.mark.parametrize("lead", [0, 2])
def test_a_hold_stops_movement_and_the_holders_step(lead: int) -> None:
    battle = holding(position(ally(), foe(), at=0), BANDIT)
    after = play(battle, {BANDIT: Order(move=4)}, {ADA: lead}).after
    assert (after.distance(ADA, BANDIT), after.conditions(BANDIT)) == (0, ["held"])


def test_beating_the_holder_ends_the_hold_in_time_to_step() -> None:
    after = play(holding(position(ally(), foe(), at=0), BANDIT), spikes={BANDIT: 2}).after
    assert (after.distance(ADA, BANDIT), after.conditions(BANDIT)) == (2, [])


@pytest.mark.parametrize(("spikes", "dice"), [(0, 2), (1, 0)])
def test_armour_counts_two_less_against_everybody_until_the_hold_is_broken(spikes: int, dice: int) -> None:
    battle = holding(position(ally(armour="plate"), foe(), foe(), at=0), ADA)
    strikes = play(battle, spikes={ADA: spikes, CUTPURSE: 3}).strikes
    assert [strike.blow.damage_dice for strike in strikes if strike.striker == CUTPURSE] == [dice]


def test_a_hold_ends_with_its_pair() -> None:
    battle = holding(position(ally(), foe(), foe(), at=0), ADA)
    assert (battle.conditions(ADA), take(battle, Yield(BANDIT)).conditions(ADA)) == (["held"], [])


@pytest.mark.parametrize(("at", "status"), [(3, "standing"), (4, "fled")])
def test_flight_needs_two_beyond_every_opponents_reach(at: int, status: str) -> None:
    assert (
        play(position(ally(), foe("dagger"), foe(), at=at), {ADA: FLEE}).after.fighters[ADA].status == status
    )


def test_flight_is_judged_by_the_weapon_in_hand_even_if_disarmed_or_just_drawn() -> None:
    disarmed = position(ally(), foe("spear", conditions=("disarmed",)), at=6)
    drawing = position(ally(), foe("dagger", spare=(WEAPONS["spear"],)), at=6)
    assert play(disarmed, {ADA: FLEE}).after.winner is None
    assert play(drawing, {ADA: FLEE, BANDIT: Order(draw="spear")}).after.winner is None
    assert play(drawing, {ADA: FLEE}).after.winner == "foes"


def test_an_opponent_who_has_just_fallen_still_prevents_flight() -> None:
    battle = position(ally(), foe(), ally(), at=2)
    after = play(battle, {ADA: replace(FLEE, defence=1)}, {3: 1}, damage=6).after
    assert (after.fighters[BANDIT].status, after.fighters[ADA].status) == ("out", "standing")


def test_if_both_flee_it_is_a_draw() -> None:
    assert play(position(ally(), foe(), at=4), {ADA: FLEE, BANDIT: FLEE}).after.winner == "draw"
