"""Every manoeuvre and house rule has its wording, and reaches the commands and the report."""

import pytest

from bot.battle.render.report.round import round_post
from bot.i18n.house_rules import RULE_WORDS
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from bot.i18n.words import words
from engine.gear import FARTHEST
from engine.manoeuvres import MANOEUVRES
from engine.orders import Order
from engine.rules import RULE_VALUES
from engine.steps import Round
from tests.engine.table import ADA, ally, foe, play, position


def test_every_manoeuvre_has_the_words_that_its_record_calls_for():
    assert list(MANOEUVRE_WORDS) == list(MANOEUVRES)
    for name, rule in MANOEUVRES.items():
        said = MANOEUVRE_WORDS[name]
        assert bool(said.button) == rule.is_trick, f"{name}: button"
        assert bool(said.outcome) == (rule.is_trick and not rule.fells), f"{name}: outcome"
        assert bool(said.too_far) == (rule.range < FARTHEST), f"{name}: too_far"
        assert rule.cost == 1 or str(rule.cost) in said.choice.message, f"{name}: the choice gives its cost"


def test_every_value_of_every_house_rule_has_a_line_of_its_own():
    assert {name: set(said.meanings) for name, said in RULE_WORDS.items()} == {
        name: set(values) for name, values in RULE_VALUES.items()
    }
    lines = [words()(meaning) for said in RULE_WORDS.values() for meaning in said.meanings.values()]
    assert len(set(lines)) == len(lines)


def reported(manoeuvre, distance):
    battle = position(ally("pike"), foe(), at=distance)
    order = Order(manoeuvre=manoeuvre, manoeuvre_dice=MANOEUVRES[manoeuvre].cost, wish={2: distance})
    post = round_post(words(), "", battle, Round(play(battle, {ADA: order}, {ADA: 1})))
    return post.lead, "\n".join(post.sections[0].lines)


@pytest.mark.parametrize("name", MANOEUVRES)
def test_a_report_tells_of_every_manoeuvre(name):
    t, rule, said = words(), MANOEUVRES[name], MANOEUVRE_WORDS[name]
    lead, account = reported(name, 0)
    assert f"Dice for {t(said.name)} past the defence" in account
    assert ("It works." in account, "💀" in lead, "⚖️" in lead) == (rule.is_trick, rule.fells, rule.judged)
    if said.outcome:
        assert t(said.outcome, striker="F1", target="F2") in lead.replace("**", "")
    if rule.range < 6:
        assert t(said.too_far) in reported(name, 6)[1]


async def test_the_commands_offer_every_manoeuvre_and_house_rule(world):
    tree = world.bot.tree
    choices = tree.get_command("order").get_parameter("manoeuvre").choices
    assert [choice.value for choice in choices] == list(MANOEUVRES)
    options = tree.get_command("battle").get_command("rules").parameters
    assert [option.name for option in options] == list(RULE_VALUES)
    for option in options:
        values = RULE_VALUES[option.name]
        if option.choices:
            assert [choice.value for choice in option.choices] == [value or "none" for value in values]
        elif option.max_value is not None:
            assert set(range(option.min_value, option.max_value + 1)) == set(values) - {None}
        else:
            assert (option.type.name, set(values)) == ("boolean", {False, True})
