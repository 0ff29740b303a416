"""Claiming opponents."""

from dataclasses import replace
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.battle import Battle
from engine.claiming import claim, is_rescue, legal_claims, may_pass, pass_turn
from engine.corrections import Correction
from engine.fighter import SIDES
from engine.gear import WEAPONS
from engine.illegal import Reason
from engine.steps import Claim, Correct, Enter, Pass, Step, Yield, take
from tests.engine.referee import several_against_several
from tests.engine.table import ally, crowd, foe, named, play, position, refusal

SEEDS = st.integers(0, 2**32)


def pairs(battle: Battle) -> set[tuple[int, int]]:
    return {(pair.party, pair.foe) for pair in battle.pairs}


def claim_or_pass(rng: Random, battle: Battle) -> Step:
    return Pass() if may_pass(battle) and rng.random() < 0.3 else Claim(*rng.choice(legal_claims(battle)))


def upset(rng: Random, battle: Battle) -> Step:
    """Somebody yields, falls or enters."""
    who = rng.choice(battle.standing()).number
    steps: list[Step] = [Yield(who), Correct(who, Correction(status="out"))]
    if len(battle.standing()) < 40:
        steps.append(Enter(tuple(named(ally(side=rng.choice(SIDES)), first=len(battle.fighters) + 1))))
    return rng.choice(steps)


def stirred(rng: Random, battle: Battle, steps: int) -> list[Battle]:
    """The positions on a random way through claims, passes and upsets."""
    seen = [battle]
    while len(seen) <= steps and not battle.winner:
        choose = claim_or_pass if battle.turn and rng.random() < 0.8 else upset
        seen.append(battle := take(battle, choose(rng, battle)))
    return [battle for battle in seen if not battle.winner]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 39), st.integers(1, 39), st.integers(0, 50), SEEDS)
def test_claiming_always_ends_in_legal_skirmishes(party: int, foes: int, steps: int, seed: int) -> None:
    rng = Random(seed)
    battle = stirred(rng, crowd(party, min(foes, 40 - party)), steps)[-1]
    # Each claim places somebody, and at most one pass comes before it.
    for _ in range(2 * len(battle.free())):
        if battle.turn:
            battle = take(battle, claim_or_pass(rng, battle))
    assert battle.turn is None
    assert {n for pair in pairs(battle) for n in pair} == {f.number for f in battle.standing()}
    assert len(pairs(battle)) == len(battle.pairs)
    assert not several_against_several(frozenset(map(str, pair)) for pair in pairs(battle))
    assert all(pair.distance == 3 for pair in battle.pairs)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(2, 5), st.integers(2, 5), SEEDS)
def test_the_listed_claims_are_exactly_those_accepted(party: int, foes: int, seed: int) -> None:
    for battle in stirred(Random(seed), crowd(party, foes), 10):
        tried = product(battle.fighters, repeat=2)
        assert sorted(legal_claims(battle)) == [both for both in tried if not refusal(claim, battle, *both)]
        assert may_pass(battle) == (refusal(pass_turn, battle) is None)


def test_the_larger_side_begins_and_the_party_wins_a_tie() -> None:
    assert [crowd(*sizes).turn for sizes in ((2, 3), (3, 2), (2, 2))] == ["foes", "party", "party"]


def test_one_against_several_needs_no_claiming() -> None:
    battle = crowd(1, 3)
    assert (battle.turn, pairs(battle)) == (None, {(1, 2), (1, 3), (1, 4)})


def test_a_claim_may_not_strand_a_free_fighter() -> None:
    battle = claim(crowd(2, 3), 3, 1)
    assert refusal(claim, battle, 2, 3) is Reason.STRANDS
    assert refusal(claim, battle, 2, 4) is None


def test_in_two_against_two_the_first_claim_settles_both_pairs() -> None:
    assert pairs(claim(crowd(2, 2), 1, 4)) == {(1, 4), (2, 3)}


def test_a_side_may_pass_again_once_a_claim_has_come_between() -> None:
    passed = pass_turn(crowd(4, 4))
    assert refusal(pass_turn, passed) is Reason.SECOND_PASS
    assert may_pass(claim(passed, 5, 1))


def test_a_yield_forgets_the_turn_and_the_pass() -> None:
    battle = take(pass_turn(crowd(4, 3)), Yield(7))
    assert (battle.turn, may_pass(battle)) == ("party", True)


def test_a_rescue_cannot_be_passed_and_takes_the_enemy_from_their_skirmish() -> None:
    battle = take(crowd(1, 3), Enter(tuple(named(ally("spear"), first=5))))
    assert is_rescue(battle)
    assert battle.turn == "party"
    assert refusal(pass_turn, battle) is Reason.RESCUE_NO_PASS
    assert refusal(claim, battle, 1, 2) is Reason.RESCUER_NOT_FREE
    rescued = claim(battle, 5, 3)
    assert {(p.party, p.foe): p.distance for p in rescued.pairs} == {(1, 2): 3, (1, 4): 3, (5, 3): 6}


def test_new_pairs_start_beyond_the_longest_reach_in_the_skirmish_and_old_ones_stay() -> None:
    battle = take(position(ally("dagger"), foe("dagger")), Enter(tuple(named(foe("pike"), foe(), first=3))))
    assert [pair.distance for pair in battle.pairs] == [2, 7, 7]


def test_no_pair_starts_off_the_track() -> None:
    lance = replace(WEAPONS["pike"], reach=8)
    assert position(replace(ally(), weapon=lance), foe()).distance(1, 2) == 8


def test_an_ambush_sets_the_distance_only_before_the_first_round() -> None:
    battle, latecomer = position(ally(), foe(), at=0), Enter(tuple(named(foe(), first=3)))
    assert take(battle, latecomer).distance(1, 3) == 0
    assert take(play(battle).after, latecomer).distance(1, 3) == 3


def test_only_the_opening_fighters_are_surprised() -> None:
    battle = take(position(ally(), foe(), surprised="foes"), Enter(tuple(named(foe(), first=3))))
    assert [battle.conditions(number) for number in (1, 2, 3)] == [[], ["staggered"], []]
    assert play(battle).after.conditions(2) == []
