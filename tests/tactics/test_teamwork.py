"""The autopilot fights as a team."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import claiming, steps
from engine.dice import random_dice
from engine.orders import PLAIN, check
from engine.report import Roll
from engine.round import finish, resolve
from engine.rules import STYLES
from engine.tactics import choose_claim, choose_order, offers
from engine.tactics.choice import solo
from tests.tactics.positions import arranged, fighter, opening, shown, skirmishes

CLASSIC, BRISK = STYLES["classic"], STYLES["brisk"]
WARRIOR, HUNTER = fighter("Warrior", "party", 6, "greatsword", "mail"), fighter("Hunter", "party", 5, "spear")
PRIEST, MONK = (fighter(name, "party", 4, "mace", shield=True) for name in ("Priest", "Monk"))
KNIGHT = fighter("Knight", "foes", 6, "longsword", "plate")
ORCS = [fighter(f"Orc {n}", "foes", 4, "mace", "leather") for n in range(4)]


def three_on(foe, me, distance, rules=CLASSIC):
    return arranged(rules, (me, foe, distance), (PRIEST, foe, 2), (MONK, foe, 2), round_number=1)


def deed(order):
    return "guard" if order.guard else "switch" if order.switch else order.manoeuvre


def usual(battle, policy=choose_order):
    """What fighter 1 most often does."""
    return Counter(deed(policy(battle, 1, Random(seed))) for seed in range(30)).most_common(1)[0][0]


OGRE = fighter("Ogre", "foes", 5, "greatsword", tough=3)
BEST = {
    "trip": three_on(OGRE, fighter("Thief", "party", 6, "dagger"), 1),
    "disarm": three_on(OGRE, fighter("Pilgrim", "party", 8, "staff"), 3, BRISK),
    "grapple": three_on(
        fighter("Knight", "foes", 5, "spear", "plate"), fighter("Thief", "party", 6, "unarmed"), 1
    ),
    "guard": arranged(BRISK, (PRIEST, KNIGHT, 6), (replace(WARRIOR, wounds=2), KNIGHT, 3)),
}


@pytest.mark.parametrize("kind", BEST)
def test_each_deed_for_allies_has_a_position_where_it_is_the_best_order(kind):
    assert usual(BEST[kind]) == offers(BEST[kind], 1)[0].kind == kind != usual(BEST[kind], solo)


def test_a_guard_keeps_a_friend_standing_more_often():
    battle, dice = BEST["guard"], random_dice(Random(1))
    knight = choose_order(battle, 2, Random(1))
    falls = [
        sum(3 in resolve(battle, {1: order, 2: knight, 3: PLAIN}, dice).fallen for _ in range(200))
        for order in (choose_order(battle, 1, Random(1)), solo(battle, 1, Random(1)))
    ]
    assert 2 * falls[0] < falls[1]


def test_a_natural_weapon_is_never_worth_disarming():
    clawed = replace(OGRE, weapon=replace(OGRE.weapon, natural=True))
    battle = three_on(clawed, BEST["disarm"].fighters[1], 3, BRISK)
    assert all(choose_order(battle, 1, Random(seed)).manoeuvre != "disarm" for seed in range(30))


def rescue_needed():
    third = replace(WARRIOR, name="Squire", pool=4)
    crowding = [(each, ORCS[0], each.weapon.reach) for each in (third, WARRIOR, replace(HUNTER, pool=6))]
    return arranged(BRISK, *crowding, *((PRIEST, orc, 2) for orc in ORCS[1:]))


def test_one_who_can_be_spared_goes_to_an_outnumbered_friend():
    battle = rescue_needed()
    switching = {n: order.switch for n in (1, 3, 4) if (order := choose_order(battle, n, Random(1))).switch}
    ((who, whom),) = switching.items()
    assert whom in battle.opponents(5)
    assert ("switch", whom) in {(offer.kind, offer.other) for offer in offers(battle, who)}


def test_nobody_switches_out_of_a_pair_that_has_not_fought():
    battle = rescue_needed()
    battle = replace(battle, pairs=tuple(replace(pair, was=None) for pair in battle.pairs))
    assert not any(choose_order(battle, number, Random(1)).switch for number in battle.fighters)


@pytest.mark.parametrize(("distance", "shoots"), [(8, True), (1, False)])
def test_an_archer_with_room_shoots_whom_an_arrow_hurts_most(distance, shoots):
    archer, hurt = fighter("Archer", "party", 6, "bow"), replace(ORCS[0], wounds=2)
    battle = arranged(BRISK, (archer, KNIGHT, distance), (PRIEST, hurt, 2), (MONK, ORCS[1], 2))
    assert {choose_order(battle, 1, Random(seed)).target for seed in range(10)} == {4 if shoots else None}
    assert [offer.other for offer in offers(battle, 1) if offer.kind == "shoot"] == [4] * shoots


@pytest.mark.parametrize("seed", range(5))
def test_a_free_fighter_gangs_up_where_it_tells_most(seed):
    rat = fighter("Rat", "foes", 1, "unarmed")
    battle = arranged(BRISK, (WARRIOR, rat, 3), (PRIEST, replace(ORCS[0], pool=6), 2))
    battle = steps.take(battle, steps.Enter(steps.numbered([HUNTER], first=5)))
    assert choose_claim(battle, Random(seed)) == (5, 4)


@pytest.mark.parametrize(("party", "foes"), [(2, 2), (3, 3), (4, 3), (3, 5)])
@pytest.mark.parametrize("seed", range(4))
def test_no_claim_takes_back_a_move_that_could_stand(party, foes, seed):
    def settled(battle):
        while battle.turn:
            claim, legal = choose_claim(battle, random), claiming.legal_claims(battle)
            assert claim in legal
            battle = claiming.claim(battle, *claim)
        return battle

    sides, random = ["party"] * party + ["foes"] * foes, Random(seed)
    before = settled(opening(*(fighter(str(n), side, 3 + n % 3, "mace") for n, side in enumerate(sides))))
    for who in before.fighters:
        for whom in before.other_enemies(who):
            moved = claiming.restarted(claiming.shifted(before, who, whom))
            after = settled(moved)
            assert whom in after.facing[who]
            # Those whom the rules pair by themselves are nobody's choice.
            chosen = {n for n, pair in after.facing[who].items() if pair.new == "chosen"}
            assert not chosen & set(before.opponents(who))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(skirmishes(st.integers(0, 8)))
def test_solo_never_guards_switches_or_shoots(battle):
    for number in battle.fighters:
        order = solo(battle, number, Random(1), shown(battle))
        check(battle, number, order)
        assert not (order.guard or order.switch) and order.target in (None, *battle.facing[number])


def test_after_the_roll_it_steps_to_where_it_strikes_and_is_not_struck():
    ada, won = fighter("Ada", "party", 5, "dagger"), Roll((), 2, False, False)
    wrestler = fighter("Bo", "foes", 5, "wrestling")
    rolls = {1: won, 2: replace(won, spikes=0)}
    for distance in (0, 1, 3):
        battle = arranged(STYLES["reach"], (ada, wrestler, distance))
        orders = {1: choose_order(battle, 1, Random(1), rolls), 2: PLAIN}
        assert [made.striker for made in finish(battle, orders, rolls, random_dice(Random(1))).strikes] == [1]


def test_after_the_roll_it_strikes_whom_it_can_fell():
    battle = arranged(STYLES["reach"], (PRIEST, ORCS[0], 2), (PRIEST, replace(ORCS[1], wounds=2), 2))
    rolls = dict.fromkeys(battle.fighters, Roll((), 1, False, False))
    assert choose_order(battle, 1, Random(1), rolls).target == 3
