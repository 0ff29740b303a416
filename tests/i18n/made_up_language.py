"""Run by test_new_language.py, in a copy of the source that has a made-up language as `pl`."""

import asyncio
from types import SimpleNamespace

import discord
from discord.app_commands import TranslationContextLocation, locale_str

from bot.characters.parse.roster import parse_roster
from bot.characters.parse.sheet_file import parse_sheet
from bot.characters.state.armoury import Armoury
from bot.characters.state.gear_names import is_shield
from bot.checks.parse.check import parse
from bot.i18n.amounts import dice
from bot.i18n.catalogue import LANGUAGES, language_of
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import durations
from cogs.settings import Server
from cogs.support.translator import Translator

SHEET = """
żuname = "Ada"
żumelee = 5
żuweapon = "flail"
żuspare = "żudagger"
żuarmour = "hide"
żushield = "żuyes"
[żuattributes]
bold = 2
[żuskills]
fighting = 1
[żuspecialisations.fighting]
flails = 1
[żuown_weapons.flail]
żuoptimal = 2
żureach = 3
żudamage = 4
żubalance = 1
[żuown_armour.hide]
żuvalue = 2
"""
ROSTER = """
żuname,żupool,żuweapon,żuside,żuarmour,żushield,żuspare,żuwounds,żucount
Orc,4,żudagger,żufoes,żuchainmail,żuyes,mace,1,2
Ada,5,spear,żuparty,żuplatemail,żuno,żuno,0,1
"""


def english(text):
    return text.replace("żu", "")


def refused(read, text):
    try:
        read(text)
    except Refused:
        return True
    return False


def its_words_are_understood():
    sheet = parse_sheet(SHEET.encode(), Armoury())
    assert sheet == parse_sheet(english(SHEET).encode(), Armoury())
    roster = parse_roster(ROSTER.encode(), Armoury(), "party")
    assert roster == parse_roster(english(ROSTER).encode(), Armoury(), "party") and len(roster) == 3
    for check in (
        "5żud6 żuplus 2 żudice żuminus 1 żuvs 3",
        "6 żuaside 2 żufor speed żuagainst 3",
    ):
        assert parse(check) == parse(english(check)), check
    assert parse("żustrong", sheet)[0].pool == parse("żustrength", sheet)[0].pool == 1
    assert parse("5 zuvs 3") == parse("5 mot 3") == parse("5 vs 3")
    assert refused(parse, "5 climb żuvs") and not refused(parse, "5 climb żuvx")
    assert durations.length("1 żud 2żuh 3 żum 4 zus") == durations.length("1d 2h 3m 4s")
    assert durations.quiet_hours("22 żuto 7") == (22 * 60, 7 * 60)
    assert is_shield("Żushield")


def its_wording_is_used():
    t = words(language_of(discord.Locale.polish))
    assert t("A name is needed.") == "Żu name!"
    assert t("The battle is over.") == "The battle is over."
    assert [dice(t, count) for count in (1, 2, 5)] == ["1 żu", "2 żuy", "5 żuów"]
    assert t.series("ABC") == "A, B i C"
    where = SimpleNamespace(location=TranslationContextLocation.command_name, data=None)
    assert asyncio.run(Translator().translate(locale_str("roll"), discord.Locale.polish, where)) == "żuroll"
    choices = {choice.value: choice.name for choice in Server.change.get_parameter("language").choices}
    assert choices == LANGUAGES and choices["pl"] == "Polski"


if __name__ == "__main__":
    its_words_are_understood()
    its_wording_is_used()
