"""Under `stakes` the autopilot is hard to outguess, unless it has a temper."""

from collections import Counter
from dataclasses import replace
from operator import mul
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.battle import Allotment
from engine.orders import Order, trimmed
from engine.rules import STYLES
from engine.simulation import Matchup, simulate
from engine.tactics import choose_order
from engine.tactics._equilibrium import equilibrium
from engine.tactics.choice import solo
from engine.tactics.judgement import Judgement
from engine.tactics.plans import Plan, Plans
from engine.tactics.position import bearings
from engine.tactics.stance import Stance
from engine.tactics.survey import survey
from tests.tactics.positions import arranged, fighter, opening

DARING = STYLES["daring"]
ADA = fighter("Ada", "party", 5, "mace", "leather")
ORC = fighter("Orc", "foes", 5, "mace", "leather", hero=True)
ATTACK, AIM, DEFEND = Allotment(), Allotment(0, "aim", 1), Allotment(defence=1)
LEANINGS = {"reckless": AIM, "wary": DEFEND, "brutish": ATTACK}


def allotments(battle, number=2, policy=choose_order):
    """What a fighter sets aside in 200 tries."""
    random = Random(1)
    return Counter(policy(battle, number, random).allotment for _ in range(200))


def facing(temper=None, rules=DARING, seen=()):
    return replace(arranged(rules, (ADA, replace(ORC, temper=temper), 2)), revealed={1: seen})


@settings(max_examples=200, derandomize=True)
@given(st.integers(1, 6), st.integers(1, 6), st.randoms(use_true_random=False))
def test_in_an_equilibrium_neither_side_has_a_better_answer(height, width, random):
    worths = [[random.randint(0, 4) / 4 for _ in range(width)] for _ in range(height)]
    rows, columns = equilibrium(worths)
    assert (sum(rows), sum(columns)) == pytest.approx((1, 1)) and min(rows + columns) >= 0
    assured = min(sum(map(mul, column, rows)) for column in zip(*worths, strict=True))
    assert assured == pytest.approx(max(sum(map(mul, row, columns)) for row in worths))


def test_aim_answers_an_attack_defence_answers_aim_and_an_attack_answers_defence():
    duel = Judgement(bearings(facing(), 1).position).duel
    attack, aim, defend = (Plan(2, *each[:4]) for each in (ATTACK, AIM, DEFEND))
    assert duel.worth(0, aim, attack) > duel.worth(0, attack, attack)
    assert duel.worth(0, defend, aim) > duel.worth(0, attack, aim)
    assert duel.worth(0, attack, defend) > duel.worth(0, aim, defend)


def test_two_wounds_are_worth_more_than_one_and_a_shield_stops_them_only_if_raised():
    def harm(shield, dice, defence):
        stance = Stance(DARING, ADA, replace(ORC, shield=shield))
        return stance.effect(2, 1, "aim" if dice else None, dice, defence).harm

    assert harm(False, 1, 0) > 1.5 * harm(False, 0, 0)
    assert harm(True, 1, 0) == harm(False, 1, 0) == harm(False, 2, 1)
    assert harm(True, 2, 1) == harm(False, 0, 0)


def test_a_guard_is_worth_something_against_aim_and_needs_a_die_beside_the_shield():
    unguarded, guarded, *_ = survey(facing()).peril(1)
    assert guarded < unguarded
    plans = Plans(Stance(DARING, replace(ADA, shield=True), ORC), Stance(DARING, ORC, ADA), 2)
    assert min(plan.defence for plan in plans.guardings(plans.plain)) == 1


def test_a_duellist_mixes_attack_aim_and_defence():
    given = allotments(facing())
    assert all(20 <= given[each] <= 140 for each in (ATTACK, AIM, DEFEND))


@pytest.mark.parametrize("habit", [ATTACK, AIM, DEFEND])
def test_no_habit_beats_a_cunning_mirror(habit):
    def repeat(battle, number, random):
        return trimmed(battle, number, Order(*habit[:4]))

    fighters = tuple(facing("cunning").fighters.values())
    tally = simulate(Matchup(DARING, fighters, party=repeat), 1, range(200))
    assert tally.share("party") < tally.share("foes")


@pytest.mark.parametrize("policy", [choose_order, solo])
@pytest.mark.parametrize("style", ["classic", "brisk", "daring"])
@pytest.mark.parametrize("temper", LEANINGS)
def test_a_temper_shows_in_most_orders_alone_or_in_a_crowd(temper, style, policy):
    orc, rules = replace(ORC, temper=temper), STYLES[style]
    against_two = arranged(rules, (ADA, orc, 2), (replace(ADA, name="Bo"), orc, 2))
    with_an_ally = arranged(rules, (ADA, orc, 2), (ADA, replace(ORC, name="Imp"), 2))
    for battle in facing(temper, rules), against_two, with_an_ally:
        assert allotments(battle, policy=policy)[LEANINGS[temper]] > 160


@pytest.mark.parametrize("temper", [*LEANINGS, "cunning"])
def test_a_temper_still_closes_in(temper):
    spear = fighter("Ada", "party", 5, "spear")
    battle = arranged(DARING, (spear, replace(ORC, temper=temper), 4))
    given = allotments(replace(battle, revealed={1: (AIM, AIM)}))
    assert sum(count for each, count in given.items() if each.move) > 100


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("temper", [*LEANINGS, "cunning"])
def test_two_of_a_temper_finish_their_duel(temper, style):
    pair = opening(replace(ADA, temper=temper), replace(ORC, temper=temper, shield=True)).fighters
    assert not simulate(Matchup(STYLES[style], tuple(pair.values())), 1, range(5)).outcomes["unfinished"]


def test_cunning_answers_each_habit_in_its_own_way():
    (to_attack,), (to_aim,), (to_defend,) = (
        allotments(facing("cunning", seen=(habit, habit))) for habit in (ATTACK, AIM, DEFEND)
    )
    assert to_attack.manoeuvre and not to_attack.defence
    assert to_aim.defence
    assert to_defend == ATTACK


def test_a_habit_shows_through_footwork_and_one_other_order():
    assert allotments(facing("cunning", seen=(DEFEND._replace(move=2), DEFEND, AIM))).keys() == {ATTACK}


@pytest.mark.parametrize("seen", [(), (AIM,), (AIM, DEFEND, ATTACK)])
def test_cunning_mixes_its_orders_until_it_has_seen_a_habit(seen):
    assert allotments(facing("cunning", seen=seen)) == allotments(facing())


def test_only_cunning_looks_at_habits_and_nobody_looks_at_anothers_temper():
    assert allotments(facing(seen=(AIM, AIM, AIM))) == allotments(facing())
    assert bearings(facing("wary"), 1).position == bearings(facing(), 1).position
