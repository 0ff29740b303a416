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
from engine.exchange import Melee
from engine.gear import Weapon
from engine.orders import COSTS, PLAIN, Order, legal_guards, manoeuvres, trimmed
from engine.round import resolve, roll
from engine.rules import STYLES, Rules
from engine.strike import dice_to_roll, harm, kept
from engine.tactics import chances, counting, flight, flight_chance, prospect, prospects_by_reply
from engine.tactics.rolls import spike_ways
from engine.tactics.wounds import most_damage_dice
from tests.tactics.positions import arranged, distances, fighter, opening, shown, skirmishes


def rolls(dice, spike_on):
    """One roll for each number of spikes, with its chance, from going through all of them."""
    examples, ways = {}, Counter()
    for faces in product(range(1, 7), repeat=dice):
        examples[spikes(faces, spike_on)] = faces
        ways[spikes(faces, spike_on)] += 1
    return [(faces, Fraction(ways[count], 6**dice)) for count, faces in examples.items()]


@cache
def harms(damage_dice, mercy):
    """The chance of each harm. One face for each of nothing, a wound and out stands for both of its kind."""
    falls = list(product((1, 3, 5), repeat=dice_to_roll(damage_dice)))
    counts = Counter(harm(kept(faces, damage_dice, mercy)) for faces in falls)
    return [
        ({"nothing": 1, "wound": 3, "out": 5}[name], Fraction(n, len(falls))) for name, n in counts.items()
    ]


def played(battle, orders, shown=None):
    """Every way that the engine can play the round, with its chance. Damage dice all show 1."""
    dice = roll(battle, orders, lambda who, purpose, count: (2,) * count)
    falls = [rolls(len(dice[n].faces), battle.rules.spike_on) for n in orders]
    for fall in product(*([[(shown[n].faces, 1)] for n in orders] if shown else falls)):
        faces = dict(zip(orders, (faces for faces, _ in fall), strict=True))

        def thrown(who, purpose, count, faces=faces):
            return faces[who] if purpose == "roll" else (1,) * count

        yield prod(chance for _, chance in fall), resolve(battle, orders, thrown)


def damaged(battle, report, strikes):
    """Every way that these strikes' damage dice can fall: its chance, who is hurt, and who is put out."""
    falls = [harms(made.blow.damage_dice, report.orders[made.striker].mercy) for made in strikes]
    for fall in product(*falls):
        wounds, out = Counter(), set()
        for made, (face, _) in zip(strikes, fall, strict=True):
            stakes, target = battle.rules.stakes, battle.fighters[made.target]
            deadly = (face == 5 and (made.blow.through > 0 or not stakes)) or made.blow.effect.fells
            aimed = stakes and made.blow.manoeuvre == "aim" and made.blow.through > 0
            wounds[made.target] += (deadly or face >= 3) + aimed
            spent = wounds[made.target] >= battle.rules.wounds_left(target)
            out |= {made.target} if spent or (deadly and not battle.rules.withstands(target)) else set()
        yield prod(chance for _, chance in fall), +wounds, out


def by_brute_force(battle, number, order, targeted=None, shown=None):
    """The chance of each thing that can befall this fighter, or the one `targeted`."""
    orders = dict.fromkeys(battle.fighters, PLAIN)
    orders |= dict.fromkeys(battle.facing.get(targeted, ()), Order(target=targeted)) | {number: order}
    found, me = Counter(), targeted or number
    for chance, report in played(battle, orders, shown):
        landed = [made for made in report.strikes if not made.blow.parried]
        dealt, taken = [s for s in landed if s.striker == me], [s for s in landed if s.target == me]
        found["hits"] += chance * bool(dealt)
        found["is_hit"] += chance * bool(taken)
        found["works"] += chance * any(made.blow.works for made in dealt)
        for share, hurt, out in damaged(battle, report, dealt):
            found["hurts"] += chance * share * bool(hurt)
            found["fells"] += chance * share * bool(out)
        leaves = any(not f.failure for f in report.flights) or any(not s.failure for s in report.switches)
        for share, hurt, out in damaged(battle, report, taken):
            found["is_hurt"] += chance * share * bool(hurt)
            found["leaves"] += chance * share * (leaves and not out)
    return found


@st.composite
def any_order(draw, battle, number):
    opponents, enemies = battle.opponents(number), battle.other_enemies(number)
    shares, manoeuvre = (
        st.sampled_from([0, 0, 1, 2]),
        draw(st.sampled_from([None, *manoeuvres(battle.rules)])),
    )
    order = Order(
        move=draw(shares),
        manoeuvre=manoeuvre,
        manoeuvre_dice=1 if manoeuvre else 0,
        defence=draw(shares),
        wish=draw(st.dictionaries(st.sampled_from(opponents), distances)),
        mercy=draw(st.booleans()),
        target=draw(st.sampled_from([None, *opponents, *enemies * 3])),
        draw=draw(st.sampled_from([None, None, *(w.name for w in battle.fighters[number].spare)])),
        flee=draw(st.sampled_from([False] * 6 + [True])),
        guard=draw(st.sampled_from([None, None, *legal_guards(battle, number)])),
        switch=draw(st.sampled_from([None] * 5 + [*enemies])),
    )
    return trimmed(battle, number, order)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(skirmishes(st.sampled_from([3, 3, 2, 4]), most_opponents=3), st.data())
def test_chances_match_every_roll_played_through_the_engine(battle, data):
    if len(battle.pairs) > 1:  # The chances take a third fighter's hold to last.
        battle = replace(battle, pairs=tuple(replace(pair, held=None) for pair in battle.pairs))
    number, seen = data.draw(st.sampled_from(list(battle.fighters))), shown(battle)
    order, targeted = data.draw(any_order(battle, number)), data.draw(st.booleans())
    found = by_brute_force(battle, number, order, number if targeted else None, seen)
    assumed = {"targeted": targeted, "rolls": seen}
    assert chances(battle, number, order, **assumed) == (found["hits"], found["is_hit"])
    assert chances(battle, number, order, harm=True, **assumed) == (found["hurts"], found["is_hurt"])
    if targeted:
        odds = prospect(battle, number, order, seen)
        assert (odds.hurts, odds.is_hurt, odds.fells) == (found["hurts"], found["is_hurt"], found["fells"])
        if not order.strikes:
            assert odds.works == found["leaves"]
        else:
            assert odds.works == (None if order.manoeuvre in (None, "aim") else found["works"])
        if order.guard:
            assert odds.ally_hurt[1] == by_brute_force(battle, number, order, order.guard)["is_hurt"]


ADA, BO = fighter("Ada", "party", 4, "mace", shield=True), fighter("Bo", "party", 3, "bow")
ORC, IMP = fighter("Orc", "foes", 4, "mace", "leather"), fighter("Imp", "foes", 2, "dagger")


def test_one_of_several_is_told_the_risk_of_being_named():
    battle = arranged(Rules(), (ADA, ORC, 2), (BO, ORC, 2))
    named, left = (chances(battle, 3, PLAIN, targeted=targeted)[1] for targeted in (True, False))
    assert named == by_brute_force(battle, 3, PLAIN, targeted=3)["is_hit"] > left + 0.3


@pytest.mark.parametrize("distance", [2, 3, 8])
def test_a_shot_counts_only_when_no_opponent_reaches_the_shooter(distance):
    battle = arranged(STYLES["brisk"], (replace(BO, pool=5), IMP, distance), (ADA, ORC, 2))
    order = Order(target=4, manoeuvre="aim", manoeuvre_dice=1)
    odds, found = prospect(battle, 1, order), by_brute_force(battle, 1, order, targeted=1)
    assert (odds.hurts, odds.fells) == (found["hurts"], found["fells"])
    assert odds.hurts != prospect(battle, 1, replace(order, target=None)).hurts


def test_a_sweep_hurts_more_often_than_one_strike():
    one, swept = (arranged(Rules(), (ADA, o, 2), (BO, o, 2)) for o in (ORC, replace(ORC, sweep=True)))
    order = Order(manoeuvre="aim", manoeuvre_dice=1)
    hurts = prospect(swept, 2, order).hurts
    assert hurts == by_brute_force(swept, 2, order)["hurts"] > prospect(one, 2, order).hurts


def test_a_guard_is_told_what_it_spares_the_ally():
    battle, order = arranged(Rules(), (ADA, ORC, 2), (BO, IMP, 1)), Order(defence=1, guard=3)
    played_out = [by_brute_force(battle, 1, given, targeted=3)["is_hurt"] for given in (PLAIN, order)]
    assert list(prospect(battle, 1, order).ally_hurt) == played_out
    assert played_out[1] < played_out[0]


@pytest.mark.parametrize("rules", [Rules(), Rules(strikes="everyone")])
@pytest.mark.parametrize(("weapon", "distance"), [("mace", 2), ("mace", 3), ("bow", 7), ("bow", 8)])
def test_the_flight_offered_is_the_likeliest(rules, weapon, distance):
    battle = arranged(rules, (ADA, fighter("Orc", "foes", 3, weapon), distance))
    order, chance = flight(battle, 1)
    tries = [by_brute_force(battle, 1, Order(move=move, flee=True), 1)["leaves"] for move in range(5)]
    assert chance == flight_chance(battle, 1, order) == tries[order.move] == max(tries) > 0


def test_flight_gains_ground_when_it_cannot_succeed_yet_and_is_not_offered_when_it_never_can():
    assert flight(arranged(Rules(), (ADA, fighter("Orc", "foes", 3, "pike"), 1)), 1) == (
        Order(4, flee=True),
        0,
    )
    assert flight(arranged(Rules(), (ADA, replace(ORC, weapon=Weapon("lance", (7, 7), 7, 3)), 8)), 1) is None


@pytest.mark.parametrize("manoeuvre", COSTS)
@pytest.mark.parametrize("shield", [False, True])
def test_the_chance_of_harm_counts_what_each_manoeuvre_does(manoeuvre, shield):
    knight = fighter("Knight", "foes", 2, "dagger", "plate", shield=shield)
    battle = opening(fighter("Ada", "party", 6, "dagger"), knight, opening_distance=1)
    order = Order(manoeuvre=manoeuvre, manoeuvre_dice=3)
    to_harm = chances(battle, 1, order, harm=True)
    found = by_brute_force(battle, 1, order)
    assert to_harm == (found["hurts"], found["is_hurt"])
    assert (to_harm[0] == chances(battle, 1, order)[0]) == (manoeuvre == "knock" and not shield)


@pytest.mark.parametrize("manoeuvre", [name for name in COSTS if name != "aim"])
def test_a_manoeuvre_is_told_its_chance_to_work(manoeuvre):
    battle = arranged(Rules(), (replace(ADA, pool=6), IMP, 1))
    order = Order(manoeuvre=manoeuvre, manoeuvre_dice=3, wish={2: 1})
    assert prospect(battle, 1, order).works == by_brute_force(battle, 1, order, 1)["works"] > 0


@pytest.mark.parametrize("order", [Order(flee=True), Order(switch=4)])
def test_a_flight_or_a_switch_is_told_its_chance_to_work(order):
    battle = arranged(Rules(), (replace(ADA, pool=2), IMP, 2), (BO, replace(ORC, pool=1), 8))
    assert prospect(battle, 1, order).works == by_brute_force(battle, 1, order, 1)["leaves"] > 0


@pytest.mark.parametrize("spike_on", [4, 5])
def test_spikes_are_counted_as_if_every_roll_were_gone_through(spike_on):
    for dice in range(6):
        found = Counter(spikes(faces, spike_on) for faces in product(range(1, 7), repeat=dice))
        assert dict(enumerate(spike_ways(dice, spike_on))) == found


@pytest.mark.parametrize("archers", [1, 2])
@pytest.mark.parametrize(("reply", "dice"), [("shoot", 0), ("aimed_shot", 1)])
def test_archers_in_another_skirmish_are_counted_exactly(archers, reply, dice):
    ada, bo = fighter("Ada", "party", 2, "mace"), fighter("Bo", "party", 2, "longsword")
    bows = [(bo, fighter(f"Archer {n}", "foes", 3, "bow"), 4 + n) for n in range(archers)]
    battle = arranged(STYLES["daring"], (ada, fighter("Orc", "foes", 2, "mace"), 2), *bows)
    attack = Order(target=1, manoeuvre="aim" if dice else None, manoeuvre_dice=dice)
    orders = {n: attack if f.side == "foes" else PLAIN for n, f in battle.fighters.items()}
    expected = sum(
        chance * share
        for chance, report in played(battle, orders)
        for share, hurt, _ in damaged(battle, report, [made for made in report.strikes if made.target == 1])
        if hurt
    )
    assert prospects_by_reply(battle, 1, PLAIN)[reply].is_hurt == expected


@pytest.mark.parametrize("damage", [2, 30])
def test_chances_are_the_same_whether_or_not_a_blow_has_more_dice_than_are_counted(monkeypatch, damage):
    giant = replace(fighter("Giant", "foes", 6, "club"), weapon=Weapon("tree", (1, 2), 2, damage, 0))
    pair = [fighter("Ada", "party", 5, "longsword"), fighter("Bo", "party", 4, "mace")]
    battle, order = opening(*pair, giant, opening_distance=2), Order(manoeuvre="aim", manoeuvre_dice=1)
    enough = most_damage_dice(Melee(battle, {1: order, 2: PLAIN, 3: order}), 0)
    found = []
    for dice in (1, enough):
        monkeypatch.setattr(counting, "_DAMAGE_DICE", dice)
        found.append([prospect(battle, number, order) for number in (1, 3)])
    assert found[0] == found[1] and 0 < found[0][0].is_hurt < 1
