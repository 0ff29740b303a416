"""Tell fight records in words, and check their dice."""

import argparse
import json
import sys

from bot.battle.records.limits import LARGEST_RECORD
from bot.battle.records.replay import BadRecord, Replay, replay
from bot.i18n.phrase import Refused
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from bot.parsing.text import read_bytes


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(args: argparse.Namespace) -> int:
    from bot.battle.render.report.transcript import transcript

    t, status = words(markup=False), 0
    for file in args.files:
        try:
            played = _replayed(file)
        except BadRecord as bad:
            status, message = 1, refusal(t, bad.cause)
            if args.json:
                print(json.dumps({"error": {"step": bad.step, "message": message}}))
            else:
                print(
                    f"{file}: {message}" if bad.step is None else f"{file}: step {bad.step}: {message}",
                    file=sys.stderr,
                )
        else:
            heading = f"== {file} ==\n" if len(args.files) > 1 else ""
            print(json.dumps(played.summary()) if args.json else heading + transcript(t, played))
    return status


def _replayed(file: str) -> Replay:
    try:
        return replay(read_bytes(file, LARGEST_RECORD))
    except Refused as cause:
        raise BadRecord(None, cause) from None
