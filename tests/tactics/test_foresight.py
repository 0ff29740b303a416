"""The autopilot foresees the round that the referee plays."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.odds import spike_chances
from engine.orders import Order, check
from engine.rules import Rules
from engine.simulation import Matchup, simulate
from engine.tactics import choose_order, suggestions
from engine.tactics.crowd import Crowd, Flanker, Front
from engine.tactics.duel import Duel
from engine.tactics.outlook import Outlook, exchanged
from engine.tactics.plans import Plan
from engine.tactics.stance import Stance
from tests.engine.table import ally, foe, holding, play, position

SPEAR, DAGGER = ally("spear", pool=4), foe("dagger", "mail", pool=4)


def prone(fighter):
    return replace(fighter, conditions=("prone",))


def refereed_worth(battle, duel, plans):
    """The party's chance to win, with the referee playing every roll and the autopilot judging each end."""
    orders = {n: Order(p.move, defence=p.defence, wish={3 - n: p.wish}) for n, p in enumerate(plans, 1)}
    rolls = [enumerate(spike_chances(len(roll.faces))) for roll in play(battle, orders).rolls.values()]
    worth = 0
    for (mine, chance), (theirs, other_chance) in product(*rolls):
        report, harm = play(battle, orders, {1: mine, 2: theirs}), {1: 0, 2: 0}
        (pair,) = report.after.pairs
        for strike in report.strikes:
            facts = {"defence": orders[strike.target].defence, "holding": "held" in strike.blow.sources}
            harm[strike.striker] = duel.stances[strike.striker - 1].effect(pair.distance, 1, **facts).harm
        won, still_open = exchanged(harm[1], harm[2])
        outlook = duel.outlook
        onward = outlook.held(pair.distance, pair.held - 1) if pair.held else outlook.values[pair.distance]
        worth += chance * other_chance * (won + still_open * onward)
    return worth


@pytest.mark.parametrize("rules", [{}, {"round": "reach"}, {"strikes": "everyone", "long_step": False}])
@pytest.mark.parametrize("pair", [(SPEAR, DAGGER), (prone(SPEAR), DAGGER), (SPEAR, prone(DAGGER))])
def test_a_plan_is_worth_what_the_referee_makes_of_it(rules, pair):
    for distance, held, spent in product((0, 2, 5, 6), (None, 0, 1), (0, 1)):
        battle = position(*pair, at=distance, **rules)
        battle = battle if held is None else holding(battle, held + 1)
        duel = Duel(battle.rules, pair, distance, held)
        spent *= battle.rules.has_defence_dice
        plans = Plan(5, defence=spent), Plan(1, move=0 if pair[1].conditions else spent)
        assert duel.worth(0, *plans) == pytest.approx(refereed_worth(battle, duel, plans))


@pytest.mark.parametrize("distance", range(9))
def test_looking_ahead_plays_a_prone_fighters_round_as_the_referee_does(distance):
    pair = (SPEAR, prone(DAGGER))
    played = refereed_worth(
        position(*pair, at=distance), Duel(Rules(), pair, distance, None), (Plan(5), Plan(1))
    )
    assert Outlook(Rules(), SPEAR, DAGGER).value(distance, 1, "prone") == pytest.approx(played)


def test_it_counts_on_a_die_fewer_when_cramped_except_in_the_reach_round():
    assert [Stance(Rules(), SPEAR, DAGGER).dice(distance) for distance in (4, 5)] == [3, 4]
    assert Stance(Rules(round="reach"), SPEAR, DAGGER).dice(4) == 4


@pytest.mark.parametrize(("flanker_at", "dice"), [(1, 3), (8, 4)])
def test_it_counts_on_being_cramped_by_another_opponent_than_its_target(flanker_at, dice):
    lone = Stance(Rules(), SPEAR, DAGGER)
    crowd = Crowd(0, (Flanker(foe("spear", pool=4), flanker_at, 5),))
    assert Front(lone, crowd, 0, 0, False).dice(Stance(Rules(), DAGGER, SPEAR), 5, 0) == dice


def test_a_cramped_fighter_keeps_a_die_to_roll():
    battle = position(replace(SPEAR, pool=2), DAGGER, at=1)
    assert {choose_order(battle, 1, Random(seed)).set_aside for seed in range(30)} == {0}


def test_a_prone_fighter_is_not_told_to_strike_what_is_a_step_away():
    def kinds(fighter):
        return {offer.kind for offer in suggestions(position(fighter, foe("mace", pool=1), at=3), 1)}

    attacks = {"strike", "strike_hard", "trip", "disarm", "knock"}
    assert kinds(ally("mace")) & attacks
    assert not kinds(prone(ally("mace"))) & attacks


def test_a_strike_is_worth_more_the_nearer_a_tough_fighter_is_to_falling():
    harms = []
    for wounds in range(6):
        battle = position(*(each(pool=9, wounds=wounds, tough=3) for each in (ally, foe)), at=2)
        check(battle, 1, choose_order(battle, 1, Random(1)))
        harms.append(Stance(battle.rules, *battle.fighters.values()).effect(2, 1).harm)
    assert harms == sorted(set(harms))
    assert not simulate(Matchup(Rules(), tuple(battle.fighters.values())), 1, range(3)).outcomes["unfinished"]
