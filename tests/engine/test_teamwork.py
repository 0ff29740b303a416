"""Guards, switches, checks in an order, and what reaches the game master."""

import pytest

from engine.claiming import legal_claims, undoes_a_shift
from engine.illegal import Reason
from engine.orders import PLAIN, Order, SideCheck, check, regular_dice, repeated, trimmed
from engine.report import Stunt, Switch
from engine.steps import Claim, Move, Round, take
from tests.engine.table import ADA, BANDIT, ally, foe, play, position, refusal

BO, CUTPURSE, ORC = 3, 4, 5


def two_duels(at=2, **rules):
    return take(position(ally(shield=True), foe(), ally(), foe(), at=at, **rules), Claim(ADA, BANDIT))


def pairs(battle):
    return {(pair.party, pair.foe): pair.distance for pair in battle.pairs}


def test_a_guard_gives_every_defence_die_away():
    report = play(
        two_duels(), {ADA: Order(defence=1, guard=BO), BO: Order(defence=1)}, {BANDIT: 1, CUTPURSE: 1}
    )
    assert {s.target: s.blow.sources.get("defence") for s in report.strikes} == {ADA: None, BO: -3}
    assert (report.guards(BO), report.guards(ADA)) == ({ADA: 2}, {})


def test_given_dice_are_not_passed_on():
    report = play(two_duels(), {ADA: Order(defence=2, guard=BO), BO: Order(defence=1, guard=ADA)})
    assert (report.defence(ADA), report.defence(BO)) == (1, 3)


@pytest.mark.parametrize(
    ("order", "rules", "reason"),
    [
        (Order(guard=ADA), {}, Reason.NOT_AN_ALLY),
        (Order(guard=BANDIT), {}, Reason.NOT_AN_ALLY),
        (Order(guard=BO), {"round": "reach"}, Reason.GUARD_IN_REACH_ROUND),
        (Order(switch=BANDIT), {}, Reason.ALREADY_FACING),
        (Order(switch=BO), {}, Reason.SAME_SIDE),
        (Order(switch=CUTPURSE, flee=True), {}, Reason.SWITCH_AND_FLEE),
        (Order(check=SideCheck("lock", 4, 9)), {}, Reason.CHECK_SHARE),
        (Order(check=SideCheck("lock", 4, 0)), {}, Reason.CHECK_SHARE),
        (Order(defence=3, check=SideCheck("lock", 4, 4)), {}, Reason.TOO_MANY_DICE),
        (
            Order(check=SideCheck("lock", 4, 2)),
            {"round": "reach", "choose": "after"},
            Reason.CHECK_AFTER_ROLL,
        ),
    ],
)
def test_an_illegal_order_is_refused_and_can_be_trimmed_to_a_legal_one(order, rules, reason):
    battle = two_duels(**rules)
    assert refusal(check, battle, ADA, order) is reason
    assert refusal(check, battle, ADA, trimmed(battle, ADA, order)) is None


def test_a_switch_gives_up_the_strike_and_the_old_pairs():
    report = play(two_duels(), {ADA: Order(switch=CUTPURSE)}, {ADA: 1})
    assert (report.strikes, report.switches) == ((), (Switch(ADA, CUTPURSE),))
    assert pairs(report.after) == {(BO, CUTPURSE): 2, (ADA, CUTPURSE): None}


@pytest.mark.parametrize(
    ("spikes", "damage", "failure", "by"),
    [({BANDIT: 1}, 1, "beaten", (BANDIT,)), ({BANDIT: 1}, 6, "fell", ()), ({BO: 1}, 6, "enemy_gone", ())],
)
def test_a_switch_says_why_it_failed(spikes, damage, failure, by):
    report = play(two_duels(), {ADA: Order(switch=CUTPURSE)}, spikes, damage)
    assert report.switches == (Switch(ADA, CUTPURSE, failure, by),)
    assert (ADA, CUTPURSE) not in pairs(report.after)


def test_a_switch_draws_off_one_of_several():
    battle = position(ally(), foe(), ally(), foe(), foe(), at=2)
    battle = take(take(battle, Claim(CUTPURSE, BO)), Claim(BO, ORC))
    after = play(battle, {ADA: Order(switch=ORC)}).after
    assert pairs(after) == {(BO, CUTPURSE): 2, (ADA, ORC): None}


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_the_battle_knows_which_claim_would_undo_a_switch_or_a_move(by_the_gm):
    battle = two_duels()
    battle = take(
        battle, Move(ADA, CUTPURSE) if by_the_gm else Round(play(battle, {ADA: Order(switch=CUTPURSE)}))
    )
    assert {c: undoes_a_shift(battle, *c) for c in legal_claims(battle)} == {
        (BANDIT, ADA): True,
        (BANDIT, BO): False,
    }
    assert play(take(battle, Claim(BANDIT, BO))).after.shifts == ()


@pytest.mark.parametrize(("pool", "dice", "left"), [(4, 3, 3), (6, 6, 0), (9, 2, 6), (9, 3, 6), (9, 5, 4)])
def test_a_check_and_the_melee_divide_the_larger_pool(pool, dice, left):
    order = Order(check=SideCheck("spell", pool, dice, difficulty=2))
    report = play(two_duels(), {ADA: order})
    assert regular_dice(two_duels().fighters[ADA], order) == len(report.rolls[ADA].faces) == left
    outcome = report.deeds[ADA].check
    assert (len(outcome.faces), len(outcome.other_faces), outcome.verdict) == (dice, 2, "success")


def test_a_check_is_not_repeated():
    assert repeated(two_duels(), ADA, Order(check=SideCheck("lock", 4, 1))) == PLAIN


@pytest.mark.parametrize(
    ("at", "spikes", "more", "stunt"),
    [
        (2, {ADA: 2}, {}, Stunt(BANDIT, 2, 3, 2, None)),
        (7, {ADA: 2}, {}, Stunt(BANDIT, 2, 3, 2, "too_far")),
        (2, {BANDIT: 1}, {}, Stunt(BANDIT, -1, 3, 0, "not_beaten")),
        (2, {ADA: 2}, {"manoeuvre_dice": 1}, Stunt(BANDIT, 2, 1, 0, "too_few_dice")),
        (2, {ADA: 2}, {"flee": True}, Stunt(BANDIT, 2, 3, 0, "no_strike")),
    ],
)
def test_an_own_manoeuvre_reaches_the_game_master_however_it_went(at, spikes, more, stunt):
    orders = {ADA: Order(**{"manoeuvre": "custom", "manoeuvre_dice": 3} | more), BANDIT: Order(defence=1)}
    deeds = play(two_duels(at), orders | {BO: Order(busy=True)}, spikes).deeds
    assert {n: (deed.busy, deed.stunt) for n, deed in deeds.items()} == {
        ADA: (False, stunt),
        BO: (True, None),
    }
