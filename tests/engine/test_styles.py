"""Styles, and the house rules that they turn on."""

from dataclasses import replace
from itertools import product

import pytest

from bot.i18n.house_rules import RULE_GROUPS, STYLE_NAMES
from bot.i18n.words import words
from bot.parsing.house_rules import with_rules
from bot.servers.render.house_rules import chosen_rules, rules_menus
from bot.ui.post import MENU_OPTIONS
from engine.choices import choices
from engine.dice import sealed_dice
from engine.gear import ARMOURS, WEAPONS, Armour
from engine.illegal import Reason
from engine.orders import PLAIN, Order, SideCheck, check
from engine.round import first_rolls, resolve
from engine.rules import RULE_VALUES, STYLES, Rules, style_of, with_style
from tests.engine.table import ADA, BANDIT, CUTPURSE, ally, foe, holding, play, position, refusal

AFTER = {"round": "reach", "choose": "after"}


@pytest.mark.parametrize(("old", "new"), list(product(STYLES, repeat=2)))
def test_a_style_replaces_another_and_keeps_the_ambush(old, new):
    rules = with_style(replace(STYLES[old], surprised="foes", spike_on=4, defence="hit"), new)
    assert (style_of(rules), rules.surprised, rules.spike_on) == (new, "foes", 4)


def test_a_mix_is_no_style():
    assert (style_of(Rules(grit=True)), style_of(Rules(strikes="winner"))) == (None, "classic")
    assert list(STYLE_NAMES) == list(STYLES)


@pytest.mark.parametrize("style", STYLES)
def test_the_menus_offer_every_change_and_none_leaves_an_illegal_pair(style):
    menus = rules_menus(words(), STYLES[style], "sp:rule:1")
    assert sorted(name for group in RULE_GROUPS.values() for name in group) == sorted(RULE_VALUES)
    assert len({menu.ref for menu in menus}) == len(menus) < 5
    assert all(len(menu.options) <= MENU_OPTIONS for menu in menus)
    for option in (option for menu in menus for option in menu.options):
        changed = replace(STYLES[style], **chosen_rules([option.value]))
        assert changed != STYLES[style] and refusal(changed.require_consistent) is None


def test_choosing_after_the_roll_needs_the_reach_round():
    assert with_rules(Rules(), ["choose=after"]) == STYLES["reach"]
    assert with_rules(STYLES["reach"], ["round=spikes"]) == Rules()
    assert refusal(with_rules, Rules(), ["choose=after", "round=spikes"]) is Reason.AFTER_NEEDS_REACH
    assert refusal(lambda: position(ally(), foe(), choose="after")) is Reason.AFTER_NEEDS_REACH


@pytest.mark.parametrize(
    ("order", "lost"),
    [(PLAIN, 2), (Order(busy=True), 1), (Order(flee=True), 1), (Order(move=2, wish={ADA: 8}), 1)],
)
def test_each_further_opponent_who_presses_costs_a_die(order, lost):
    roll = play(position(ally(), foe(), foe(), foe(), at=2, outnumbered=True), {BANDIT: order}).rolls[ADA]
    assert (roll.outnumbered, len(roll.faces)) == (lost, 6 - lost)


def test_fatigue_grows_from_round_three_to_five():
    battle = position(ally(), foe(), at=2, fatigue=True)
    blows = [play(replace(battle, round=n), {}, {ADA: 1}).strikes[0].blow for n in range(1, 7)]
    assert [blow.sources.get("fatigue", 0) for blow in blows] == [0, 0, 1, 2, 3, 3]


@pytest.mark.parametrize(("hero", "fallen"), [(None, {BANDIT}), (True, set()), (False, {ADA, BANDIT})])
def test_grit_is_for_heroes(hero, fallen):
    battle = position(ally(hero=hero), foe(hero=hero), at=2, grit=True, strikes="everyone")
    assert play(battle, damage=6).fallen.keys() == fallen


@pytest.mark.parametrize(
    ("order", "spikes", "kept"),
    [(PLAIN, 0, ("disarmed", "prone")), (Order(draw="dagger"), 0, ("prone",)), (PLAIN, 1, ())],
)
def test_lasting_conditions_end_with_a_won_roll(order, spikes, kept):
    ada = ally(conditions=("disarmed", "prone", "staggered"), spare=(WEAPONS["dagger"],))
    report = play(position(ada, foe(), at=2, lasting=True), {ADA: order}, {ADA: spikes})
    assert report.after.fighters[ADA].conditions == report.lingering.get(ADA, ()) == kept


@pytest.mark.parametrize(("round_number", "distance", "defence"), [(4, 4, -4), (5, 2, -2)])
def test_the_winded_neither_back_away_nor_hide(round_number, distance, defence):
    battle = replace(position(ally(), foe(), at=2, winded=True), round=round_number)
    assert play(battle, {BANDIT: Order(move=4, wish={ADA: 8})}).exchanges[0].moved == distance
    assert play(battle, {BANDIT: Order(move=4, flee=True)}).exchanges[0].moved == 4
    assert play(battle, {BANDIT: Order(defence=4)}, {ADA: 1}).strikes[0].blow.sources["defence"] == defence


@pytest.mark.parametrize(("round_number", "flee", "distance"), [(4, False, 3), (5, False, 2), (5, True, 3)])
def test_the_winded_step_back_no_farther_than_their_own_reach(round_number, flee, distance):
    battle = replace(position(ally("mace"), foe(), at=1, winded=True), round=round_number)
    assert play(battle, {ADA: Order(wish={BANDIT: 8}, flee=flee)}, {ADA: 2}).exchanges[0].stepped == distance


@pytest.mark.parametrize(("trading", "distance", "strikers"), [(True, 2, 2), (True, 3, 0), (False, 2, 0)])
def test_a_tie_is_a_trade_of_blows_only_if_each_reaches_the_other(trading, distance, strikers):
    battle = position(ally("spear"), foe("mace"), at=distance, trading=trading)
    strikes = play(battle, {ADA: Order(manoeuvre="trip", manoeuvre_dice=1)}, {ADA: 1, BANDIT: 1}).strikes
    assert len(strikes) == strikers
    assert not any(made.beaten or made.blow.works for made in strikes)


@pytest.mark.parametrize(("distance", "strikers"), [(2, [ADA]), (6, [])])
def test_on_a_tie_an_archer_within_reach_looses_first(distance, strikers):
    battle = position(ally("bow"), foe("mace"), at=distance, trading=True)
    assert [made.striker for made in play(battle, {}, {ADA: 1, BANDIT: 1}).strikes] == strikers


@pytest.mark.parametrize(
    ("weapon", "armour", "stopped"),
    [("bow", "leather", 1), ("bow", "mail", 1), ("bow", "plate", 2), ("spear", "plate", 3)],
)
def test_only_arrows_pierce_and_only_heavy_armour(weapon, armour, stopped):
    battle = position(ally(weapon), replace(foe("mace"), armour=ARMOURS[armour]), at=5, piercing=True)
    (made,) = play(battle, {}, {ADA: 1}).strikes
    assert made.blow.sources["armour"] == -stopped


@pytest.mark.parametrize(("value", "stopped"), [(2, 0), (3, 1), (4, 1)])
def test_armour_is_pierced_only_if_it_is_still_heavy_after_a_hold(value, stopped):
    battle = position(ally("bow"), replace(foe(), armour=Armour("scales", value)), at=0, piercing=True)
    (made,) = play(holding(battle, BANDIT), {}, {ADA: 1}).strikes
    assert made.blow.sources["armour"] + made.blow.sources["held"] == -stopped


def after_a_fall(*others, wish=2, nerve=2, dread=6):
    """Ada fells the bandit, and wants the other foes at `wish`."""
    battle = position(ally(), foe(), *others, at=2, morale=True)
    faces = {"damage": 6, "nerve": nerve, "dread": dread}
    orders = dict.fromkeys(battle.fighters, PLAIN) | {ADA: Order(target=BANDIT, wish={CUTPURSE: wish})}
    return resolve(
        battle, orders, lambda n, purpose, count: (faces.get(purpose, 6 if n == ADA else 2),) * count
    )


@pytest.mark.parametrize(
    ("dice", "status"),
    [
        ({}, "yielded"),
        ({"wish": 3}, "fled"),
        ({"nerve": 6}, "standing"),
        ({"nerve": 1, "dread": 2}, "yielded"),
    ],
)
def test_morale_breaks_into_a_yield_within_reach_and_flight_outside(dice, status):
    report = after_a_fall(foe(wounds=1), **dice)
    (made,) = report.morale
    assert (made.who, made.status, len(made.roll.faces), len(made.roll.other_faces)) == (
        CUTPURSE,
        status,
        5,
        3,
    )
    assert report.after.winner == (None if status == "standing" else "party")


def test_morale_fails_unrolled_with_no_dice():
    (made,) = after_a_fall(foe(pool=2, wounds=2)).morale
    assert (made.roll, made.status) == (None, "yielded")


@pytest.mark.parametrize("others", [[foe(fearless=True)], [foe(hero=True)], [foe(), foe()]])
def test_heroes_the_fearless_and_a_side_that_is_mostly_standing_hold(others):
    assert after_a_fall(*others).morale == ()


def test_no_order_changes_a_roll_that_comes_first():
    battle = position(ally(spare=(WEAPONS["pike"],)), foe(), foe(), at=2, outnumbered=True, **AFTER)
    dice = sealed_dice(b"secret", 1, 1)
    orders = {ADA: Order(draw="pike"), BANDIT: Order(flee=True)}
    orders[CUTPURSE] = Order(busy=True, check=SideCheck("horn", 6, 6))
    shown = first_rolls(battle, dice)
    assert resolve(battle, orders, dice).rolls == shown
    assert [len(roll.faces) for roll in shown.values()] == [5, 6, 6]
    assert refusal(check, battle, ADA, Order(manoeuvre="aim", manoeuvre_dice=1)) is Reason.ALREADY_ROLLED


def test_a_draw_after_the_roll_is_free_but_late():
    battle = position(ally(pool=0, spare=(WEAPONS["greatsword"],)), foe(), at=2, **AFTER)
    report = play(battle, {ADA: Order(draw="greatsword")})
    assert report.strikes[0].blow.sources == {"weapon": 3}
    assert report.after.fighters[ADA].weapon.name == "greatsword"


@pytest.mark.parametrize(
    ("fighters", "at", "spikes", "left"),
    [
        ([ally(), foe("spear")], 6, {BANDIT: 1}, []),
        ([ally(), foe("spear")], 6, {}, []),
        ([ally(), foe("spear")], 6, {ADA: 1}, ["step", "flee"]),
        ([ally(), foe("spear")], 3, {BANDIT: 1}, ["mercy"]),
        ([ally(), foe(armour="plate"), foe(armour="plate")], 2, {}, ["target"]),
        ([ally(spare=(WEAPONS["pike"],)), foe("spear")], 6, {}, ["draw"]),
    ],
)
def test_what_is_left_to_choose_after_the_roll(fighters, at, spikes, left):
    battle = position(*fighters, at=at, **AFTER)
    assert choices(battle, ADA, play(battle, {}, spikes).rolls) == left
