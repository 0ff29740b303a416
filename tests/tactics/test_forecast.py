"""`spikar simulate`, and the game master's forecast."""

import asyncio
import json
from collections import Counter

import pytest

from bot.battle import forecast as forecasts
from bot.battle.actions.gm.forecast import forecast as gm_forecast
from bot.battle.forecast import forecast, quick_forecast
from bot.battle.render.gm.forecast import at_this_pace, forecast_post, verdict
from bot.cli import main
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing.house_rules import with_rules
from engine import steps
from engine.fighter import SIDES
from engine.rules import Rules
from engine.simulation import ROUND_LIMIT, Matchup, Tally, simulate
from tests.tactics.positions import CASES, DUELS, fighter
from tests.world import privately

RULES, PAIR = DUELS[0]
DUEL = str(CASES / "duels/dagger-spear.json")


def test_a_seed_gives_the_same_forecast_on_any_number_of_cores():
    matchup, told = Matchup(RULES, tuple(PAIR)), []
    alone = forecast(matchup, 120, seed=7, cores=1)
    assert forecast(matchup, 120, seed=7, progress=told.append, cores=2) == alone
    assert forecast(matchup, 120, seed=8, cores=1) != alone
    assert sum(told) == alone.tally.battles == 120


def test_a_battle_that_nobody_can_win_is_unfinished():
    helpless = steps.numbered(fighter(side, side, 0, "dagger") for side in SIDES)
    tally = simulate(Matchup(Rules(), helpless), 0, range(1))
    assert (tally.outcomes, tally.rounds(50), tally.falls) == ({"unfinished": 1}, ROUND_LIMIT, {})


def test_intervals_are_wilsons_and_percentiles_go_by_rank():
    tally = Tally(outcomes=Counter(party=8, foes=2), lengths=Counter(range(1, 11)))
    assert tally.interval("party") == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert (tally.rounds(50), tally.rounds(90)) == (5, 9)


def test_json_gives_shares_rounds_falls_and_manoeuvres(capsys):
    assert main(["simulate", DUEL, "--battles", "40", "--party", "plain", "--foes", "plain", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert list(found["wins"]) == ["party", "foes", "draw", "unfinished"]
    assert sum(found["wins"].values()) == pytest.approx(1)
    assert 1 <= found["rounds"]["median"] <= found["rounds"]["p90"]
    assert found["falls"] == {"Thief": found["wins"]["foes"], "Squire": found["wins"]["party"]}
    assert found["manoeuvres"]["aim"] == {"chosen": 0, "worked": 0}


def test_a_roster_is_forecast_in_words(capsys):
    assert main(["simulate", str(CASES / "roster.csv"), "--battles", "3", "--rule", "round=reach"]) == 0
    told = capsys.readouterr().out
    assert "Forecast from 3 battles" in told and "Bandit 3: " in told and "Trip" not in told


def test_rules_are_read_in_any_case_and_the_later_counts():
    typed = ["spike_on=4", "Long-Step = False", "surprised=foes", "surprised=none"]
    assert with_rules(Rules(defence="hit"), typed) == Rules(defence="hit", spike_on=4, long_step=False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rule", "defence"], "NAME=VALUE"),
        (["--rule", "defense=hit"], "Did you mean defence?"),
        (["--rule", "spike_on=3"], "spike_on must be 5 or 4"),
        (["--battles", "0"], "number of battles"),
    ],
)
def test_a_wrong_option_is_explained(options, cause, capsys):
    assert main(["simulate", DUEL, *options]) == 1
    assert cause in capsys.readouterr().err


def test_a_roster_needs_both_sides(tmp_path, capsys):
    (tmp_path / "foes.csv").write_text("name,pool,weapon\nOrc,4,mace\n")
    assert main(["simulate", str(tmp_path / "foes.csv")]) == 1
    assert "each side" in capsys.readouterr().err


async def test_game_masters_who_ask_at_once_each_get_their_forecast(monkeypatch):
    monkeypatch.setattr(forecasts, "QUICK_BATTLES", 20)
    monkeypatch.setattr(forecasts, "QUICK_SECONDS", 60)
    answers = await asyncio.gather(*(quick_forecast(*duel) for duel in DUELS[:3]))
    assert [answer.tally for answer in answers] == [simulate(a.matchup, 0, range(20)) for a in answers]
    assert "rough guide" in forecast_post(words(), answers[0]).lead


async def test_a_forecast_with_no_battles_is_refused(monkeypatch):
    monkeypatch.setattr(forecasts, "QUICK_SECONDS", 0)
    with pytest.raises(Refused, match="no time"):
        await quick_forecast(RULES, PAIR)


def test_a_style_and_the_solo_policy_can_be_chosen(capsys):
    def summary(*options):
        assert main(["simulate", DUEL, "--battles", "30", "--foes", "plain", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    ambush = ["--rule", "opening_distance=1", "--party", "plain"]
    assert summary(*ambush)["early_fall"] > summary(*ambush, "--style", "brisk")["early_fall"]
    assert summary(*ambush, "--style", "reach") == summary(*ambush, "--rule", "choose=after")
    assert summary(*ambush, "--style", "brisk", "--rule", "grit=false")["early_fall"] > 0
    assert summary("--party", "solo", "--battles", "2")["battles"] == 2


def test_the_hours_are_the_rounds_at_this_pace():
    tally = Tally(outcomes=Counter(party=10), lengths=Counter(range(1, 11)))
    assert "about 10 hours, and nine in ten within 18 hours" in at_this_pace(words().plain, tally, 7200)[0]
    assert "no deadlines" in at_this_pace(words(), tally, None)[0]


async def test_the_game_masters_forecast_includes_queued_reinforcements(table, monkeypatch):
    monkeypatch.setattr(forecasts, "QUICK_BATTLES", 5)
    monkeypatch.setattr(forecasts, "QUICK_SECONDS", 60)
    await table.start()
    await table.join(table.ada, "Ada", pool=3, weapon="mace")
    await table.add("Rat", pool=0, weapon="dagger")
    await table.reinforce(3, "Troll", pool=12, weapon="greatsword", tough=5)
    post = await table.call(table.gm, gm_forecast)
    wins, time, _, foes = ("\n".join(section.lines).replace("*", "") for section in post.sections[:4])
    assert "1 queued reinforcement" in post.lead and "Troll: 0%" in foes and "The foes: 100%" in wins
    assert "hours" in time


@pytest.mark.parametrize(
    ("outcomes", "falls", "word"),
    [
        ({"party": 95, "foes": 5}, 5, "Easy."),
        ({"party": 95, "foes": 5}, 40, "Fair."),
        ({"party": 70, "foes": 30}, 30, "Fair."),
        ({"party": 50, "foes": 50}, 50, "Hard."),
        ({"unfinished": 100}, 0, "Hard."),
        ({"party": 20, "foes": 80}, 80, "Deadly."),
    ],
)
def test_the_verdict_follows_the_partys_chances(outcomes, falls, word):
    matchup = Matchup(RULES, tuple(PAIR))
    hero = next(fighter for fighter in PAIR if fighter.side == "party")
    tally = Tally(outcomes=Counter(outcomes), falls=Counter({hero.number: falls}))
    assert verdict(words().plain, forecasts.Forecast(matchup, tally)).startswith(word)


async def test_the_lobbys_forecast_leads_with_the_verdict(world, monkeypatch):
    monkeypatch.setattr(forecasts, "QUICK_BATTLES", 5)
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", name="Ada", pool=1, weapon="dagger")
    assert "each side" in privately(await world.click(world.gm, world.board(), "Forecast"))
    await world.run(world.gm, "battle add", foe="Troll", count=2)
    assert privately(await world.click(world.gm, world.board(), "Forecast")).startswith("Deadly.")
