"""Feeds the parsers damaged and swollen files, under caps on processor time and memory.

Run `python -m tests.characters.fuzz SEED RUNS`. Each file must be read, or refused in words.
"""

import resource
import signal
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from bot.characters.parse.roster import parse_roster
from bot.characters.parse.sheet_file import parse_sheet, write_sheet
from bot.characters.parse.sheet_form import parse_form
from bot.characters.state.armoury import Armoury
from bot.characters.state.sheet import SheetForm
from bot.config import ConfigError, load_config
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing.text import LARGEST_FILE, LONGEST_LINE

ROOT = Path(__file__).parents[2]
MOST_SECONDS = 2
MOST_MEMORY = 512 * 2**20
PIECES = [
    *" \t\r\n,;|\"'[]{}()=.#\\-*_`09aé\u00a0\u200d\u0f73\uff9e\x1b",
    *(
        "a.",
        '"a".',
        "a ",
        "\u0301\u0316",
        "\u0301\u200d\u0316",
        "[a]\n",
        "[[a]]\n",
        "a={",
        '"""',
        "'''",
        "x,",
    ),
    *("0x", "0xf", "two ", " and ", "dagger,", "a 1 ", "a 1 (", "name,", "```", "1 -", "true ", "=  ", "|-"),
]


def sheet(data):
    read = parse_sheet(data, Armoury())
    assert parse_sheet(write_sheet(read), Armoury()) == read


def roster(data):
    assert parse_roster(data, Armoury(), "foes")


def form(data):
    parse_form(SheetForm(*(line[:3000] for line in data.decode(errors="replace").split("\n", 4))), Armoury())


def config(data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "config.toml")).write_bytes(data)
        load_config(path)


def samples():
    table = (ROOT / "examples/roster.csv").read_text("utf-8")
    rows = [f"| {row} |" for row in table.replace('"dagger, mace"', "mace").replace(",", " | ").splitlines()]
    return [
        (sheet, (ROOT / "examples/sheet.toml").read_text("utf-8")),
        (roster, table),
        (roster, "\n".join([rows[0], "|---|---|", *rows[1:]])),
        (config, (ROOT / "config.example.toml").read_text("utf-8")),
        (form, "Bo\nstrong 2 and agile 0\nfighting 2 (swords 1)\nstrong + swords\nsword, two daggers, mail"),
    ]


def damaged(random, text):
    """With a piece put in once, for a whole line, or on as many lines as a file can hold."""
    for _ in range(random.randint(1, 3)):
        piece, at = "".join(random.choices(PIECES, k=random.choice([1, 1, 2]))), random.randint(0, len(text))
        long = piece * ((LONGEST_LINE - 100) // len(piece))
        many = "".join(f"k{n} = 1\n" for n in range(random.choice([0, 450, 6000])))
        run = random.choice([piece, piece, piece * 9, long, f"{long}\n" * 12, piece * 30_000, many])
        text = text[:at] + run + text[at + random.choice([0, 0, 3]) :]
    return text.encode()[:LARGEST_FILE]


def main(seed, runs):
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    random, known, slowest, read = Random(seed), samples(), 0, 0
    for parse, text in known:
        parse(text.encode())
    for _ in range(runs):
        parse, text = random.choice(known)
        data, began = damaged(random, text), time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)  # Its signal ends the process.
        try:
            parse(data)
            read += 1
        except Refused as refused:
            assert words("sv")(refused.phrase)
        except ConfigError as error:
            assert str(error).isprintable()
        slowest = max(slowest, time.process_time() - began)
    print(f"{read} read, {runs - read} refused, the slowest in {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
