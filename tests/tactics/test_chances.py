"""The chances on a card are exact: they match playing the round with every possible roll."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.dice import spikes
from engine.odds import spike_chances
from engine.orders import COSTS, PLAIN, Order, manoeuvres, trimmed
from engine.round import resolve
from engine.strike import dice_to_roll, harm, kept
from engine.tactics import chances
from engine.tactics.rolls import spike_ways
from tests.tactics.positions import distances, fighter, opening, skirmishes


def rolls(dice, spike_on):
    """One roll for each number of spikes, with its chance, from going through all of them."""
    examples, ways = {}, Counter()
    for faces in product(range(1, 7), repeat=dice):
        examples[spikes(faces, spike_on)] = faces
        ways[spikes(faces, spike_on)] += 1
    return [(faces, Fraction(ways[count], 6**dice)) for count, faces in examples.items()]


@cache
def hurts(damage_dice, mercy):
    """One face for each of nothing, a wound and out stands for both of its kind."""
    falls = list(product((1, 3, 5), repeat=dice_to_roll(damage_dice)))
    return Fraction(sum(harm(kept(faces, damage_dice, mercy)) != "nothing" for faces in falls), len(falls))


def counts_as_harm(strike, mercy):
    if strike.blow.manoeuvre == "knock" and strike.blow.works:
        return 1
    return hurts(strike.blow.damage_dice, mercy)


def by_brute_force(battle, number, order, harmful):
    orders = dict.fromkeys(battle.fighters, PLAIN) | {number: order}
    rolled = resolve(battle, orders, lambda who, purpose, count: (2,) * count).rolls
    to_hit = to_be_hit = 0
    for fall in product(*(rolls(len(roll.faces), battle.rules.spike_on) for roll in rolled.values())):
        faces = dict(zip(rolled, (faces for faces, _ in fall), strict=True))

        def dice(who, purpose, count, faces=faces):
            return faces[who] if purpose == "roll" else (1,) * count

        landed = [strike for strike in resolve(battle, orders, dice).strikes if not strike.blow.parried]
        chance = prod(chance for _, chance in fall)
        counts = [(s, counts_as_harm(s, orders[s.striker].mercy) if harmful else 1) for s in landed]
        to_hit += chance * sum(share for strike, share in counts if strike.striker == number)
        to_be_hit += chance * (1 - prod(1 - share for strike, share in counts if strike.target == number))
    return to_hit, to_be_hit


@settings(max_examples=120, deadline=None, derandomize=True)
@given(skirmishes(st.sampled_from([4, 4, 3, 2]), most_opponents=3), st.data())
def test_chances_match_every_roll_played_through_the_engine(battle, data):
    number = data.draw(st.sampled_from(list(battle.fighters)))
    opponents, shares = st.sampled_from(battle.opponents(number)), st.sampled_from([0, 0, 1, 2])
    manoeuvre = data.draw(st.sampled_from([None, *manoeuvres(battle.rules)]))
    order = Order(
        move=data.draw(shares),
        manoeuvre=manoeuvre,
        manoeuvre_dice=1 if manoeuvre else 0,
        defence=0 if battle.rules.round == "reach" else data.draw(shares),
        wish=data.draw(st.dictionaries(opponents, distances)),
        mercy=data.draw(st.booleans()),
        target=data.draw(st.none() | opponents),
        draw=data.draw(st.sampled_from([None, None, *(w.name for w in battle.fighters[number].spare)])),
    )
    order = replace(trimmed(battle, number, order), flee=data.draw(st.sampled_from([False] * 7 + [True])))
    assert chances(battle, number, order) == by_brute_force(battle, number, order, harmful=False)
    if len(battle.pairs) == 1 or not any(pair.held for pair in battle.pairs):
        assert chances(battle, number, order, harm=True) == by_brute_force(
            battle, number, order, harmful=True
        )


@pytest.mark.parametrize("manoeuvre", COSTS)
@pytest.mark.parametrize("shield", [False, True])
def test_the_chance_of_harm_counts_what_each_manoeuvre_does(manoeuvre, shield):
    knight = fighter("Knight", "foes", 2, "dagger", "plate", shield=shield)
    battle = opening(fighter("Ada", "party", 6, "dagger"), knight, opening_distance=1)
    order = Order(manoeuvre=manoeuvre, manoeuvre_dice=3)
    to_harm = chances(battle, 1, order, harm=True)
    assert to_harm == by_brute_force(battle, 1, order, harmful=True)
    assert (to_harm[0] == chances(battle, 1, order)[0]) == (manoeuvre == "knock" and not shield)


@pytest.mark.parametrize("spike_on", [4, 5])
def test_rolls_are_counted_as_checks_count_them(spike_on):
    for dice in (*range(21), 100):
        assert [Fraction(ways, 6**dice) for ways in spike_ways(dice, spike_on)] == spike_chances(
            dice, spike_on
        )
