"""Every tool of the GM's says what it did, and is refused when it would do nothing."""

import pytest

from bot.battle.actions.end import end
from bot.battle.actions.gm import corrections, replies, seats, tools, undo
from bot.battle.actions.gm.corrections import NamedCorrection
from bot.battle.store import log
from bot.parsing.lengths import DAY, HOUR, LIVE
from tests.battle.scenes import HARMLESS
from tests.battle.table import refused, text


async def told(table, action, *args):
    return text(await table.call(table.gm, replies.act, action, *args))


async def corrected(table, fighter, **wanted):
    return text(await table.call(table.gm, corrections.correct_here, fighter, NamedCorrection(**wanted)))


@pytest.mark.parametrize(
    ("action", "args", "said"),
    [
        (tools.pause, (), "pauses the battle"),
        (tools.extend, (HOUR,), "extends the deadline to <t:"),
        (tools.resolve_now, (), "goes on without waiting"),
        (tools.set_pace, (DAY,), "Up to 24 hours a round"),
        (tools.move, ("Thief", "Knight"), "moves Thief to face Knight"),
        (tools.remove, ("thief",), "removes Thief"),
    ],
)
async def test_the_answer_says_what_was_done(table, action, args, said):
    await table.forum_orders()
    assert said in await told(table, action, *args)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"distance": "3"}, "Ambush"),
        ({"distance": "3", "opponent": "Orc"}, "Ambush"),
        ({"distance": "Orc 3", "wounds": 1}, "Ambush"),
        ({"conditions": "held", "opponent": "Orc"}, "before the battle begins"),
        ({"conditions": "prone"}, "must enter standing"),
        ({"wounds": 3}, "at most 2 wounds"),
        ({"wounds": 0}, "already so"),
        ({"wounds": 1, "opponent": "Orc"}, "goes with a distance"),
    ],
)
async def test_a_correction_that_the_lobby_cannot_make_is_refused_whole(table, wanted, cause):
    await table.lobby({"Ada": HARMLESS}, {"Orc": HARMLESS})
    before = await table.snapshot()
    assert cause in await refused(corrected(table, "Ada", **wanted))
    assert await table.snapshot() == before


async def test_a_correction_that_changes_nothing_is_not_announced(table):
    await table.duel()
    for wanted in ({"wounds": 0}, {"distance": "8"}, {"conditions": "none"}, {"name": "Ada"}):
        assert "already so" in await refused(corrected(table, "Ada", **wanted))
    assert (await table.snapshot()).steps == 0


async def test_the_gm_hears_when_wounds_put_somebody_out_and_when_they_stay_out(table):
    await table.two_on_one()
    assert "Ada is out" in await corrected(table, "Ada", wounds=3)
    assert "Ada is still not fighting" in await corrected(table, "Ada", wounds=1)
    assert "no conditions" in await refused(corrected(table, "Ada", conditions="prone"))
    assert "not fighting" not in await corrected(table, "Ada", status="standing")
    assert ((await table.fighter("Ada")).wounds, (await table.fighter("Ada")).standing) == (1, True)


@pytest.mark.parametrize("when", ["lobby", "fight", "latecomer", "queued"])
async def test_a_fighter_is_renamed_and_given_traits_wherever_they_are(table, when):
    await table.lobby({"Ada": HARMLESS}, {"Orc": HARMLESS}, opening_distance=8)
    if when in ("lobby", "fight"):
        await table.add("Imp", **HARMLESS)
    if when != "lobby":
        await table.begin()
    if when == "latecomer":
        await table.add("Imp", **HARMLESS)
    if when == "queued":
        await table.reinforce(2, "Imp", **HARMLESS)
    assert "already in the battle" in await refused(corrected(table, "Imp", name="ADA"))
    assert "Now: Snik" in await corrected(table, "Imp", name="Snik", tough=2, sweep=True)
    assert ("Snik" in text(table.board())) == (when != "queued")
    if when != "lobby":
        await table.act(table.gm, tools.resolve_now)
    snik = await table.fighter("Snik")
    assert (snik.tough, snik.sweep) == (2, True)


async def test_a_new_pace_keeps_a_promised_deadline_and_holds_from_the_next_round(table):
    await table.duel()
    promised = (await table.snapshot()).deadline
    assert "deadline stands" in await told(table, tools.set_pace, LIVE)
    assert (await table.snapshot()).deadline == promised
    assert "already so" in await refused(told(table, tools.set_pace, LIVE))
    await table.quiet_round()
    assert (await table.snapshot()).deadline == table.now + LIVE
    await told(table, tools.set_pace, DAY)
    assert (await table.snapshot()).deadline == table.now + DAY
    await told(table, tools.set_pace, None)
    await table.wait(7 * DAY)
    assert len(table.reports()) == 1


@pytest.mark.parametrize("status", ["yielded", "fled"])
async def test_a_whole_side_gives_up_and_its_reinforcements_stay_away(table, status):
    await table.forum_orders()
    await table.reinforce(4, "Imp", **HARMLESS)
    before = (await table.snapshot()).battle
    assert "do not come" in await told(table, tools.give_up, "foes", status)
    await table.act(table.ada, lambda change: None)
    battle = (await table.snapshot()).battle
    assert battle.winner == "party"
    assert [f.status for f in battle.fighters.values() if f.side == "foes"] == [status] * 2
    await table.call(table.gm, undo.undo)
    assert (await table.snapshot()).battle == before


async def test_a_battle_ends_with_the_winner_that_the_gm_names(table):
    await table.duel()
    await told(table, end.end, (await table.snapshot()).question, "foes")
    assert (await table.snapshot()).battle.winner == "foes"


async def test_a_lobby_can_have_no_winner(table):
    await table.start()
    assert "under way" in await refused(table.call(table.gm, end.ask, "party"))


@pytest.mark.parametrize("tool", ["hand", "add_gm"])
async def test_somebody_who_never_came_gets_no_dm_until_they_act(table, tool):
    await table.duel()
    if tool == "add_gm":
        await table.act(table.gm, seats.add_gm, table.cy)
    await table.act(table.gm, seats.hand_over, "Ada", table.cy)
    await table.wait(2 * HOUR)
    assert table.dms(table.cy) == []
    assert sum(table.cy.user in post.pings for post in table.posts()) >= 3
    await table.quiet_round(table.cy, table.gm)
    assert table.dms(table.cy)


async def test_an_undo_reads_only_the_end_of_a_long_log(table, monkeypatch):
    await table.duel(pace="none")
    for _ in range(12):
        await table.quiet_round()
    read, parse = [], log.LogEntry
    monkeypatch.setattr(log, "LogEntry", lambda *row: read.append(row[0]) or parse(*row))
    await undo.undo(table.service, table.gm, table.place, whole_round=True)
    assert 11 in read and min(read) >= 8
    assert (await table.snapshot()).battle.round == 12
