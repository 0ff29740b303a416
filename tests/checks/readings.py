"""The ready-made Thief, and a short way to write down how a roll was read."""

from pathlib import Path

from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.checks.actions import requests
from bot.checks.parse.check import Details
from bot.checks.rollers import Scene
from bot.checks.state.rolls import Roller
from bot.i18n.words import words
from bot.servers.people import Person, Place

THIEF = READY_MADE_CHARACTERS["Thief"].sheet(words())
PEOPLE = {11: "Ada", 22: "Bo"}


def cases():
    """Model-labelled. A reading that begins with ? is a refusal, with that among its corrected forms."""
    lines = (Path(__file__).parents[1] / "cases/roll-readings.tsv").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines[1:]]


def scene(language="en", sheet=THIEF):
    roller = Roller(sheet.name, sheet) if sheet else Roller()
    return Scene(Person(1, language), Place(2, 3), roller, words(language), words(language))


def wanted(typed, where=None, options=None):
    for user, name in PEOPLE.items():
        typed = typed.replace(f"@{name}", f"<@{user}>")
    return requests.pending_check(where or scene(), typed, options or Details())


def described(roll):
    """The dice that are rolled, and then all the rest."""
    if roll.roll.sums:
        return "a sum"
    request, times = roll.roll.requests[0], len(roll.roll.requests)
    other = " ".join(PEOPLE[user] for user in roll.people) or request.other
    bought = ", ".join(f"{effect.dice} {effect.name}".strip() for effect in request.bought)
    parts = [
        str(request.check.dice),
        {"plain": "", "simple": f"vs {other}", "opposed": f"against {other}"}[request.kind],
        bought and f"aside {bought}",
        f"x{times}" * (times > 1),
        "private" * roll.roll.private,
        request.label and f"#{request.label}",
    ]
    return " ".join(filter(None, parts))
