"""Time parsing, rolling and wording `6d6`, beside the d20 library doing the same."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import SystemRandom
from statistics import median
from timeit import timeit

import d20

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bot.checks.parse.check import parse
from bot.checks.render.result import result
from bot.checks.state import CheckRoll, SavedRoll
from bot.i18n.words import words
from engine.checks import roll

ROUNDS = 41
ROLLS_A_ROUND = 1000

_RANDOM = SystemRandom()


def ours() -> str:
    """What /roll does between Discord and the database, the button included."""
    request, person = parse("6d6")
    rolled = CheckRoll((request,), (roll(request.check, _RANDOM),))
    return result(words("en"), SavedRoll(1, 1, person, rolled)).lead


def theirs() -> str:
    return str(d20.roll("6d6"))


def microseconds(work: Callable[[], str]) -> float:
    return timeit(work, number=ROLLS_A_ROUND) / ROLLS_A_ROUND * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    as_json = parser.parse_args().json
    # Taking turns lets a busy machine slow both alike. The first round only warms up.
    _, *rounds = [(microseconds(ours), microseconds(theirs)) for _ in range(ROUNDS + 1)]
    figures = {
        "roll_vs_d20": round(median(own / other for own, other in rounds), 3),
        "spikar_us": round(median(own for own, _ in rounds), 1),
        "d20_us": round(median(other for _, other in rounds), 1),
    }
    print(
        json.dumps(figures) if as_json else "\n".join(f"{name}: {value}" for name, value in figures.items())
    )


if __name__ == "__main__":
    main()
