"""A command that is typed into the demo as one line is understood whole or refused."""

import pytest

from bot.demo.typed import parse_command
from bot.i18n.phrase import Refused
from bot.i18n.words import words

MENTIONS = {"@Ada": "<@1>", "@Bo": "<@2>"}


async def test_a_line_is_parsed_into_a_command_and_its_options(world):
    commands = await world.commands(world.ada)
    for line, name, options in (
        ("/roll 5 vs 3", "roll", {"dice": "5 vs 3"}),
        (" /Roll 5 label: at 12:30 private:yes", "roll", {"dice": "5", "label": "at 12:30", "private": True}),
        ("/duel opponent:@Bo style:Brisk", "duel", {"opponent": "2", "style": "brisk"}),
        ("/battle start title:The ford", "battle start", {"title": "The ford"}),
        ("/battle log 2", "battle log", {"round": "2"}),
        ("/call dice:agile who:@Ada @Bo", "call", {"dice": "agile", "who": "<@1> <@2>"}),
    ):
        command, given = parse_command(line, commands, MENTIONS)
        assert (command["invocation"], given) == (name, options)


async def test_a_line_that_is_not_understood_is_refused(world):
    commands = await world.commands(world.ada)
    for line, said in (
        ("/ordr defence:2", "no such command"),
        ("/battle", "no such command"),
        ("/order defence 2", "“defence 2”"),
        ("/order note:hush defense:2", "Did you mean defence?"),
        ("/order defence:two", "whole number"),
        ("/order move:1 move:2", "move one value"),
        ("/order flee:perhaps", "yes or no"),
        ("/roll", "dice one value"),
        ("/duel style:darling", "Did you mean daring?"),
        ("/duel opponent:Cy", "@Ada or @Bo"),
        ("/foe import foes.csv", "from the list"),
    ):
        with pytest.raises(Refused) as caught:
            parse_command(line, commands, MENTIONS)
        assert said in words(markup=False)(caught.value.phrase), line
