"""What a simulation counts, and who takes part in it."""

from dataclasses import replace

import pytest

from engine import steps
from engine.orders import PLAIN, Order
from engine.rules import STYLES, Rules
from engine.simulation import Matchup, plain, simulate
from tests.tactics.positions import fighter

HERO, GIANT = steps.numbered([fighter("Ada", "party", 1, "dagger"), fighter("Giant", "foes", 20, "poleaxe")])


def test_an_early_fall_is_a_hero_out_by_the_end_of_round_two():
    tally = simulate(Matchup(Rules(), (HERO, replace(GIANT, pool=3)), plain, plain), 1, range(60))
    assert tally.outcomes["foes"] == tally.first_falls.total()
    assert 0 < tally.early_fall == (tally.first_falls[1] + tally.first_falls[2]) / 60 < tally.share("foes")
    assert simulate(Matchup(Rules(), (replace(HERO, hero=False), GIANT)), 1, range(10)).early_fall == 0


@pytest.mark.parametrize("before", [1, 2, 50])
def test_reinforcements_come_in_their_round_or_when_their_side_has_fallen(before):
    relief = replace(GIANT, name="Titan", side="party", pool=60, tough=5, number=3)
    tally = simulate(Matchup(Rules(), (HERO, GIANT), plain, plain, ((before, relief),)), 1, range(5))
    assert tally.share("party") == 1 and tally.rounds(90) < 20


def test_guards_are_counted():
    def guarding(battle, number, random):
        return Order(guard=3) if number == 1 and battle.fighters[3].standing else PLAIN

    matchup = Matchup(Rules(), (HERO, GIANT, replace(HERO, name="Bo", number=3)), guarding, plain)
    assert simulate(matchup, 1, range(5)).deeds["guard"] >= 5


def test_a_policy_that_asks_is_shown_the_roll_when_it_comes_first():
    seen = []

    def looking(battle, number, random, rolls=None):
        seen.append(len(rolls[2].faces))
        return PLAIN

    simulate(Matchup(STYLES["reach"], (HERO, GIANT), looking, plain), 1, range(2))
    assert set(seen) == {20}
