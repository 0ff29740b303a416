"""What the GM's tools do to a battle."""

from bot.battle.actions.gm import seats, tools, undo
from bot.battle.actions.play import claims
from bot.parsing.lengths import DAY
from tests.battle.scenes import APART, HARMLESS
from tests.battle.table import refused, text


async def test_a_paused_battle_keeps_orders_and_plays_them_when_resumed(table):
    await table.duel()
    await table.act(table.gm, tools.pause)
    await table.quiet_round()
    await table.wait(DAY)
    assert table.reports() == []
    await table.act(table.gm, tools.resume)
    assert len(table.reports()) == 1


async def test_undo_goes_back_step_by_step_and_then_says_there_is_nothing(table):
    await table.forum_claiming(autopilot=True)
    opening = (await table.snapshot()).battle
    await table.claim(table.bo, target="Knight")
    await table.call(table.gm, undo.undo)
    assert (await table.snapshot()).battle == opening
    assert "nothing to undo" in await refused(table.call(table.gm, undo.undo))


async def test_an_undo_does_not_lose_a_latecomer(table):
    await table.duel()
    await table.join(table.bo, "Bo", **HARMLESS)
    await table.quiet_round()
    await table.call(table.gm, undo.undo, whole_round=True)
    assert [f.name for f in (await table.snapshot()).latecomers()] == ["Bo"]
    await table.quiet_round()
    assert await table.awaited() == ["Ada", "Orc", "Bo"]


async def test_a_move_that_makes_several_against_several_is_refused(table):
    await table.forum_orders()
    assert "several against several" in await refused(table.act(table.gm, tools.move, "Knight", "Thief"))


async def test_removing_the_last_awaited_fighter_moves_the_battle_on(table):
    await table.two_on_one(autopilot=True)
    await table.order(table.ada, **APART)
    await table.act(table.gm, tools.remove, "Bo")
    assert len(table.reports()) == 1


async def test_removing_the_fighter_whose_turn_it_is_moves_the_claiming_on(table):
    await table.forum_claiming()
    await table.claim(table.bo, target="Knight")
    await table.act(table.gm, tools.remove, "Squire")
    assert (await table.snapshot()).battle.skirmishes() == [(5, 1, 2, 3, 4)]
    assert "Knight · " in text(table.card(table.di))


async def test_reinforcements_enter_at_once_if_their_side_falls(table):
    await table.duel()
    await table.reinforce(5, "Imp", count=2, **HARMLESS)
    await table.reinforce(7, "Troll", **HARMLESS)
    await table.act(table.gm, claims.give_up, "Orc")
    assert [f.name for f in (await table.snapshot()).battle.standing()] == ["Ada", "Imp 1", "Imp 2"]


async def test_a_second_gm_has_the_tools(table):
    await table.duel()
    await table.act(table.gm, seats.add_gm, table.bo)
    await table.act(table.bo, tools.pause)
    assert (await table.snapshot()).pause == "gm"


async def test_an_undo_that_brings_back_a_removed_fighter_keeps_their_namesake_too(table):
    await table.two_on_one()
    await table.quiet_round(table.ada, table.bo, table.gm)
    await table.act(table.gm, tools.remove, "Bo")
    await table.join(table.cy, "Bo", **HARMLESS)
    await table.call(table.gm, undo.undo)
    for _ in range(2):
        await table.act(table.gm, tools.resolve_now)
    assert [f.name for f in (await table.snapshot()).everybody()] == ["Ada", "Bo", "Orc", "Bo 2"]
