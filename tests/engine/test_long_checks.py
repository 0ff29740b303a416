"""The rule for long checks, and their forecast against play."""

from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import median_low

import pytest

from engine.checks import Check, roll
from engine.long_checks import Attempt, Tracks, forecast, sized


@pytest.mark.parametrize(
    ("before", "attempts", "after", "result"),
    [
        ((0, 0), [Attempt(True), Attempt(True, press=2), Attempt(False)], (4, 1), None),
        ((2, 2), [Attempt(False, press=3, care=2)], (2, 3), None),
        ((0, 0), [Attempt(True, care=1), Attempt(False)], (1, 0), None),
        ((0, 1), [Attempt(True, press=1, care=3)], (2, 0), None),
        ((5, 3), [Attempt(False), Attempt(True, care=1)], (6, 3), None),
        ((5, 3), [Attempt(False), Attempt(True)], (6, 4), "lost"),
        ((9, 3), [Attempt(False), Attempt(False), Attempt(True, press=4)], (10, 4), "won"),
    ],
)
def test_a_round_is_added_up_together(before, attempts, after, result):
    for order in permutations(attempts):
        tracks = Tracks(10, 4, *before).after(order)
        assert ((tracks.progress, tracks.alarm), tracks.result) == (after, result)


@pytest.mark.parametrize(("people", "difficulty", "spike_on"), [(1, 2, 5), (3, 4, 5), (4, 3, 4)])
def test_the_forecast_agrees_with_play(people, difficulty, spike_on):
    random, check, played = Random(1), Check(5, "simple", difficulty, aside=1), []
    for _ in range(2000):
        tracks, rounds = sized("short", people), 0
        while not tracks.result:
            against = roll(Check(difficulty), random).faces
            rolls = [replace(roll(check, random, spike_on), other_faces=against) for _ in range(people)]
            tracks, rounds = tracks.after([Attempt(r.verdict == "success", 1) for r in rolls]), rounds + 1
        played.append((rounds, tracks.result == "won"))
    rounds, won = forecast(sized("short", people), people, check, spike_on)
    assert rounds == median_low(each for each, _ in played)
    assert won == pytest.approx(sum(each for _, each in played) / len(played), abs=0.03)
