"""A card's one-tap orders are legal, true to their names, and each good for something."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.orders import Order, check, round_pool
from engine.report import Roll
from engine.rules import STYLES, Rules
from engine.tactics import chances, has_choice, offered, offers, suggestions
from tests.tactics.positions import arranged, fighter, shown, skirmishes

SPEARMAN, KNIFER = fighter("Ada", "party", 5, "spear"), fighter("Orc", "foes", 5, "dagger")
KNIGHT = fighter("Knight", "foes", 9, "dagger", "plate", shield=True)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(skirmishes(st.integers(0, 8) | st.integers(3, 12)), st.data())
def test_each_offer_has_a_point(battle, data):
    number, rolls = data.draw(st.sampled_from(list(battle.fighters))), shown(battle)
    found = offers(battle, number, rolls)
    assert 1 <= len(found) == len({offer.kind for offer in found}) <= 4
    for offer in found:
        order, odds = offer.order, offer.prospect
        check(battle, number, order)
        assert offered(battle, number, offer.kind, rolls) == order
        assert (odds.hurts, odds.is_hurt) == chances(
            battle, number, order, harm=True, targeted=True, rolls=rolls
        )
        assert odds.works is None or odds.works >= 0.1
        assert offer.kind not in ("strike", "strike_hard", "shoot") or odds.hurts >= 0.02
        assert (offer.kind == "guard") == (order.guard is not None)
        assert (offer.kind == "switch") == (order.switch is not None)
        assert (offer.kind == "shoot") == (order.target in battle.other_enemies(number))
    for one, rival in permutations(found, 2):
        no_better = round(one.to_hurt, 2) <= round(rival.to_hurt, 2)
        if no_better and round(one.to_be_hurt, 2) >= round(rival.to_be_hurt, 2):
            # The plain attack is always among them, and with stakes so are aim and defence.
            if one.kind in ("strike", "hold") or (
                battle.rules.stakes and one.kind in ("strike_hard", "defend")
            ):
                continue
            assert one.buys
            assert one.buys != "damage" or one.prospect.fells > rival.prospect.fells


def test_a_button_on_an_older_card_still_finds_its_order():
    gone = 0
    for distance in range(9):
        battle = arranged(Rules(), (SPEARMAN, KNIGHT, distance))
        older = {each.kind: each.order for each in suggestions(battle, 1)}
        for kind in older.keys() - {offer.kind for offer in offers(battle, 1)}:
            gone += 1
            assert offered(battle, 1, kind) == older[kind]
        assert offered(battle, 1, "guard") is None
    assert gone


@pytest.mark.parametrize(("spikes", "choice"), [(2, True), (0, False)])
def test_after_the_roll_only_its_winner_has_steps_to_choose_from(spikes, choice):
    battle = arranged(
        STYLES["reach"], (fighter("Ada", "party", 5, "dagger"), fighter("Bo", "foes", 5, "spear"), 4)
    )
    rolls = {1: Roll((), spikes, False, False), 2: Roll((), 0, False, False)}
    found = offers(battle, 1, rolls)
    assert has_choice(battle, 1, rolls) == choice
    assert any(offer.to_be_hurt == 0 for offer in found) == choice
    assert choice or [offer.kind for offer in found] == ["hold"]


@pytest.mark.parametrize("spare", [(), (SPEARMAN.weapon,)])
def test_after_the_roll_nobody_is_walked_into_a_blow_that_they_cannot_answer(spare):
    ada, bo = fighter("Ada", "party", 5, "dagger", spare=spare), fighter("Bo", "party", 5, "longsword")
    ogre = fighter("Ogre", "foes", 5, "mace", "leather", tough=2, sweep=True, wounds=1)
    battle = arranged(STYLES["reach"], (ada, ogre, 3), (bo, ogre, 4))
    rolls = {number: Roll((), spikes, False, False) for number, spikes in {1: 2, 2: 1, 3: 3}.items()}
    assert offers(battle, 1, rolls)[0].to_be_hurt == 0


@pytest.mark.parametrize("pool", [2, 3, 4])
@pytest.mark.parametrize("distance", [5, 6, 8])
def test_one_who_is_out_of_reach_is_always_offered_a_way_in(pool, distance):
    priest, spear = (
        fighter("Priest", "party", pool, "mace", shield=True),
        replace(KNIGHT, weapon=SPEARMAN.weapon),
    )
    battle = arranged(Rules(), (priest, spear, distance), (SPEARMAN, spear, 5))
    assert any(offer.buys == "closer" or offer.to_hurt >= 0.02 for offer in offers(battle, 1))


def test_a_fighter_with_no_dice_has_no_choice_and_one_offer():
    battle = arranged(Rules(), (replace(SPEARMAN, pool=2, wounds=2), KNIFER, 1))
    assert not round_pool(battle.fighters[1]) and not has_choice(battle, 1) and has_choice(battle, 2)
    assert [(offer.kind, offer.order) for offer in offers(battle, 1)] == [("hold", Order())]


def test_somebody_who_can_reach_nobody_is_offered_no_target():
    ada, imp = fighter("Ada", "party", 5, "dagger"), fighter("Imp", "foes", 3, "dagger")
    found = offers(arranged(STYLES["daring"], (ada, KNIFER, 8), (ada, imp, 8)), 1)
    assert [offer.order.target for offer in found if offer.kind == "hold"] == [None]
