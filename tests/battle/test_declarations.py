"""Lists that have to agree, and that would otherwise drop something without a word."""

from collections import Counter
from dataclasses import fields

import pytest
from discord.ext import commands

from bot.battle.actions.gm.corrections import NamedCorrection
from bot.battle.state.named_order import NamedOrder
from bot.characters.state.description import FighterDescription
from cogs.battle.commands import Battle
from cogs.battle.gm import Gm
from cogs.battle.orders import Orders
from engine.orders import Order


def options(command):
    return {option.name for option in command.parameters}


def field_names(model):
    return {field.name for field in fields(model)}


def test_an_order_has_the_same_fields_in_the_engine_by_names_and_as_options():
    assert (
        field_names(Order)
        == set(NamedOrder.model_fields)
        == options(Orders.order) - {"fighter", "check_dice", "check_on"}
    )


def test_every_field_of_a_description_or_a_correction_is_an_option():
    described = field_names(FighterDescription) - {"traits"}  # A form's way to give them.
    assert options(Battle.join) == described - {"temper"} and options(Battle.add) >= described
    assert options(Gm.correct) - {"fighter"} == field_names(NamedCorrection) - {"name"}


@pytest.mark.parametrize("group", [Battle, Gm])
def test_no_part_of_a_group_hides_another_parts_method(group):
    parts = [part for part in group.__bases__ if part is not commands.GroupCog]
    names = Counter(name for part in parts for name in vars(part) if not name.startswith("__"))
    assert [name for name, count in names.items() if count > 1] == []
