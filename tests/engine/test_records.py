"""Records carry every rule and step, seal every die, and are cheap to read whatever they hold."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest

from bot.battle.records import limits
from bot.battle.records.export import export
from bot.battle.records.replay import BadRecord, replay
from bot.battle.state.history import LogEntry
from bot.battle.state.snapshot import SpentSecret
from bot.cli import main
from bot.i18n.refusals import refusal
from bot.i18n.words import words
from engine import steps
from engine.claiming import legal_claims
from engine.corrections import Correction
from engine.dice import Purpose, seal, sealed_dice
from engine.gear import WEAPONS, Weapon
from engine.orders import Order, SideCheck, trimmed
from engine.round import resolve
from engine.rules import STYLES
from tests.engine.table import ally, foe, named

CASES = Path(__file__).parents[1] / "cases"
OLD_SECRET, SECRET = b"before the restore", b"after it"
OWN_BOW = Weapon("bow", (2, 3), 3, 5)


def any_round(battle, random, secret):
    def order(number):
        one, two, three = random.choices([None, *battle.fighters], k=3)
        check = random.choice([None, SideCheck("A spell", 5, 2, random.choice([None, 0, 2]))])
        return trimmed(
            battle, number, Order(guard=one, target=two, switch=three if check else None, check=check)
        )

    orders = {fighter.number: order(fighter.number) for fighter in battle.standing()}
    return steps.Round(resolve(battle, orders, sealed_dice(secret, battle.round, 1)))


def exported(seed, style="brisk"):
    """The export of a closed battle with every kind of step, and the battle's log."""
    random, log = Random(seed), []
    party = (
        ally("bow", tough=1),
        ally("poleaxe", sweep=True, pool=9),
        replace(ally(hero=False), weapon=OWN_BOW),
    )
    foes = foe("bite", fearless=True), foe(pool=3), foe(pool=3), foe("claws", pool=3)
    battle = opening = steps.begin(STYLES[style], named(*party, *foes))

    def take(step):
        nonlocal battle
        log.append(LogEntry(len(log), step, battle))
        battle = steps.take(battle, step)

    take(steps.Remove(5))
    take(steps.PutBack(5, 0, opening))
    take(steps.Rename(1, "Åsa"))
    take(steps.Correct(4, Correction(tough=2, fearless=False)))
    take(steps.Enter(tuple(named(foe(pool=2), first=8)), early=True))
    take(steps.Ruling(1, 6, "prone", "The rug slides.", 1))
    while not battle.winner and battle.round < 8:
        if battle.turn:
            take(steps.Claim(*random.choice(legal_claims(battle)), by="gm"))
        else:
            take(any_round(battle, random, OLD_SECRET if len(log) < 16 else SECRET))
    if not battle.winner:
        take(random.choice([steps.End(winner="party"), steps.GiveUp("foes", "fled")]))
    spent = [SpentSecret(16, OLD_SECRET.hex())]
    snapshot = SimpleNamespace(title="", seal=seal(SECRET), spent_secrets=spent, battle=battle)
    return export(SimpleNamespace(log=log, snapshot=snapshot, secret=SECRET)), log


def fault(record):
    with pytest.raises(BadRecord) as bad:
        replay(record if isinstance(record, bytes) else json.dumps(record).encode())
    return bad.value.step, refusal(words(markup=False), bad.value.cause)


@pytest.mark.parametrize("style", STYLES)
def test_an_export_replays_step_for_step(style):
    for seed in range(8):
        record, log = exported(seed, style)
        played = replay(record)
        assert played.history == [(entry.before, entry.step) for entry in log]
        assert played.summary()["earlier_seals"] == [seal(OLD_SECRET)]
        assert played.opening.fighters[3].weapon == OWN_BOW != WEAPONS["bow"]


@pytest.mark.parametrize("purpose", get_args(Purpose))
def test_an_altered_die_of_any_kind_is_found(purpose):
    record, index, entry = next(
        (record, index, entry)
        for record in (json.loads(exported(seed)[0]) for seed in range(20))
        for index, step in enumerate(record["steps"])
        for entry in step.get("round", {}).values()
        if entry.get(purpose)
    )
    entry[purpose][-1] = entry[purpose][-1] % 6 + 1
    step, message = fault(record)
    assert step == index and f"in the {purpose} of" in message and "was altered" in message


def test_a_roll_that_was_shown_and_undone_does_not_come_again():
    def played(round_number, attempt):
        dice = sealed_dice(SECRET, round_number, attempt)
        return {
            "round": {
                name: {"busy": True, "roll": dice(n, "roll", 8)} for n, name in ((1, "Ada"), (2, "Orc"))
            }
        }

    def record(attempt):
        made = duel(
            played(1, 1),
            {"undo": 0},
            played(1, 2),
            played(2, attempt),
            rules={"round": "reach", "choose": "after"},
        )
        made["fighters"] = [fighter | {"pool": 8} for fighter in made["fighters"]]
        return made | {"seal": {"sha256": seal(SECRET), "secret": SECRET.hex()}}

    assert replay(json.dumps(record(2)).encode()).dice_checked == 48
    assert fault(record(1))[0] == 3


def test_an_earlier_secret_is_checked_and_may_not_be_withheld():
    record = json.loads(exported(0)[0])
    record["seal"]["earlier"][0]["secret"] = "00"
    assert "does not match" in fault(record)[1]
    del record["seal"]["earlier"][0]["secret"]
    assert "not an earlier one" in fault(record)[1]


def duel(*played, name="Ada", **more):
    fighters = [
        {"name": n, "side": s, "pool": 0, "weapon": "mace"} for n, s in ((name, "party"), ("Orc", "foes"))
    ]
    return {"format": 1, "fighters": fighters, "steps": list(played)} | more


def crowd(count):
    return [{"name": str(n), "side": "foes", "pool": 1, "weapon": "mace"} for n in range(count)]


@pytest.mark.parametrize(
    ("record", "step", "cause"),
    [
        (b"[" * 100_000, None, "nested too deeply"),
        (duel(later=json.loads("[" * 30 + "]" * 30)), None, "nested too deeply"),
        (duel(later=dict.fromkeys(map(str, range(limits.MOST_KEYS)))), None, "different keys"),
        (duel(title="x" * (limits.LONGEST_TEXT + 1)), None, "longer than"),
        (duel(name="x" * (limits.LONGEST_NAME + 1)), None, "name"),
        (duel(fighters=crowd(limits.MOST_FIGHTERS + 1)), None, "at most 100"),
        (duel({"enter": crowd(limits.MOST_FIGHTERS - 1)}), 0, "no room"),
        (duel(*[{"pass": True}] * (limits.MOST_STEPS + 1)), None, "at most 5000"),
        (duel(format=10**4000), None, "format"),
        (duel({"round": {"Ada": {"move": 10**4000}, "Orc": {}}}), 0, "move"),
        (duel({"correct": {"fighter": "Ada", "wounds": 10**4000}}), 0, "wounds"),
        (duel({"round": {"Ada": {"nerve": [6]}, "Orc": {}}}), 0, "nerve of Ada must list 0"),
        (duel({"yield": "Ada"}, {"put_back": 0}), 1, "wrong form"),
        (duel(rules={"choose": "after"}), None, "reach round"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_beyond_a_limit_is_refused(record, step, cause):
    found, message = fault(record)
    assert found == step and cause in message


def test_a_huge_file_is_refused_unread(tmp_path, capsys):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**31)
    assert (main(["replay", str(path)]), main(["simulate", str(path)])) == (1, 1)
    assert capsys.readouterr().err.count("too large") == 2


@pytest.mark.parametrize("played", [[{"yield": "Orc"}], [{"yield": "\x1b[2J\x9b"}]])
def test_no_name_prints_a_terminal_escape(played, tmp_path, capsys):
    (path := tmp_path / "r.json").write_text(
        json.dumps(duel(*played, name="A\x1b]0;x\x07", title="\x1b[31m"))
    )
    main(["replay", str(path)])
    printed = "".join(capsys.readouterr())
    assert printed and not set(printed) & set("\x1b\x07\x9b")


ODD = [
    None,
    True,
    -1,
    0,
    7,
    10**30,
    1.5,
    "",
    "party",
    "bow",
    "F2",
    "P1",
    "\ud800",
    [],
    [[]],
    [1],
    {},
    {"a": {}},
]


def mutated(value, random):
    """With one part, at any depth, dropped, repeated, moved or replaced."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.08:
        return random.choice(ODD)
    value = value.copy()
    one, other = random.choices(list(value) if isinstance(value, dict) else range(len(value)), k=2)
    if (chance := random.random()) < 0.06:
        del value[one]
    else:
        value[one] = value[other] if chance < 0.12 else mutated(value[one], random)
    return value


def test_a_damaged_record_is_played_or_refused_in_words():
    random, outcomes = Random(0), set()
    records = [
        json.loads(path.read_text()) for path in sorted(CASES.glob("more-*")) if "expected" not in path.name
    ]
    records.append(json.loads(exported(0)[0]))
    for _ in range(600):
        record = random.choice(records)
        record = (
            record | {"steps": mutated(record["steps"], random)}
            if random.random() < 0.7
            else mutated(record, random)
        )
        try:
            outcomes.add(bool(json.dumps(replay(json.dumps(record).encode()).summary())))
        except BadRecord as bad:
            outcomes.add(not refusal(words(), bad.cause))
    assert outcomes == {True, False}
