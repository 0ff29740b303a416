"""Typing a line into a slash command, and writing down what the bot made of it."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter

from bot.checks.state.calls import Call
from bot.checks.state.rolls import CheckRoll
from bot.servers.throttle import Throttle
from tests.world import answers, components

_ROLL, _CALL = TypeAdapter(CheckRoll), TypeAdapter(Call)


def table(name):
    """The rows of a table of cases. All are model-labelled."""
    with (Path(__file__).parents[1] / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Typist:
    """Somebody who plays the ready-made Thief, and can mention @Ada and @Bo."""

    def __init__(self, world):
        self.world, self.member = world, world.cy
        self.people = {world.ada.id: "Ada", world.bo.id: "Bo"}
        world.bot.throttle = Throttle(world.bot.service.now, 100_000)  # A table is typed within a minute.

    async def as_thief(self, locale="en-US"):
        self.world.speak(self.member, locale)
        await self.world.run(self.member, "character create", ready_made="Thief")
        return self

    async def reading(self, command, typed, offers=1):
        """What is rolled. If the bot asks, it is ? and what the first buttons roll, with | between them."""
        for user, name in self.people.items():
            typed = typed.replace(f"@{name}", f"<@{user}>")
        tapped = []
        while len(tapped) < offers:
            before = self._stored(command)
            result = await self.world.run(self.member, command, dice=typed)
            if made := self._made(command, before, result):
                return made
            (asked,) = answers(result)
            assert asked.ephemeral, typed
            if len(tapped) == len(components(asked)):
                break
            result = await self.member.click(asked, custom_id=components(asked)[len(tapped)]["custom_id"])
            tapped.append(self._made(command, before, result) or "nothing")
        return f"? {' | '.join(tapped)}" if tapped else "refused"

    def last_roll(self):
        return _ROLL.validate_json(self._stored("roll")[-1][-1])

    def _stored(self, command):
        query = "SELECT id, call FROM calls" if command == "call" else "SELECT id, opponent, roll FROM checks"
        with closing(sqlite3.connect(self.world.database)) as database:
            return database.execute(query).fetchall()

    def _made(self, command, before, result):
        old = {row[0] for row in before}
        new = [row for row in self._stored(command) if row[0] not in old]
        shown = answers(result)[-1]
        if not new:
            return "menus" if any(":roll_pick:" in part["custom_id"] for part in components(shown)) else None
        if command == "call":
            return _called(_CALL.validate_json(new[0][1]))
        roll = _ROLL.validate_json(new[0][2])
        assert shown.ephemeral == roll.private
        reading = described(roll, [self.people[row[1]] for row in new if row[1]])
        for user, name in self.people.items():
            reading = reading.replace(f"<@{user}>", f"@{name}")
        return reading


def described(roll, opponents=()):
    """The dice that are rolled, and then all the rest."""
    seen = "private" * roll.private if roll.gm is None else "gm"
    if roll.sums:
        return _joined("sum", "; ".join(map(_sum, (roll.sums, *roll.sums.more))), seen)
    request, times = roll.requests[0], len(roll.requests)
    other = " ".join(opponents) or request.other
    bought = ", ".join(f"{effect.dice} {effect.name}".strip() for effect in request.bought)
    return _joined(
        str(request.check.dice),
        {"plain": "", "simple": f"vs {other}", "opposed": f"against {other}"}[request.kind],
        bought and f"aside {bought}",
        f"x{times}" * (times > 1),
        seen,
        request.move and f"move {request.move}",
        request.label and f"#{request.label}",
    )


def _sum(sums):
    dice = "".join(piece.text for total in sums.totals[:1] for piece in total.pieces)
    times = f"x{len(sums.totals)}" * (len(sums.totals) > 1)
    return _joined(dice, sums.target and f"total {sums.target}", times, sums.comment and f"#{sums.comment}")


def _called(call):
    return _joined(
        " + ".join([*call.traits, *[str(call.dice)] * bool(call.dice)]),
        "" if call.difficulty is None else f"vs {call.difficulty}",
        "hidden" * call.hidden,
        f"need {call.need}" * (call.need != "half"),
        call.label and f"#{call.label}",
    )


def _joined(*parts):
    return " ".join(filter(None, parts))
