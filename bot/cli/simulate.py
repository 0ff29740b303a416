"""Forecast a fight by playing it many times."""

import argparse
import json
import sys

from bot.i18n.phrase import Refused
from bot.parsing.text import decode, read_bytes
from engine.fighter import SIDES, Fighter
from engine.rules import STYLES, Rules, with_style

_MOST_BATTLES = 1_000_000


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a fight record (its steps are not used) or a CSV roster"
    )
    parser.add_argument("--battles", type=int, default=1000, metavar="N", help="how many (default: 1000)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="fixes the result (default: 0)")
    for side in SIDES:
        parser.add_argument(
            f"--{side}",
            choices=("auto", "solo", "plain"),
            default="auto",
            help=f"how the {side} fight: as the autopilot (default), ignoring allies, or with no tactics",
        )
    parser.add_argument("--style", choices=STYLES, help="a set of house rules, in place of the file's")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule; may be repeated"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from bot.battle.forecast import forecast
    from bot.battle.render.gm.forecast import forecast_text
    from bot.i18n.words import words
    from bot.parsing.house_rules import with_rules
    from engine.simulation import POLICIES, Matchup

    if not 1 <= args.battles <= _MOST_BATTLES:
        raise Refused("The number of battles must be from 1 to {most}.", most=_MOST_BATTLES)
    rules, fighters = _opening(args.file)
    rules = with_style(rules, args.style) if args.style else rules
    matchup = Matchup(
        with_rules(rules, args.rule), tuple(fighters), POLICIES[args.party], POLICIES[args.foes]
    )
    with tqdm(total=args.battles, unit="battle", leave=False, delay=0.1) as bar:
        result = forecast(matchup, args.battles, args.seed, bar.update)
    if args.json:
        print(json.dumps({"seed": args.seed, **result.summary()}))
    else:
        print(forecast_text(words(markup=False), result))
    return 0


def _opening(path: str) -> tuple[Rules, list[Fighter]]:
    """The rules and fighters in a file, which is a record if it looks like JSON and otherwise a roster."""
    from bot.battle.records.limits import LARGEST_RECORD
    from bot.battle.records.record import parse_record
    from bot.characters.parse.roster import parse_rows
    from bot.characters.render.armoury import passed_over
    from bot.characters.state.armoury import Armoury
    from bot.i18n.words import words
    from engine.steps import numbered

    data = read_bytes(path, LARGEST_RECORD)
    if path.lower().endswith(".json") or (b"{" in data[:64] and decode(data).lstrip().startswith("{")):
        return parse_record(data).opening()
    roster = parse_rows(data, Armoury(), "foes")
    if unread := passed_over(words(markup=False), roster):
        print(unread, file=sys.stderr)
    return Rules(), list(numbered(roster.fighters()))
