"""Print the table in docs/forecast.md. Run from the project's root: python benchmarks/house_rules.py"""

import argparse
from pathlib import Path

from bot.battle.forecast import forecast
from bot.battle.records.record import read_record
from bot.parsing.house_rules import with_rules
from engine.rules import Rules
from engine.simulation import OUTCOMES, Matchup

EXAMPLE = Path(__file__).parents[1] / "tests/cases/forum-example.json"
SETTINGS = (
    "round=spikes",
    "round=reach",
    "strikes=everyone",
    "long_step=false",
    "margin_damage=true",
    "defence=manoeuvres",
    "defence=hit",
    "partial=half",
    "spike_on=4",
    "opening_distance=0",
    "opening_distance=8",
    "surprised=party",
    "surprised=foes",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=500)
    battles = parser.parse_args().battles
    _, fighters = read_record(EXAMPLE.read_bytes()).opening()
    print("| House rule | Median rounds | 90th percentile | Party | Foes | Draw | Unfinished |")
    print("| --- " * 7 + "|")
    for setting in SETTINGS:
        tally = forecast(Matchup(with_rules(Rules(), [setting]), tuple(fighters)), battles, seed=0).tally
        shares = " | ".join(f"{tally.share(outcome):.1%}" for outcome in OUTCOMES)
        print(f"| `{setting}` | {tally.rounds(50)} | {tally.rounds(90)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
