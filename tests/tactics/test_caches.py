"""Tactics follow the engine's rules, even new ones, and no answer depends on what was asked before it."""

import sys
from dataclasses import replace
from random import Random

import pytest

from engine import strike
from engine.gear import ARMOURS, WEAPONS
from engine.orders import PLAIN, Order, trimmed
from engine.rules import RULE_VALUES, STYLES, Rules, with_needed
from engine.tactics import choose_order, offers, prospect
from engine.tactics.judgement import Judgement
from engine.tactics.position import bearings
from engine.tactics.stance import stage
from engine.tactics.survey import promise
from tests.tactics.positions import HABITS, arranged, fighter

ADA, BO = fighter("Ada", "party", 4, "mace", "leather"), fighter("Bo", "party", 3, "spear")
ORC = fighter("Orc", "foes", 4, "mace", "mail")
CHANGES = [
    {},
    {"wounds": 1},
    {"pool": 3},
    {"armour": ARMOURS["plate"]},
    {"conditions": ("staggered",)},
    {"fearless": True},
    {"hero": False},
    {"temper": "wary"},
    {"spare": (WEAPONS["dagger"],)},
]


def forget():
    for name, module in list(sys.modules.items()):
        for thing in vars(module).values() if name.startswith("engine.") else ():
            if hasattr(thing, "cache_clear"):
                thing.cache_clear()


@pytest.fixture
def house_rule(monkeypatch):
    """Adds a rule to `strike.blow` alone, as a function from the striker to extra damage dice."""
    usual = strike.blow

    def add(extra):
        def blow(rules, striker, *rest, **named):
            made = usual(rules, striker, *rest, **named)
            return replace(made, sources={**made.sources, "weapon": made.sources["weapon"] + extra(striker)})

        monkeypatch.setattr(strike, "blow", blow)
        forget()

    yield add
    forget()


def answers(battle):
    worths = Judgement(bearings(battle, 1).position).ranked()
    return offers(battle, 1), worths, [choose_order(battle, n, Random(1)) for n in battle.fighters]


@pytest.mark.parametrize("allies", [[], [(BO, ORC, 4)]])
@pytest.mark.parametrize("style", ["brisk", "daring"])
def test_answers_do_not_depend_on_what_was_asked_earlier(house_rule, allies, style):
    house_rule(lambda f: f.wounds + f.pool % 2 + f.armour.value + len(f.conditions) + f.fearless - f.is_hero)

    def battles():
        for change in CHANGES:
            yield arranged(STYLES[style], (replace(ADA, **change), ORC, 2), *allies)
        for round_number, distance in (4, 2), (2, 3):
            yield arranged(STYLES[style], (ADA, ORC, distance), *allies, round_number=round_number)
        for habit in HABITS:
            battle = arranged(STYLES[style], (replace(ADA, temper="cunning"), ORC, 2), *allies)
            yield replace(battle, revealed={2: (habit, habit)})

    alone = []
    for battle in battles():
        forget()
        alone.append(answers(battle))
    for direction in 1, -1:
        forget()
        assert [answers(battle) for battle in list(battles())[::direction]] == alone[::direction]


@pytest.mark.parametrize("wounds", [(0, 1), (1, 0)])
@pytest.mark.parametrize("gain", [1, 30])
def test_a_card_follows_a_new_rule_whichever_card_was_made_first(house_rule, wounds, gain):
    def battle(taken, **changes):
        return arranged(Rules(), (replace(ADA, wounds=taken, **changes), ORC, 2))

    stronger = replace(ADA.weapon, damage=ADA.weapon.damage + gain)
    expected = [prospect(battle(n, weapon=stronger if n else ADA.weapon), 1, PLAIN) for n in wounds]
    house_rule(lambda striker: gain * (striker.wounds > 0))
    assert [prospect(battle(n), 1, PLAIN) for n in wounds] == expected


def test_the_choice_of_target_knows_piercing_and_what_a_shield_does():
    archer, leathered = replace(ADA, weapon=WEAPONS["bow"]), replace(ORC, armour=ARMOURS["leather"])
    against_mail = [promise(Rules(piercing=piercing), archer, ORC, 5) for piercing in (False, True)]
    assert against_mail[0] < against_mail[1] == promise(Rules(), archer, leathered, 5)
    shielded, unshielded = replace(ORC, shield=True), promise(Rules(), ADA, ORC, 2)
    assert promise(Rules(), ADA, shielded, 2) < unshielded
    assert promise(Rules(defence="manoeuvres"), ADA, shielded, 2) == unshielded


@pytest.mark.parametrize("name", RULE_VALUES)
def test_a_round_plays_like_the_earlier_one_that_stands_for_it(name):
    rules = Rules(**with_needed({name: RULE_VALUES[name][-1]}))

    def chances(round_number):
        battle = arranged(rules, (replace(ADA, pool=6), ORC, 2), round_number=round_number)
        return prospect(battle, 1, trimmed(battle, 1, Order(defence=3)))

    assert [chances(stage(rules, n)) for n in range(1, 10)] == [chances(n) for n in range(1, 10)]
