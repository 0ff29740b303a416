"""Deadlines, reminders and absence."""

import pytest

from bot.battle.actions.gm import seats, tools, undo
from bot.battle.actions.play import claims, orders
from bot.battle.actions.play.drafts import setting
from bot.parsing.lengths import DAY, HOUR, MINUTE
from tests.battle.scenes import APART, HARMLESS
from tests.battle.table import labels, text


async def out_of_harms_way(table):
    """Whatever the autopilot did last round. The pool grows, since a correction must change something."""
    await table.correct("Orc", distance="8", pool=15 + (await table.snapshot()).battle.round)


def reminders(table, who):
    return [post for post in table.dms(who) if "⏰" in post.lead]


@pytest.mark.parametrize(
    ("pace", "round_time", "claim_time"),
    [
        ("live", 120, 180),
        ("day", 2 * HOUR, 3 * HOUR),
        ("slow", DAY, 36 * HOUR),
        ("90m", 5400, 8100),
    ],
)
async def test_the_first_claims_get_half_as_long_again_as_a_round(table, pace, round_time, claim_time):
    await table.begun(dict.fromkeys("AB", HARMLESS), dict.fromkeys("XY", HARMLESS), pace=pace)
    assert f"<t:{table.now + claim_time}:R>" in text(table.board())
    await table.claim(table.ada, target="X")
    assert f"<t:{table.now + round_time}:R>" in text(table.board())
    assert f"<t:{table.now + round_time}:R>" in text(table.card(table.ada))


async def test_with_no_pace_nothing_ever_times_out(table):
    await table.duel(pace="none")
    await table.wait(30 * DAY)
    assert (table.reports(), reminders(table, table.ada)) == ([], [])


async def test_after_two_misses_a_player_is_not_waited_for_until_they_act(table):
    await table.two_on_one()
    for _ in range(2):
        await out_of_harms_way(table)
        await table.quiet_round()
        assert await table.awaited() == ["Bo"]
        await table.wait(2 * HOUR)
    assert "has missed two deadlines" in text(*table.posts())
    assert await table.awaited() == ["Ada", "Orc"]
    await table.order(table.bo, **APART)
    await table.quiet_round()
    assert await table.awaited() == ["Ada", "Bo", "Orc"]


async def test_misses_count_only_in_a_row(table):
    await table.two_on_one()
    for bo_orders in (False, True, False):
        await out_of_harms_way(table)
        await table.quiet_round(table.ada, table.gm, *([table.bo] if bo_orders else []))
        await table.wait(0 if bo_orders else 2 * HOUR)
    assert await table.awaited() == ["Ada", "Bo", "Orc"]


async def test_a_battle_that_nobody_plays_pauses_after_two_rounds_and_any_move_resumes_it(table):
    await table.begun({"Ada": {**HARMLESS, "pool": 0}}, {"Orc": {**HARMLESS, "pool": 0}})
    await table.wait(10 * DAY)
    assert len(table.reports()) == 2
    assert "nobody has acted for two rounds" in text(table.board())
    assert "Carry on" in labels(table.card(table.ada))
    await table.order(table.ada)
    state = await table.snapshot()
    assert (state.pause, state.battle.round, state.deadline) == (None, 4, table.now + 2 * HOUR)


@pytest.mark.parametrize(
    ("pace", "waits_for"), [("day", ["Ada"]), ("none", ["Ada"]), ("live", ["Ada", "Orc"])]
)
async def test_the_gms_fighters_are_on_autopilot_except_at_live_pace(table, pace, waits_for):
    await table.duel(pace=pace, autopilot=True)
    assert await table.awaited() == waits_for
    assert len(table.dms(table.gm)) == len(waits_for) - 1


async def test_one_deadline_covers_all_the_claims(table):
    await table.forum_claiming()
    await table.act(table.gm, seats.mark_away, table.cy.user)
    await table.wait(2 * HOUR)
    await table.claim(table.bo, "Knight")
    await table.wait(HOUR)
    assert [len(reminders(table, one)) for one in (table.ada, table.bo, table.cy, table.gm)] == [1, 0, 0, 1]
    assert "nobody claimed in time" in text(table.posts()[-2])
    assert (await table.snapshot()).deadline == table.now + 2 * HOUR and table.reports() == []


async def test_the_gm_is_told_once_when_nothing_has_changed_for_three_rounds(table):
    await table.duel()
    for number in range(1, 6):
        await table.quiet_round()
        assert text(*table.dms(table.gm)).count("Nothing has changed") == (number >= 3)


async def test_missed_claims_are_no_absence(table):
    await table.forum_claiming()
    while (state := await table.snapshot()).phase == "claiming":
        await table.wait(30 * MINUTE)
    assert (state.misses, state.away, len(state.awaited())) == ({}, [], 6)


async def test_rounds_played_from_a_draft_are_no_absence(table):
    await table.duel()
    for _ in range(3):
        question = (await table.snapshot()).plans[1].question
        await table.act(table.ada, orders.adjust, 1, question, setting(wish={2: 8}))
        await table.quiet_round(table.gm)
        await table.wait(2 * HOUR)
        assert (await table.snapshot()).misses == {}
    assert await table.awaited() == ["Ada", "Orc"]


async def test_whoever_is_put_on_autopilot_is_told_and_can_come_back(table):
    await table.two_on_one()
    for _ in range(2):
        await out_of_harms_way(table)
        await table.quiet_round()
        await table.wait(2 * HOUR)
    assert "the autopilot plays Bo" in text(table.card(table.bo))
    assert labels(table.card(table.bo)) == ["I'll play"]
    await table.act(table.bo, orders.come_back)
    assert "Bo" in await table.awaited()


@pytest.mark.parametrize("interruption", ["yield", "yield and claim", "pause", "undo"])
async def test_a_restarted_time_keeps_an_extension(table, interruption):
    await table.begun(dict.fromkeys("ABC", HARMLESS), dict.fromkeys("XYZ", HARMLESS))
    await table.claim(table.ada, "X")
    await table.claim(table.gm, "B", "Y")
    await table.claim(table.cy, "Z")
    await table.act(table.gm, tools.extend, DAY)
    deadline = (await table.snapshot()).deadline
    await table.wait(HOUR)
    if interruption == "pause":
        await table.act(table.gm, tools.pause)
        await table.wait(2 * DAY)
        await table.act(table.gm, tools.resume)
        deadline += 2 * DAY
    elif interruption == "undo":
        await table.act(table.cy, claims.give_up, None)
        await table.call(table.gm, undo.undo)
    else:
        await table.act(table.cy, claims.give_up, None)
    if interruption == "yield and claim":
        await table.claim(table.gm, "A", "Z")
    assert (await table.snapshot()).deadline == deadline


async def test_an_extension_ends_with_its_round_or_claim(table):
    await table.begun(dict.fromkeys("AB", HARMLESS), dict.fromkeys("XY", HARMLESS), opening_distance=8)
    await table.act(table.gm, tools.extend, DAY)
    await table.claim(table.ada, "X")
    assert (await table.snapshot()).deadline == table.now + 2 * HOUR
    await table.act(table.gm, tools.extend, DAY)
    await table.act(table.gm, tools.resolve_now)
    assert (await table.snapshot()).deadline == table.now + 2 * HOUR


async def test_somebody_with_no_dice_holds_up_nobody(table):
    await table.two_on_one()
    await table.correct("Bo", pool=0)
    assert "Bo" in await table.awaited()  # Who is far enough off to flee.
    await table.correct("Bo", distance="0")
    assert await table.awaited() == ["Ada", "Orc"]


async def test_a_standing_order_that_would_roll_no_dice_is_asked_for_again(table):
    await table.duel()
    await table.order(table.ada, defence=3, wish="8")
    await table.tap(table.ada, 1, (await table.snapshot()).plans[1].question, None, keep=True)
    await table.correct("Ada", pool=3)
    await table.quiet_round(table.gm)
    assert await table.awaited() == ["Ada", "Orc"]
