"""Every table of typed lines, through the slash commands themselves.

A reading that begins with ? is a private question, and what its first buttons then roll.
"""

import pytest

from tests.checks.typist import Typist, table
from tests.world import privately

ROWS = [
    *table("misread-commands.tsv"),
    *({"command": name, **row} for name in ("roll", "dice", "call") for row in table(f"{name}-readings.tsv")),
]
PARTS = 8


async def misread(typist, rows):
    read = [
        (row, await typist.reading(row["command"], row["typed"], row["reading"].count(" | ") + 1))
        for row in rows
    ]
    return [f"{row['typed']}: {reading}" for row, reading in read if reading != row["reading"]]


@pytest.mark.parametrize("part", range(PARTS))
async def test_each_line_is_understood_or_asked_about(world, part):
    assert await misread(await Typist(world).as_thief(), ROWS[part::PARTS]) == []


@pytest.mark.parametrize("part", range(2))
async def test_the_offers_mean_the_same_in_swedish(world, part):
    asked = [row for row in ROWS if row["reading"].startswith("?") and "move" not in row["reading"]]
    assert await misread(await Typist(world).as_thief("sv-SE"), asked[part::2]) == []


async def test_odds_and_split_read_a_check_as_roll_does(world):
    for typed in ("6 vs 3 put 2 aside", "6 mot 3 lägg 2 åt sidan", "6 vs 3 spend 2 to be quiet"):
        typist = Typist(world)
        await world.run(world.cy, "split", first=typed, second="2 vs 0", first_dice=6)
        assert typist.last_roll().requests[0].check.dice == 4
        assert await odds(world, typed) == await odds(world, "6 aside 2 vs 3")


async def odds(world, typed):
    shown = privately(await world.run(world.cy, "odds", dice=typed))
    return next(line for line in shown.splitlines() if line.startswith("Success"))
