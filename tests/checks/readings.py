"""The ready-made Thief, and a way to parse a roll without Discord."""

from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.checks.actions import requests
from bot.checks.parse.check import Details
from bot.checks.rollers import Scene
from bot.checks.state.rolls import Roller
from bot.i18n.words import words
from bot.servers.people import Person, Place

THIEF = READY_MADE_CHARACTERS["Thief"].sheet(words())
PEOPLE = {11: "Ada", 22: "Bo"}


def scene(language="en", sheet=THIEF):
    roller = Roller(sheet.name, sheet) if sheet else Roller()
    return Scene(Person(1, language), Place(2, 3), roller, words(language), words(language))


def wanted(typed, where=None, options=None):
    for user, name in PEOPLE.items():
        typed = typed.replace(f"@{name}", f"<@{user}>")
    where = where or scene()
    asked = requests.read(where, typed, options or Details())
    return "menus" if getattr(asked, "menus", False) else requests.pending(where, asked, typed)
