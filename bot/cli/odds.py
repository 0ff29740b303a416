"""Give the exact chances of a check, such as "5 vs 3"."""

import argparse
import json
from dataclasses import asdict

from bot.characters.parse.sheet_file import parse_sheet
from bot.characters.state.armoury import Armoury
from bot.checks.parse.check import parse, require_known_opponent
from bot.checks.render.odds import odds_lines
from bot.i18n.words import words
from bot.parsing.text import read_bytes
from engine.checks import Check
from engine.dice import SPIKE_ON
from engine.odds import odds, spike_chances, with_dice_aside


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dice", nargs="+", help='as in /roll: "5 vs 3", "5 against 3" or "6 aside 2 vs 3"')
    parser.add_argument("--json", action="store_true", help="print the chances as fractions, in JSON")
    parser.add_argument("--spike-on", type=int, choices=(4, 5), default=SPIKE_ON, help="the lowest spike")
    parser.add_argument("--sheet", metavar="FILE", help="a character sheet, for a check that names traits")


def run(args: argparse.Namespace) -> int:
    sheet = parse_sheet(read_bytes(args.sheet), Armoury()) if args.sheet else None
    request, person = parse(" ".join(args.dice), sheet)
    require_known_opponent(person)
    if args.json:
        print(json.dumps(_report(request.check, args.spike_on)))
    else:
        print("\n".join(odds_lines(words(markup=False), request, args.spike_on)))
    return 0


def _report(check: Check, spike_on: int) -> dict[str, object]:
    return {
        **_fractions(check, spike_on),
        "spikes": [str(chance) for chance in spike_chances(check.dice, spike_on)],
        "aside": [{"aside": each.aside, **_fractions(each, spike_on)} for each in with_dice_aside(check)],
    }


def _fractions(check: Check, spike_on: int) -> dict[str, str | None]:
    no_verdict = {"success": None, "failure": None} if check.kind == "plain" else {}
    return {**{name: str(chance) for name, chance in asdict(odds(check, spike_on)).items()}, **no_verdict}
