"""The engine agrees with a referee that was written from the rules without sight of it."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from bot.battle.records.replay import BadRecord, replay
from engine.claiming import legal_claims, may_pass
from engine.steps import Claim, Pass, take
from tests.engine.fights import illegal_fight, legal_fight
from tests.engine.referee import Referee, judged
from tests.engine.referee_orders import Json
from tests.engine.table import crowd

CASES = Path(__file__).parents[1] / "cases"


def replayed(record: Json) -> Json:
    try:
        return replay(json.dumps(record).encode()).summary()
    except BadRecord as bad:
        return {"error": {"step": bad.step}}


def test_the_referee_gives_every_case_its_expected_result() -> None:
    expected = {
        path.name.split(".")[0]: json.loads(path.read_text()) for path in CASES.glob("*.expected.json")
    }
    assert expected
    assert {name: judged(json.loads((CASES / f"{name}.json").read_text())) for name in expected} == expected


@pytest.mark.parametrize("first", range(0, 150, 50))
def test_legal_fights_go_as_the_referee_says(first: int) -> None:
    for seed in range(first, first + 50):
        record, result = legal_fight(seed)
        assert replayed(record) == result, f"seed {seed}"


def test_illegal_fights_stop_at_the_step_that_the_referee_names() -> None:
    for seed in range(1000, 1060):
        record, result = illegal_fight(seed)
        assert replayed(record) == result, f"seed {seed}"


@pytest.mark.parametrize(("party", "foes"), [(2, 2), (2, 4), (3, 3), (4, 3)])
def test_every_position_in_claiming_offers_what_a_search_finds(party: int, foes: int) -> None:
    opening = crowd(party, foes)
    fighters = [{"name": str(f.number), "side": f.side, "weapon": "mace"} for f in opening.standing()]
    waiting, seen = [(opening, Referee({}, fighters))], set()
    while waiting:
        battle, referee = waiting.pop()
        claims = legal_claims(battle)
        assert sorted(claims) == sorted((int(who), int(whom)) for who, whom in referee.claims())
        assert may_pass(battle) == referee.may_pass()
        steps: list[tuple[Claim | Pass, Json]] = [(Claim(*c), {"claim": list(map(str, c))}) for c in claims]
        for step, written in steps + [(Pass(), {"pass": True})] * may_pass(battle):
            after = take(battle, step)
            if (key := (frozenset(after.pairs), after.turn, after.passed)) not in seen:
                seen.add(key)
                (follower := deepcopy(referee)).play(written)
                waiting.append((after, follower))
