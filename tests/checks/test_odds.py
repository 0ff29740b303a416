"""The odds are exact: they agree with every roll counted one by one, and with icepool."""

import json
from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from bot.cli import main
from engine.checks import Check, Outcome, roll
from engine.odds import odds

KINDS = ("simple", "opposed")


@pytest.mark.parametrize("spike_on", [4, 5])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("dice", "other"), [(0, 0), (1, 0), (1, 3), (2, 2), (3, 2), (4, 1)])
def test_odds_agree_with_the_verdicts_of_every_possible_roll(dice, other, kind, spike_on):
    counts = Counter()
    for faces in product(range(1, 7), repeat=dice + other):
        outcome = Outcome(kind, faces[:dice], faces[dice:], spike_on)
        counts.update([outcome.verdict] + ["fumble"] * outcome.fumble)
    chances = asdict(odds(Check(dice, kind, other), spike_on))
    assert chances == {name: Fraction(counts[name], 6 ** (dice + other)) for name in chances}


@pytest.mark.parametrize("spike_on", [4, 5])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("dice", "other"), [(5, 3), (6, 6), (10, 7), (3, 12)])
def test_odds_agree_with_icepool(dice, other, kind, spike_on):
    die = icepool.d6.map(lambda face: icepool.Vector((int(face >= spike_on), int(face == 1))))

    def counted(count, fumble):
        return (count @ die).map(lambda rolled: fumble if rolled[1] > count / 2 else rolled[0])

    chances = odds(Check(dice + 1, kind, other, aside=1), spike_on)
    if kind == "simple":
        assert chances.success == (counted(dice, -1) >= other @ (icepool.d6 >= spike_on)).probability(True)
    else:
        assert chances.success == (counted(dice, 0) > counted(other, 0)).probability(True)
        assert chances.failure == (counted(dice, 0) < counted(other, 0)).probability(True)
    assert chances.fumble == counted(dice, -1).probability(-1)
    assert chances.success + chances.deadlock + chances.failure == 1


def test_every_roll_of_two_dice_comes_from_exactly_one_draw():
    class Counting(Random):
        drawn = iter(range(36))

        def randrange(self, stop):
            assert stop == 36
            return next(self.drawn)

    rolled = [roll(Check(2), Counting()).faces for _ in range(36)]
    assert sorted(rolled) == list(product(range(1, 7), repeat=2))


def test_the_command_prints_fractions(capsys):
    assert main(["odds", "2 vs 1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [printed[key] for key in ("success", "deadlock", "failure", "fumble")] == [
        "5/6",
        "0",
        "1/6",
        "1/36",
    ]
    assert [row["success"] for row in printed["aside"]] == ["5/6", "2/3"]


def test_the_command_reads_traits_from_a_sheet_and_explains_a_refusal(capsys, request):
    sheet = str(request.config.rootpath / "examples/sheet.toml")
    assert main(["odds", "agile + lockpicking vs 3", "--sheet", sheet]) == 0
    assert "Odds for 6 dice" in capsys.readouterr().out
    assert main(["odds", "5 vs"]) == 1
    assert "difficulty is missing" in capsys.readouterr().err
