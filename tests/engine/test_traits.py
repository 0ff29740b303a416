"""Toughness, sweeps, and natural and ranged weapons."""

from dataclasses import replace

import pytest

from engine import flight
from engine.dice import sealed_dice
from engine.gear import WEAPONS, Weapon
from engine.illegal import Reason
from engine.orders import PLAIN, Order, check, legal_shots, trimmed
from engine.report import Flight
from engine.round import finish
from engine.steps import Claim, take
from tests.engine.table import ADA, BANDIT, CUTPURSE, ally, foe, play, position, refusal

KNOCK = {ADA: Order(manoeuvre="knock", manoeuvre_dice=3)}
BO, FAR = 3, 4
WHIP = Weapon("whip", (7, 7), 7, 1)


@pytest.mark.parametrize(("orders", "damage"), [({}, 6), (KNOCK, 1), (KNOCK, 3), (KNOCK, 6)])
def test_toughness_turns_a_felling_strike_into_one_wound(orders, damage):
    report = play(position(ally(), foe(tough=2, wounds=1), at=2), orders, {ADA: 1}, damage)
    struck, made = report.after.fighters[BANDIT], report.strikes[0]
    assert (struck.status, struck.wounds, made.withstood, made.harm) == ("standing", 2, True, "wound")


def test_toughness_is_used_up_by_as_many_wounds():
    assert play(position(ally(), foe(tough=2, wounds=2), at=2), {}, {ADA: 1}, 6).fallen == {BANDIT: "damage"}


def test_toughness_holds_for_the_whole_round():
    battle = position(ally(tough=1), foe(), foe(), at=2)
    struck = play(battle, {}, {BANDIT: 1, CUTPURSE: 1}, 6).after.fighters[ADA]
    assert (struck.status, struck.wounds) == ("standing", 2)


@pytest.mark.parametrize(("wounds", "status"), [(3, "standing"), (4, "out")])
def test_the_tough_take_more_wounds(wounds, status):
    report = play(position(ally(), foe(tough=2, wounds=wounds), at=2), {}, {ADA: 1}, 3)
    assert report.after.fighters[BANDIT].status == status


def test_a_fighter_enters_with_one_wound_fewer_than_fells_them():
    assert refusal(position, ally(), foe(tough=1, wounds=4)) is Reason.TOO_WOUNDED_TO_STAND
    assert refusal(position, ally(wounds=3), foe()) is Reason.TOO_WOUNDED_TO_STAND
    assert position(ally(wounds=3), foe(), grit=True).fighters[ADA].standing


def test_a_sweep_strikes_all_and_the_manoeuvre_only_the_target():
    orders = {ADA: Order(manoeuvre="trip", manoeuvre_dice=1, target=CUTPURSE)}
    report = play(position(ally(sweep=True), foe(), foe(), foe(), at=2), orders, {ADA: 1, 4: 1})
    assert [(s.target, s.swept, s.blow.works) for s in report.strikes] == [(2, True, False), (3, False, True)]


def test_each_strike_of_a_sweep_has_sealed_dice_of_its_own():
    battle, dice = position(ally(sweep=True), foe(), foe(), at=2), sealed_dice(b"secret", 1, 1)
    rolls = play(battle, spikes={ADA: 1}).rolls
    first, second = finish(battle, dict.fromkeys(rolls, PLAIN), rolls, dice).strikes
    assert first.faces + second.faces == dice(ADA, "damage", 6)


@pytest.mark.parametrize(
    ("bandit", "draw", "failure"),
    [
        (foe("claws"), None, "natural"),
        (foe("claws", spare=(WEAPONS["mace"],)), "mace", None),
        (foe("mace", spare=(WEAPONS["claws"],)), "claws", "natural"),
    ],
)
def test_a_natural_weapon_in_hand_cannot_be_disarmed(bandit, draw, failure):
    orders = {ADA: Order(manoeuvre="disarm", manoeuvre_dice=2), BANDIT: Order(defence=1, draw=draw)}
    report = play(position(ally(), bandit, at=2), orders, {ADA: 1})
    assert (report.strikes[0].failure, report.strikes[0].blow.damage_dice) == (failure, 3)
    assert report.after.conditions(BANDIT) == ([] if failure else ["disarmed"])


def test_a_bow_sets_only_its_own_opening_distance():
    assert [pair.distance for pair in position(ally(), foe("bow"), foe("longsword")).pairs] == [8, 4]


def archery(at=6, **rules):
    """Ada has a bow against the bandit, and Bo faces another foe."""
    return take(position(ally("bow"), foe(), ally(), foe(shield=True), at=at, **rules), Claim(ADA, BANDIT))


def test_a_shot_is_never_optimal_and_carries_only_aim():
    def shot(manoeuvre):
        orders = {ADA: Order(manoeuvre=manoeuvre, manoeuvre_dice=2, target=FAR)}
        return play(archery(margin_damage=True), orders, {ADA: 3, FAR: 1, BO: 1}).strikes[0]

    assert shot("aim").blow.sources == {"weapon": 2, "aim": 1, "margin": 1, "distance": -1}
    assert shot("trip").blow.sources == {"weapon": 2, "margin": 1, "defence": -1, "distance": -1}
    assert (shot("trip").shot, shot("trip").target, shot("trip").failure) == (True, FAR, "shot")


@pytest.mark.parametrize(("at", "spikes", "why"), [(1, 0, "pressed"), (6, 1, "not_beaten")])
def test_a_shot_that_cannot_be_made_falls_on_an_opponent(at, spikes, why):
    report = play(archery(at), {ADA: Order(target=FAR)}, {ADA: 1, FAR: spikes, BO: spikes})
    assert (report.missed_shots, [made.target for made in report.strikes]) == ({ADA: why}, [BANDIT])


def test_only_a_ranged_weapon_in_use_may_name_a_far_target():
    battle, order = archery(), Order(target=FAR)
    disarmed = replace(battle.fighters[ADA], conditions=("disarmed",))
    unarmed = replace(battle, fighters={**battle.fighters, ADA: disarmed})
    assert (legal_shots(battle, ADA), legal_shots(battle, BO), legal_shots(unarmed, ADA)) == ((FAR,), (), ())
    assert refusal(check, unarmed, ADA, order) is Reason.NOT_AN_OPPONENT
    assert refusal(check, battle, ADA, Order(target=FAR, wish={FAR: 3})) is Reason.NOT_AN_OPPONENT
    assert (trimmed(battle, ADA, order), trimmed(unarmed, ADA, order)) == (order, PLAIN)


@pytest.mark.parametrize(
    ("weapon", "at", "spikes", "failure", "hindrance"),
    [
        (WEAPONS["bow"], 8, {}, None, None),
        (WEAPONS["bow"], 8, {BANDIT: 1}, "covered", None),
        (WEAPONS["bow"], 7, {}, "too_close", None),
        (WEAPONS["bow"], 1, {ADA: 2}, "too_close", "too_close"),
        (WHIP, 8, {ADA: 2}, "reach", "reach"),
    ],
)
def test_flight_says_why_it_failed(weapon, at, spikes, failure, hindrance):
    battle = position(ally(), replace(foe(), weapon=weapon), at=at)
    report = play(battle, {ADA: Order(flee=True)}, spikes)
    assert report.flights == (Flight(ADA, failure, (BANDIT,) if failure else ()),)
    assert report.after.fighters[ADA].status == ("standing" if failure else "fled")
    assert flight.hindrance(battle, ADA) == hindrance


@pytest.mark.parametrize("weapon", ["dagger", "spear", "bow"])
@pytest.mark.parametrize("pool", [0, 1, 3, 5])
def test_flight_is_hindered_exactly_when_no_order_and_no_roll_gets_away(weapon, pool):
    def gets_away(battle, move):
        orders = {ADA: Order(flee=True, move=move)}
        best = len(play(battle, orders).rolls[ADA].faces)
        return play(battle, orders, {ADA: best}).after.fighters[ADA].status == "fled"

    for at in range(9):
        battle = position(ally(pool=pool), foe(weapon), foe(), at=at, outnumbered=True)
        possible = any(gets_away(battle, move) for move in range(pool + 1))
        assert (flight.hindrance(battle, ADA) is None) == possible, at
