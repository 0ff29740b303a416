"""Simulate long checks, for docs/calls.md. Run from the project's root: python benchmarks/long_checks.py"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from statistics import median_low
from typing import get_args

from engine.checks import Check, roll
from engine.long_checks import Attempt, Size, Tracks, sized

Play = Callable[[int, Tracks], tuple[int, int]]
"""How many dice somebody with this pool sets aside to press on, and to take care."""

PARTIES = {
    "four with 5 dice": (5, 5, 5, 5),
    "ready-made, own skills": (5, 6, 7, 7),
    "one expert": (7, 3, 2, 2),
    "two with 5 dice": (5, 5),
}
PLAYS: dict[str, Play] = {
    "nothing aside": lambda pool, tracks: (0, 0),
    "press 1": lambda pool, tracks: (1, 0),
    "press, roll 4": lambda pool, tracks: (max(0, pool - 4), 0),
    "press, roll 1": lambda pool, tracks: (pool - 1, 0),
    "care 1": lambda pool, tracks: (0, 1),
    "care, roll 1": lambda pool, tracks: (0, pool - 1),
    "care 1 if alarmed": lambda pool, tracks: (0, 1) if tracks.alarm else (1, 0),
}


def played(size: Size, pools: Sequence[int], difficulty: int, play: Play, random: Random) -> tuple[int, bool]:
    """Play one long check, and give its rounds and whether it was won."""
    tracks, rounds = sized(size, len(pools)), 0
    while not tracks.result:
        against, attempts = roll(Check(difficulty), random).faces, []
        for pool in pools:
            press, care = play(pool, tracks)
            outcome = replace(roll(Check(pool - press - care), random), kind="simple", other_faces=against)
            attempts.append(Attempt(outcome.verdict == "success", press, care))
        tracks, rounds = tracks.after(attempts), rounds + 1
    return rounds, tracks.result == "won"


def main(trials: int) -> None:
    """Print the share that is won, with the median rounds, for each way to play."""
    random, best = Random(1), []
    print(f"| Size | Party | Difficulty | {' | '.join(PLAYS)} |")
    for size, party, difficulty in product(get_args(Size), PARTIES, (1, 3, 5)):
        cells, scores = [], {}
        for name, play in PLAYS.items():
            results = [played(size, PARTIES[party], difficulty, play, random) for _ in range(trials)]
            won, rounds = sum(each[1] for each in results) / trials, median_low(each[0] for each in results)
            scores[name] = (won, -rounds)
            cells.append(f"{won:.0%} ({rounds})")
        best.append(max(scores, key=scores.__getitem__))
        print(f"| {size} | {party} | {difficulty} | {' | '.join(cells)} |", flush=True)
    print(
        "Won most often, or as often and sooner:",
        ", ".join(f"{name} in {best.count(name)}" for name in PLAYS),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    main(parser.parse_args().trials)
