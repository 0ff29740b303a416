"""Compare the styles, for docs/balance.md. Run from the project's root: python benchmarks/house_rules.py"""

import argparse
from statistics import mean

from matchups import ENCOUNTERS, encounter

from bot.parsing.house_rules import with_rules
from engine.rules import STYLES, Rules
from engine.simulation import OUTCOMES, simulate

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
    "surprised=party",
    "surprised=foes",
    *(
        f"{rule}=true"
        for rule in ("outnumbered", "fatigue", "grit", "lasting", "morale", "winded", "trading", "piercing")
    ),
    "stakes=true",
)


def styles(battles: int) -> None:
    """For each style: the median and 90th percentile of rounds, early falls, and the party's wins."""
    rows = []
    for name in ENCOUNTERS:
        tallies = [simulate(encounter(name, rules), 0, range(battles)) for rules in STYLES.values()]
        rows.append([(t.rounds(50), t.rounds(90), t.early_fall, t.share("party")) for t in tallies])
        print(f"| `{name}` | {' | '.join(cells(*row) for row in rows[-1])} |", flush=True)
    means = [map(mean, zip(*column, strict=True)) for column in zip(*rows, strict=True)]
    print(f"| Mean | {' | '.join(cells(*column) for column in means)} |")


def cells(median: float, long: float, early: float, won: float) -> str:
    return f"{round(median, 1):g} ({round(long, 1):g}) | {early:.0%} | {won:.0%}"


def rules(battles: int) -> None:
    for setting in SETTINGS:
        tally = simulate(encounter("forum", with_rules(Rules(), [setting])), 0, range(battles))
        shares = " | ".join(f"{tally.share(outcome):.0%}" for outcome in OUTCOMES)
        print(f"| `{setting}` | {tally.rounds(50)} | {tally.rounds(90)} | {shares} |", flush=True)


PARTS = {"styles": styles, "rules": rules}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--only", choices=PARTS)
    args = parser.parse_args()
    for part in [args.only] if args.only else PARTS:
        PARTS[part](args.battles)
