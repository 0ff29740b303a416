"""The autopilot is legal, varied and strong, and its suggestions mean what they say."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import claiming
from engine.fighter import SIDES, Temper, other
from engine.orders import check, round_pool, wished
from engine.rules import STYLES, Rules
from engine.simulation import Matchup, plain, simulate
from engine.tactics import chances, choose_claim, choose_order, suggestions
from tests.tactics.positions import DUELS, HABITS, fighter, opening, shown, skirmishes

quickly = settings(max_examples=80, deadline=None, derandomize=True)
any_skirmish = skirmishes(st.integers(0, 8) | st.integers(0, 20) | st.just(100))


@quickly
@given(any_skirmish, st.integers(), st.none() | st.sampled_from(get_args(Temper)), st.sampled_from(HABITS))
def test_an_order_is_legal_and_needs_no_game_master(battle, seed, temper, habit):
    tempered = {number: replace(each, temper=temper) for number, each in battle.fighters.items()}
    battle = replace(battle, fighters=tempered, revealed=dict.fromkeys(tempered, (habit, habit)))
    for number in battle.fighters:
        order = choose_order(battle, number, Random(seed), shown(battle, seed))
        check(battle, number, order)
        assert not (order.flee or order.busy or order.manoeuvre == "custom")


@quickly
@given(any_skirmish)
def test_suggestions_are_legal_distinct_and_truthfully_named(battle):
    offers = suggestions(battle, 1)
    assert (2 if round_pool(battle.fighters[1]) else 1) <= len(offers) <= 3
    assert (
        len({offer.kind for offer in offers}) == len({repr(offer.order) for offer in offers}) == len(offers)
    )
    for offer in offers:
        order = offer.order
        assert (offer.to_hit, offer.to_be_hit) == chances(battle, 1, order)
        gaps = [battle.distance(1, n) - wished(battle.fighters[1], order, n) for n in battle.opponents(1)]
        assert {
            "close_in": order.move and max(gaps) > 0,
            "keep_away": min(gaps) <= 0,
            "strike": not order.set_aside,
            "hold": not order.set_aside,
            "strike_hard": order.manoeuvre == "aim",
            "defend": order.defence,
            "draw": order.draw,
        }.get(offer.kind, order.manoeuvre == offer.kind)


def test_a_dagger_facing_a_spear_is_advised_to_close_in_first():
    battle = opening(fighter("Thief", "party", 5, "dagger"), fighter("Guard", "foes", 5, "spear"))
    assert suggestions(battle, 1)[0].kind == "close_in"


def test_an_even_duel_offers_an_attack_a_move_and_a_defence():
    battle = opening(*(fighter(side, side, 6, "longsword") for side in SIDES), opening_distance=3)
    kinds = {offer.kind for offer in suggestions(battle, 1)}
    assert {"keep_away", "defend"} < kinds


def test_a_better_spare_is_drawn():
    sword = fighter("", "party", 0, "greatsword").weapon
    battle = opening(
        fighter("Ada", "party", 6, "unarmed", spare=(sword,)), fighter("Bo", "foes", 6, "mace", "mail")
    )
    assert choose_order(battle, 1, Random(1)).draw == "greatsword"


@pytest.mark.parametrize("duel", DUELS)
def test_no_opening_order_is_certain(duel):
    battle, random = opening(*duel[1]), Random(1)
    for number in battle.fighters:
        assert max(Counter(repr(choose_order(battle, number, random)) for _ in range(300)).values()) < 270


def test_it_beats_plain_and_finishes_its_duels():
    seats = [
        (Matchup(rules, tuple(pair), **{other(side): plain}), side) for rules, pair in DUELS for side in SIDES
    ]
    tallies = [(simulate(matchup, 1, range(200)), side) for matchup, side in seats]
    assert mean(tally.share(side) for tally, side in tallies) >= 0.53
    assert not any(tally.outcomes["unfinished"] for tally, _ in tallies)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(round="reach"),
        Rules(defence="hit"),
        Rules(opening_distance=8),
        STYLES["brisk"],
        STYLES["reach"],
        STYLES["daring"],
    ],
)
def test_two_autopilots_do_not_stand_off(rules):
    for _, pair in DUELS:
        assert simulate(Matchup(rules, tuple(pair)), 1, range(20)).outcomes["unfinished"] == 0


def test_one_against_thirty_nine_is_played_out():
    horde = [fighter(f"Goblin {n}", "foes", 3, "dagger") for n in range(39)]
    fighters = tuple(opening(fighter("Ada", "party", 10, "spear"), *horde).fighters.values())
    assert simulate(Matchup(Rules(), fighters), 1, range(1)).outcomes.keys() < {"party", "foes", "draw"}


@pytest.mark.parametrize(("party", "foes"), [(2, 2), (2, 5), (6, 3), (20, 20)])
def test_claims_are_legal_and_made_by_a_free_fighter_among_those_asked(party, foes):
    sides, random = ["party"] * party + ["foes"] * foes, Random(1)
    battle = opening(*(fighter(str(n), side, 2 + n % 5, "mace") for n, side in enumerate(sides)))
    while battle.turn:
        among = random.sample(list(battle.fighters), 2)
        able = {who for who, _ in claiming.legal_claims(battle) if who in among}
        who, whom = choose_claim(battle, random, among)
        assert not able or who in ({n for n in able if not battle.facing[n]} or able)
        battle = claiming.claim(battle, who, whom)
    assert not battle.free()
